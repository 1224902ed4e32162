"""A show among Rich's renderables. It needs the package `rich`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

from ._widget import Widget

if TYPE_CHECKING:
    from ._show import Showable
    from ._types import Source, Theme, Value

__all__ = ["Mascot"]


class Mascot:
    """A show, or a file, that moves whenever a `rich.live.Live` is refreshed. Off a terminal it is a still.

    Args:
        source: A show, or a file to open.
        theme: Draws for this theme, whatever the terminal's is.
        rows: Lets the picture take up to this many rows.
    """

    def __init__(self, source: Showable | Source, *, theme: Theme | None = None, rows: int | None = None):
        self._widget = Widget(source, theme=theme, rows=rows)

    def send(self, event: str) -> bool:
        """Sends an event to the show's characters. Returns false if none knows it."""
        return self._widget.send(event)

    def set(self, name: str, value: Value) -> None:
        """Sets a variable."""
        self._widget.set(name, value)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines, _ = self._draw(console, options)
        yield _picture(lines)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        _, width = self._draw(console, options)
        return Measurement(width, width)

    def _draw(self, console: Console, options: ConsoleOptions) -> tuple[list[str], int]:
        has_color = console.color_system is not None and not console.no_color
        moves = console.is_terminal or console.is_jupyter
        self._widget._native.adapt(moves, has_color, not options.ascii_only)
        return self._widget.lines(options.max_width), self._widget.cols


def _picture(lines: list[str]) -> Text:
    # Centring each line by itself would tear the picture.
    return Text("\n", no_wrap=True, overflow="crop", justify="left").join(map(Text.from_ansi, lines))
