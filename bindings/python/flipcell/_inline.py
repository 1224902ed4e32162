from __future__ import annotations

import atexit
import os
import sys

from . import _native
from ._show import as_variable, show_of
from ._streams import flush_streams, watch_streams
from ._tracker import Tracker, is_failure

# `typing` alone would take longer to import than all that a mascot needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import logging
    from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
    from contextlib import AbstractContextManager
    from typing import TypeVar, overload

    from ._show import Showable
    from ._types import Depth, Graphics, Mode, Motion, Source, Theme, Value

    Item = TypeVar("Item")


class Inline:
    """A show playing at the foot of the window, while the program gets on with its work.

    The program, its libraries and its children go on printing and prompting as they always have, above the picture.

    It starts when it is made, and finishes at the end of a `with` block, or else of the program. Where there can be no
    motion it prints one still and at the end its last message, and off a terminal it adds nothing.

    If an exception ends the block or the program, its characters are sent "failure".

        with flipcell.Inline("pet:cat") as pet:
            for file in pet.track(files):
                convert(file)

    Args:
        source: A show, an animation, a file to open, or a built-in such as "pet:cat".
        message: Text beside the picture, from the start.
        capture: Watches what `sys.stdout` and `sys.stderr` write, so as never to draw in the middle of an escape
            sequence or at the end of a full row. With `False`, it leaves those objects as they are.
        stderr: Plays on standard error, for a program whose standard output is data.
        theme: Draws for this theme, whatever the terminal's is.
        graphics: Whether it is drawn in real pixels. By default it is, where they exist and cells would lose detail.
        mode: The characters that draw pixels, such as "braille". Giving one turns real pixels off.
        color: Draws with this many colours, whatever the terminal has.
        dither: Mixes the colours that a terminal of 16 or 256 lacks.
        motion: Moves less, or not at all, whatever `FLIPCELL_MOTION` says.
        rows: Lets the picture take up to this many rows. By default a very tall one shrinks to a third of the window.
        asks: Asks the terminal once for its colours and about its pixels. It does not if a typed key could be lost.
        sound: Plays the show's sounds, unless the user has turned sound off or is over SSH.
        signals: With `False`, it handles no signals.
        shared: Stays while single keys are read. By default it steps aside then, as a pager may be starting.
    """

    __module__ = "flipcell"

    def __init__(
        self,
        source: Showable | Source,
        message: str = "",
        *,
        capture: bool = True,
        stderr: bool = False,
        theme: Theme | None = None,
        graphics: Graphics | None = None,
        mode: Mode | None = None,
        color: Depth | None = None,
        dither: bool = False,
        motion: Motion | None = None,
        rows: int | None = None,
        asks: bool = False,
        sound: bool = False,
        signals: bool = True,
        shared: bool = False,
    ) -> None:
        show = show_of(source)
        flush_streams()
        self._descriptor = 2 if stderr else 1
        self._is_on_terminal = os.isatty(self._descriptor)
        display: dict[str, object] = dict(
            theme=theme, graphics=graphics, mode=mode, color=color, dither=dither, motion=motion, rows=rows
        )
        self._native = _native.Inline(
            show, display, stderr=stderr, asks=asks, sound=sound, signals=signals, shared=shared
        )
        self._native.set_message(message)
        # Writing waits for the thread that draws, which would wait for the stream if a function of the show printed.
        is_watching = capture and self._is_on_terminal and not show._calls_python
        self._stop_watching = watch_streams(self._descriptor, self._write) if is_watching else None
        has_progress = "progress" in show.vars
        self._tracker = Tracker(self._native.send, self._set_progress if has_progress else lambda _: None)
        atexit.register(self._finish_at_exit)

    def __enter__(self) -> Inline:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._finish_after(error)

    def send(self, event: str) -> bool:
        """Sends an event to the show's characters. Returns false if none knows it."""
        return self._tracker.send(event)

    if TYPE_CHECKING:

        @overload
        def track(self, items: Iterable[Item], total: int | None = None) -> Iterator[Item]: ...
        @overload
        def track(self, items: AsyncIterable[Item], total: int | None = None) -> AsyncIterator[Item]: ...

    def track(
        self, items: Iterable[Item] | AsyncIterable[Item], total: int | None = None
    ) -> Iterator[Item] | AsyncIterator[Item]:
        """Gives the items, to `for` or to `async for`, and shows how far through them the program is.

        It sends "start", sets the variable `progress` from 0 to 1, and after the last item sends "success". If the
        loop is left early, it sends "idle". Of nested loops, it follows the outermost.

        Args:
            total: How many items there are, if they have no length.
        """
        from collections.abc import Iterable
        from operator import length_hint

        count = length_hint(items) if total is None else total
        if hasattr(items, "__aiter__") and not isinstance(items, Iterable):
            return self._tracker.follow_async(items, count)
        return self._tracker.follow(items, count)

    def set(self, name: str, value: Value) -> None:
        """Sets one of the show's variables, as in `pet.set("progress", 0.5)`. An unknown name raises `Error`."""
        self._native.set(name, as_variable(value))

    def set_message(self, message: str) -> None:
        """Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped."""
        self._native.set_message(message)

    def set_footer(self, lines: str) -> None:
        """Shows lines of your own under the picture, written as a message is."""
        self._native.set_footer(lines)

    def skip(self) -> None:
        """Skips a banner to its still."""
        self._native.skip()

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        """Prints above the picture, where the text stays. It works after the end too."""
        flush_streams()
        self._write(_encode(sep.join(map(str, values)) + end))

    def handler(self) -> logging.Handler:
        """A handler for `logging`. Its lines go above the picture, and wait for an unfinished one to end."""
        from ._handler import Handler

        return Handler(self._log)

    def suspend(self) -> AbstractContextManager[None]:
        """Puts the picture away for a `with` block that needs the whole window."""
        return _Loan(self._native)

    def wait(self) -> None:
        """Waits until the show has ended, or its characters' clips have. A loop plays out its pass, and leaves its still."""
        flush_streams()
        self._native.wait()

    def finish(self) -> None:
        """Stops, and leaves the picture on screen with the cursor below it. An effect on the whole show is skipped to its end."""
        self._stop(keeps_picture=True)

    def clear(self) -> None:
        """Stops, and erases the picture."""
        self._stop(keeps_picture=False)

    def _set_progress(self, share: float) -> None:
        self.set("progress", share)

    def _finish_at_exit(self) -> None:
        # At a prompt, that is only the latest mistake that was typed.
        self._finish_after(None if hasattr(sys, "ps1") else getattr(sys, "last_value", None))

    def _finish_after(self, error: BaseException | None) -> None:
        try:
            self._tracker.leave_loop()
            if is_failure(error):
                self._tracker.send_outcome("failure")
            if self._tracker.has_unseen_outcome and not isinstance(error, KeyboardInterrupt):
                self.wait()
        finally:
            self.finish()

    def _stop(self, keeps_picture: bool) -> None:
        atexit.unregister(self._finish_at_exit)
        try:
            flush_streams()
        finally:
            self._native.stop(keeps_picture)
            if self._stop_watching:
                self._stop_watching()

    def _write(self, text: bytes) -> None:
        self._native.write(text)

    def _log(self, line: str) -> None:
        if not (self._is_on_terminal and os.isatty(2)):
            # Logs do not belong among a program's data.
            print(line, file=sys.stderr, flush=True)
        else:
            self._native.log(_encode(line + "\n"))


class _Loan:
    def __init__(self, inline: _native.Inline) -> None:
        self._inline = inline

    def __enter__(self) -> None:
        flush_streams()
        self._inline.lend()

    def __exit__(self, *exception: object) -> None:
        try:
            flush_streams()
        finally:
            self._inline.take_back()


def _encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
