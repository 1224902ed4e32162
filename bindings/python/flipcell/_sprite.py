from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ._color import Color
from ._engine import open_file
from ._geometry import Point
from ._native import call
from ._scene import Scene
from ._types import Source


class Sprite(Scene):
    """An image that never changes. One pixel is one unit, and its position is its top left corner."""

    @staticmethod
    def open(source: Source, *, transparent: Color | None = None) -> Sprite:
        """Opens an image, or the first frame of one that moves. Pixels of the colour `transparent` are left out."""
        sprite: Sprite = open_file("Sprite.open", source, {"transparent": transparent})
        return sprite

    @staticmethod
    def from_art(art: str | list[str], inks: Mapping[str, Color]) -> Sprite:
        """Pixel art that is written as text, with a colour for each letter. Dots and spaces are transparent.

        Blank lines around it are dropped, and so is its indentation.

            heart = Sprite.from_art(".r.r.\\nrrrrr\\n.rrr.\\n..r..", {"r": "crimson"})
        """
        return call("Sprite.from_art", "\n".join(art) if isinstance(art, list | tuple) else art, inks)

    @staticmethod
    def from_text(art: str, color: Color = "default") -> Sprite:
        """Art that is made of letters. Spaces are transparent."""
        return call("Sprite.from_text", art, color)

    @staticmethod
    def from_pixels(
        pixels: Any, width: int | None = None, height: int | None = None, *, palette: Sequence[Color] | None = None
    ) -> Sprite:
        """A copy of a buffer's pixels. This is the quick way to draw a picture that you work out yourself.

        Args:
            pixels: Bytes, a numpy array of `uint8`, or a Pillow image. It goes row by row, and a pixel is RGBA, RGB, or
                one byte: a level of grey, or an index in the palette.
            width: Needed only where the buffer does not say.
            height: Needed only where the buffer does not say.
            palette: Up to 256 colours.
        """
        if hasattr(pixels, "convert") and hasattr(pixels, "tobytes"):
            image = pixels if palette else pixels.convert("RGBA")
            return call("Sprite.from_pixels", image.tobytes(), image.width, image.height, {"palette": palette})
        buffer = _bytes_of(pixels)
        if buffer.shape and buffer.ndim > 1:
            height, width = buffer.shape[:2]
        return call("Sprite.from_pixels", buffer.tobytes(), width, height, {"palette": palette})

    @property
    def width(self) -> int:
        """Its width in pixels or, if it is made of letters, in cells."""
        return self._size()[0]

    @property
    def height(self) -> int:
        """Its height in pixels or, if it is made of letters, in cells."""
        return self._size()[1]

    def pixel(self, x: int, y: int) -> str:
        """A pixel's colour, as in "#ffcc33" or "transparent"."""
        return call("Sprite.pixel", self, x, y)

    def with_pivot(self, x: float | Point, y: float | None = None) -> Sprite:
        """Makes this point of it the one that is placed, and that it flips and turns about."""
        return call("Sprite.with_pivot", self, x if y is None else (x, y))

    def cropped(self, x: int, y: int, width: int, height: int) -> Sprite:
        """A part of it."""
        return call("Sprite.cropped", self, x, y, width, height)

    def _size(self) -> tuple[int, int]:
        return call("Sprite.size", self)


def _bytes_of(pixels: Any) -> memoryview:
    try:
        buffer = memoryview(bytes(pixels) if isinstance(pixels, list) else pixels)
    except (TypeError, ValueError):
        expected = "bytes, a flat list of numbers from 0 to 255, a numpy array or a Pillow image"
        raise TypeError(f"Sprite.from_pixels: pixels must be {expected}, but got {type(pixels).__name__}") from None
    if buffer.itemsize != 1:
        raise TypeError('Sprite.from_pixels: each number must be one byte; for a numpy array, add .astype("uint8")')
    return buffer
