"""Lets a picture see what Python writes to its terminal, and keeps that back while a game has the screen.

A docked picture needs no such help to keep out of the way. But most terminals forget that a full row is due to wrap
when the cursor leaves it, so a frame must not come between a full row and the rest of its line.
"""

from __future__ import annotations

import io
import os
import sys

from ._error import Error

# `typing` alone would take longer to import than all that a mascot needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from typing_extensions import Buffer


def watch_streams(descriptor: int, write_to_terminal: Callable[[bytes], None]) -> Callable[[], None]:
    """Routes what standard output and error send to this descriptor's terminal, until the result is called.

    The streams stay the same objects, so a logger that holds one is included.
    """
    terminal = os.fstat(descriptor)
    watched = []
    for stream in (sys.__stdout__, sys.__stderr__):
        buffer = getattr(stream, "buffer", None)
        file = getattr(buffer, "raw", buffer)
        if file is not None and "write" not in vars(file):
            file.write = _routed(file, terminal, write_to_terminal)
            watched.append(file)

    def stop() -> None:
        while watched:
            del watched.pop().write

    return stop


def _routed(file: Any, terminal: os.stat_result, write_to_terminal: Callable[[bytes], None]) -> Callable[[Buffer], int]:
    plain_write: Callable[[Buffer], int] = file.write

    def write(data: Buffer) -> int:
        # The descriptor may be redirected at any time.
        if not (file.isatty() and os.path.samestat(os.fstat(file.fileno()), terminal)):
            return plain_write(data)
        whole = bytes(data)
        write_to_terminal(whole)
        return len(whole)

    return write


class _TakenKeyboard(io.StringIO):
    def read(self, size: int | None = -1, /) -> str:
        raise Error("input() cannot be used while flipcell has the keyboard; use a TextField, or tick.input.typed")

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.read()


class keep_output:
    """Holds back what is printed to the terminal during a `with` block, and prints it at the end.

    Reading the terminal meanwhile is an error, since it would wait unseen for a line that never ends.
    """

    def __enter__(self) -> None:
        flush_streams()
        self._kept = bytearray()
        self._stop_watching = watch_streams(1, self._kept.extend) if os.isatty(1) else None
        self._stdin = sys.stdin
        if os.isatty(0) and os.isatty(1):
            sys.stdin = _TakenKeyboard()

    def __exit__(self, *exception: object) -> None:
        sys.stdin = self._stdin
        if self._stop_watching:
            flush_streams()
            self._stop_watching()
            with open(1, "wb", closefd=False) as terminal:
                terminal.write(self._kept)


def flush_streams() -> None:
    """What Python has buffered must come before what is written past it."""
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
