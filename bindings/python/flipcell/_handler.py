"""Kept apart, so that a program without `logging` never imports it."""

import logging
from collections.abc import Callable


class Handler(logging.Handler):
    def __init__(self, print_line: Callable[[str], None]) -> None:
        super().__init__()
        self._print_line = print_line

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._print_line(self.format(record))
        except Exception:
            self.handleError(record)
