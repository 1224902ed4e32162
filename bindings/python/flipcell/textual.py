"""A show among Textual's widgets. It needs the package `textual`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import textual.widget
from rich.text import Text
from textual.geometry import Size
from textual.timer import Timer

from ._widget import Widget
from .rich import _picture

if TYPE_CHECKING:
    from ._show import Showable
    from ._types import Source, Value

__all__ = ["Mascot"]

# A timer cannot have no delay, and Textual draws no more often than this.
_LEAST_GAP = 1 / 60


class Mascot(textual.widget.Widget):
    """A show, a file, or a built-in such as "pet:cat". It follows the app's theme, and sleeps while it is still.

    Args:
        source: What it shows.
        rows: Lets the picture take up to this many rows. In 1, a pet has its one-line form.
        name, id, classes: As for any of Textual's widgets.
    """

    DEFAULT_CSS = "Mascot { width: auto; height: auto; }"

    def __init__(
        self,
        source: Showable | Source,
        *,
        rows: int | None = None,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes)
        self._picture = Widget(source, rows=rows)
        self._next_frame: Timer | None = None

    def send(self, event: str) -> bool:
        """Sends an event to the show's characters. Returns false if none knows it."""
        is_known = self._picture.send(event)
        self.refresh()
        return is_known

    def set(self, name: str, value: Value) -> None:
        """Sets a variable."""
        self._picture.set(name, value)
        self.refresh()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        self._lines(container.width or viewport.width)
        return self._picture.cols

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        lines = self._lines(self.content_size.width)
        if self._next_frame:
            self._next_frame.stop()
        seconds = self._picture.seconds_until_change()
        self._next_frame = None if seconds is None else self.set_timer(max(seconds, _LEAST_GAP), self.refresh)
        return _picture(lines)

    def _lines(self, most_cols: int) -> list[str]:
        app = self.app
        self._picture._native.adapt(app.animation_level != "none", not app.no_color, True)
        self._picture.set_theme("dark" if app.current_theme.dark else "light")
        return self._picture.lines(most_cols)
