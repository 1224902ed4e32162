from __future__ import annotations

import atexit
import os
import sys
import time

from . import _native
from ._capture import Capture
from ._native import Show

# `typing` alone would take longer to import than all of flipcell.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import logging
    from contextlib import AbstractContextManager

    from ._native import _Graphics, _Path, _Theme, _Value


class Inline:
    """A show playing in a few rows at the cursor, while the program gets on with its work.

    It starts when it is made, and finishes at the end of a `with` block, or else of the program. Where there can be no
    motion it prints one still and at the end its last message, and off a terminal it adds nothing.

    Args:
        source: A show, or a file to open.
        message: Text beside the picture, from the start.
        capture: Prints what goes to `sys.stdout` and `sys.stderr` above the picture, and steps aside for `input`.
        stderr: Plays on standard error, for a program whose standard output is data.
        theme: Draws for this theme, whatever the terminal's is.
        graphics: Whether it is drawn in real pixels. By default it is, where they exist and cells would lose detail.
        rows: Lets the picture take up to this many rows. By default a very tall one shrinks to a third of the window.
        asks: Asks the terminal once for its colours and about its pixels.
        sound: Plays the show's sounds, unless the user has turned sound off or is over SSH.
        signals: With `False`, it handles no signals, and so leaves the cursor and echo alone.
        shared: Shares the terminal with prompts and child processes: the cursor stays visible, and typing is echoed.
    """

    __module__ = "flipcell"

    def __init__(
        self,
        source: Show | _Path | bytes,
        message: str = "",
        *,
        capture: bool = True,
        stderr: bool = False,
        theme: _Theme | None = None,
        graphics: _Graphics | None = None,
        rows: int | None = None,
        asks: bool = False,
        sound: bool = False,
        signals: bool = True,
        shared: bool = False,
    ) -> None:
        show = source if isinstance(source, Show) else _native.open(source)
        _flush()
        self._descriptor = 2 if stderr else 1
        self._is_on_terminal = os.isatty(self._descriptor)
        self._native = _native.Inline(
            show,
            stderr=stderr,
            theme=theme,
            graphics=graphics,
            rows=rows,
            asks=asks,
            sound=sound,
            signals=signals,
            shared=shared,
        )
        self._native.set_message(message)
        self._capture = Capture(self._write, self.suspend) if capture and self._is_on_terminal else None
        atexit.register(self.finish)

    def __enter__(self) -> Inline:
        return self

    def __exit__(self, *exception: object) -> None:
        self.finish()

    def send(self, event: str) -> bool:
        """Sends an event to the show's characters. Returns false if none knows it."""
        return self._native.send(event)

    def set(self, name: str, value: _Value) -> None:
        """Sets a variable."""
        self._native.set(name, value)

    def set_message(self, message: str) -> None:
        """Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped."""
        self._native.set_message(message)

    def set_footer(self, lines: str) -> None:
        """Shows lines of your own under the picture, written as a message is."""
        self._native.set_footer(lines)

    def skip(self) -> None:
        """Skips a banner to its still or, if it has chosen none, to its end."""
        self._native.skip()

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        """Prints above the picture, where the text stays. It works after the end too."""
        _flush()
        self._write(_encode(sep.join(map(str, values)) + end))

    def handler(self) -> logging.Handler:
        """A handler for `logging`. Its lines go above the picture, and wait for an unfinished one to end."""
        from ._handler import Handler

        return Handler(self._log)

    def suspend(self) -> AbstractContextManager[None]:
        """Puts the picture away for a `with` block that uses the terminal itself, for a prompt or a child process."""
        return _Loan(self._native)

    def wait(self) -> None:
        """Waits until the show has ended, or for a loop until its effects and current clips have made a pass."""
        time.sleep(self._native.seconds_left())

    def finish(self) -> None:
        """Stops, leaving the picture as it is, but for an unfinished effect, and the cursor below it."""
        self._stop(keeps_picture=True)

    def clear(self) -> None:
        """Stops, and erases the picture."""
        self._stop(keeps_picture=False)

    def _stop(self, keeps_picture: bool) -> None:
        atexit.unregister(self.finish)
        try:
            _flush()
        finally:
            self._native.stop(keeps_picture)
            if self._capture:
                self._capture.release()

    def _write(self, text: bytes) -> None:
        if self._native.is_own():
            self._native.write(text)
            return
        # A forked child has no picture, and the locks around its parent's may be held for ever.
        with open(self._descriptor, "wb", closefd=False) as stream:
            stream.write(text)

    def _log(self, line: str) -> None:
        if not (self._is_on_terminal and os.isatty(2)):
            # Logs do not belong among a program's data.
            print(line, file=sys.stderr, flush=True)
        elif self._native.is_own():
            self._native.log(_encode(line + "\n"))
        else:
            self._write(_encode(line + "\n"))


class _Loan:
    def __init__(self, inline: _native.Inline) -> None:
        self._inline = inline

    def __enter__(self) -> None:
        _flush()
        self._inline.lend()

    def __exit__(self, *exception: object) -> None:
        try:
            _flush()
        finally:
            self._inline.take_back()


def _encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _flush() -> None:
    """What Python has buffered must come before what is written past it."""
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
