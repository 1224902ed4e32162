from __future__ import annotations

import os


class Error(Exception):
    """What went wrong, in which file, and the way out. The message is the one that the `flipcell` program gives."""

    __module__ = "flipcell"

    kind: str
    """The broad cause: "io", "invalid", "unsupported", "limit" or "cancelled"."""
    path: os.PathLike[str] | None
    """The file at fault, if there is one."""

    def __init__(self, message: str, kind: str = "invalid", path: os.PathLike[str] | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.path = path
