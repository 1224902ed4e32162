"""Sends what a program prints above the picture."""

from __future__ import annotations

import builtins
import io
import sys

# `typing` alone would take longer to import than all of flipcell.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager
    from typing import TextIO

    from typing_extensions import Buffer


class _Above(io.RawIOBase):
    """Stands in for the bytes beneath a standard stream."""

    def __init__(self, stream: TextIO, print_above: Callable[[bytes], None]) -> None:
        self.name = stream.name
        self._descriptor = stream.fileno()
        self._print_above = print_above

    def write(self, data: Buffer) -> int:
        whole = bytes(data)
        self._print_above(whole)
        return len(whole)

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor


def _handlers_on(stream: TextIO) -> list[object]:
    """Handlers keep the stream that they were made with, so replacing the one in `sys` does not reach them."""
    logging = sys.modules.get("logging")
    if logging is None:
        return []
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    handlers = [handler for logger in loggers for handler in getattr(logger, "handlers", [])]
    return [handler for handler in handlers if getattr(handler, "stream", None) is stream]


class Capture:
    """Replaces standard output and error, where they are terminals, in `sys` and in `logging`; and `input`."""

    def __init__(self, print_above: Callable[[bytes], None], suspend: Callable[[], AbstractContextManager[None]]):
        self._replaced: list[tuple[object, str, object, object]] = []
        for name in ("stdout", "stderr"):
            stream = getattr(sys, name)
            # One that somebody else has replaced leads wherever they like.
            if stream is not None and stream is getattr(sys, f"__{name}__") and stream.isatty():
                # Whole lines, so that those of two threads do not mix.
                above = io.BufferedWriter(_Above(stream, print_above))
                ours = io.TextIOWrapper(above, stream.encoding, stream.errors, line_buffering=True)
                self._replace(sys, name, ours)
                for handler in _handlers_on(stream):
                    self._replace(handler, "stream", ours)

        plain_input = builtins.input

        def input_aside(prompt: object = "", /) -> str:
            with suspend():
                return plain_input(prompt)

        if self._replaced:
            self._replace(builtins, "input", input_aside)

    def _replace(self, owner: object, name: str, ours: object) -> None:
        self._replaced.append((owner, name, getattr(owner, name), ours))
        setattr(owner, name, ours)

    def release(self) -> None:
        """Whoever has kept one of ours can go on using it, since it prints plainly after the end."""
        for owner, name, before, ours in self._replaced:
            if getattr(owner, name) is ours:
                setattr(owner, name, before)
        self._replaced.clear()
