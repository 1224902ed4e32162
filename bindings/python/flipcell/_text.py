from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Literal

from ._color import Color
from ._engine import EngineObject, open_file
from ._native import call
from ._scene import Paint, Picture, Scene
from ._show import Show
from ._types import Border, Path, Source


class Text(Scene, Show):
    """Lines of text, which `text` makes. It is a picture like any other, and by itself it is a show too.

    `+` joins texts, and each part keeps its own colours and style. Set those before you place it with `at`.

        text("The ") + text("red dragon").color("red").bold() + " bites"
    """

    def __add__(self, other: Text | str) -> Text:
        return call("Text.plus", self, other)

    def __radd__(self, other: str) -> Text:
        return call("Text.plus", other, self)

    @property
    def width(self) -> int:
        """The columns of its longest line."""
        return call("Text.width", self)

    @property
    def height(self) -> int:
        """Its rows."""
        return call("Text.height", self)

    def color(self, paint: Color | Paint | Sequence[Color]) -> Text:
        """Sets the colour of the letters that have none of their own. A list of colours is a gradient across it."""
        return call("Text.color", self, paint)

    def background(self, color: Color) -> Text:
        """Sets its background. Without one, a letter stands on whatever is beneath it."""
        return call("Text.background", self, color)

    def style(self, *styles: Literal["bold", "dim", "italic", "underline", "reverse", "strike"]) -> Text:
        """Adds styles."""
        return call("Text.style", self, styles)

    def bold(self) -> Text:
        """Makes it bold."""
        return self.style("bold")

    def see_through(self) -> Text:
        """Lets what is beneath show through its spaces."""
        return call("Text.see_through", self)

    def centered(self) -> Text:
        """Centres each line on its position."""
        return call("Text.centered", self)

    def right_aligned(self) -> Text:
        """Ends each line at its position."""
        return call("Text.right_aligned", self)

    def reveal(self, share: float) -> Text:
        """Shows only a share of its letters, from 0 to 1, as if it were being typed."""
        return call("Text.reveal", self, share)

    def wrapped(self, cols: int) -> Text:
        """Breaks its lines at spaces, so that none is wider than this."""
        return call("Text.wrapped", self, cols)

    def padded(self, cols: int, rows: int = 0) -> Text:
        """Pads it with spaces into a solid box, with so many columns and rows on each side."""
        return call("Text.padded", self, cols, rows)

    def boxed(self, border: Border = "round", color: Color | None = None) -> Scene:
        """The text in a box that fits it. By default the border has the text's colour."""
        return call("Text.boxed", self, border, color)


class Font(EngineObject):
    """A FIGlet, TOIlet, TrueType or OpenType font, for `text`."""

    @staticmethod
    def open(source: Source) -> Font:
        """Opens a .flf, .tlf, .ttf or .otf file."""
        font: Font = open_file("Font.open", source)
        return font


def text(
    words: object,
    *,
    font: Literal["standard", "block", "pixel"] | Path | Font | None = None,
    color: Color | Paint | Sequence[Color] | None = None,
) -> Text:
    """Text to draw, with its top left corner at its position. Give it an effect, and it is a banner.

    A banner fits its window: large letters break at words, then take a smaller font, then plain letters.

    Args:
        words: Anything that prints. It may have several lines.
        font: Writes it in large letters. "pixel" is three rows tall, and "standard" and "block" are six. It may also
            be the path of a FIGlet, TrueType or OpenType font.
        color: A colour, a paint, or a list of colours for a gradient from left to right. By default it has the
            terminal's own.
    """
    if isinstance(font, os.PathLike):
        font = os.fspath(font)
    return call("text", str(words), {"font": font, "color": color})


def panel(
    cols: int,
    rows: int,
    *,
    title: Text | str | None = None,
    border: Border = "round",
    color: Color | None = None,
    background: Color | None = None,
    content: Picture | None = None,
) -> Scene:
    """A box of so many columns and rows, its border included. Its content starts inside, and is cut off at the border."""
    return call(
        "panel", cols, rows, dict(title=title, border=border, color=color, background=background, content=content)
    )


class Log(EngineObject):
    """A game's messages. It keeps the last 1,000."""

    def __init__(self) -> None:
        self._make("Log.new")

    def push(self, message: Text | str) -> None:
        """Adds a message, on a line of its own."""
        call("Log.push", self, message)

    def clear(self) -> None:
        """Forgets every message."""
        call("Log.clear", self)

    def render(self, cols: int, rows: int) -> Text:
        """The newest lines that fit, wrapped at words."""
        return call("Log.render", self, (cols, rows))
