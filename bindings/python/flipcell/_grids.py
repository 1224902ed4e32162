from __future__ import annotations

import math
from array import array
from functools import lru_cache
from typing import NamedTuple

from ._color import Color
from ._engine import EngineObject
from ._native import call
from ._scene import Scene
from ._text import Text


class Cell(NamedTuple):
    """What is in one cell of a `CellGrid`."""

    char: str
    color: str
    background: str


class CellGrid(Scene):
    """Letters that you keep and change in place, such as a board or a roguelike's map. Draw it like any picture.

    Cells start blank, and what is beneath shows through those. Whatever lies outside the grid is ignored.
    """

    def __init__(self, cols: int, rows: int) -> None:
        self._make("CellGrid.new", (cols, rows))
        self.cols = cols
        self.rows = rows

    def get(self, col: float, row: float) -> Cell | None:
        """A cell, unless it is outside the grid."""
        parts: tuple[str, str, str] | None = call("CellGrid.get", self, col, row)
        return None if parts is None else Cell(*parts)

    def set(
        self, col: float, row: float, character: str, color: Color = "default", background: Color = "default"
    ) -> None:
        """Puts one character in a cell."""
        call("CellGrid.set", self, col, row, character, color, background)

    def print(self, col: float, row: float, text: Text | str) -> None:
        """Writes text, which may have colours and several lines."""
        call("CellGrid.print", self, col, row, text)

    def fill(self, character: str, color: Color = "default") -> None:
        """Puts one character in every cell."""
        call("CellGrid.fill", self, character, color)

    def clear(self) -> None:
        """Makes every cell blank."""
        self.fill(" ")


class PixelBuffer(Scene):
    """Pixels that you keep and change in place, such as falling sand or a drawing. Draw it like any picture.

    They start transparent, and whatever lies outside is ignored.
    """

    def __init__(self, width: int, height: int) -> None:
        call("PixelBuffer.new", width, height)
        self.width = int(width)
        self.height = int(height)
        self.clear()

    def get(self, x: float, y: float) -> Color:
        """A pixel's colour, just as it was given. One that has none, or is outside, is "transparent"."""
        index = self._index(x, y)
        return "transparent" if index is None else self._colors[index]

    def set(self, x: float, y: float, color: Color) -> None:
        """Replaces a pixel."""
        index = self._index(x, y)
        if index is not None:
            self._bits[index] = _bits_of(color)
            self._colors[index] = color

    def fill(self, color: Color) -> None:
        """Gives every pixel this colour."""
        self._bits = array("I", [_bits_of(color)]) * (self.width * self.height)
        self._colors = [color] * len(self._bits)

    def clear(self) -> None:
        """Makes every pixel transparent."""
        self.fill("transparent")

    def __copy__(self) -> EngineObject:
        twin = super().__copy__()
        vars(twin).update(_bits=self._bits[:], _colors=self._colors[:])
        return twin

    def _index(self, x: float, y: float) -> int | None:
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        return math.floor(y) * self.width + math.floor(x) if is_inside else None

    @property
    def _engine_value(self) -> object:  # type: ignore[override]
        return call("PixelBuffer.sprite", self._bits.tobytes(), self.width, self.height)


def _bits_of(color: Color) -> int:
    return _known_bits(color) if isinstance(color, str | tuple) else call("PixelBuffer.set", color)


@lru_cache(maxsize=4096)
def _known_bits(color: Color) -> int:
    return call("PixelBuffer.set", color)
