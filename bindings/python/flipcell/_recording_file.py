from __future__ import annotations

from typing import TextIO

from ._types import Path


class RecordingFile:
    """The file of a replay. It is opened at the first tick, so a game that cannot start leaves the last one alone."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: TextIO | None = None
        self._waiting = ""

    def start(self) -> None:
        if self._file is None:
            # Each line is written at once, so that even a crash leaves a replay.
            self._file = open(self._path, "w", encoding="utf-8", buffering=1)  # noqa: SIM115
            self._file.write(self._waiting)

    def write(self, lines: str) -> None:
        if self._file is None:
            self._waiting += lines
        else:
            self._file.write(lines)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        if self._file is not None:
            self._file.close()
