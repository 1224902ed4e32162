from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ._native import call


@dataclass(slots=True)
class Vec2:
    """A point or an offset, in units. Add and subtract them, and multiply and divide them by numbers.

    Wherever one is wanted, a pair such as `(3, 4)` will do.
    """

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def from_degrees(degrees: float) -> Vec2:
        """The offset of length 1 that points so many degrees clockwise from the right."""
        return Vec2(1.0, 0.0).rotated(degrees)

    def length(self) -> float:
        """The distance from the origin."""
        return math.sqrt(self.x * self.x + self.y * self.y)

    def distance(self, other: Point) -> float:
        """How far it is from another point."""
        return (self - other).length()

    def normalized(self) -> Vec2:
        """The same direction at length 1. Zero stays zero."""
        return self / (self.length() or 1.0)

    def degrees(self) -> float:
        """Its direction in degrees clockwise from the right, from -180 to 180."""
        return call("Vec2.degrees", self)

    def rotated(self, degrees: float) -> Vec2:
        """The same length, turned clockwise."""
        return call("Vec2.rotated", self, degrees)

    def bounced(self, normal: Point) -> Vec2:
        """This velocity after a bounce off a surface that faces `normal`, such as that of a `Hit`."""
        return call("Vec2.bounced", self, normal)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y)[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vec2 | tuple) and tuple(self) == tuple(other)

    def __add__(self, other: Point) -> Vec2:
        x, y = other
        return Vec2(self.x + x, self.y + y)

    def __sub__(self, other: Point) -> Vec2:
        x, y = other
        return Vec2(self.x - x, self.y - y)

    def __mul__(self, factor: float) -> Vec2:
        return Vec2(self.x * factor, self.y * factor)

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    __radd__ = __add__
    __rmul__ = __mul__

    @property
    def _engine_value(self) -> tuple[float, float]:
        return (self.x, self.y)


Point: TypeAlias = Vec2 | tuple[float, float]


def cell(col: float, row: float) -> Vec2:
    """The top left corner of a cell, in units: `cell(3, 2)` is `(3, 4)`."""
    return Vec2(col, 2 * row)


class Size(NamedTuple):
    """A size in cells."""

    cols: int
    rows: int

    @property
    def units(self) -> Vec2:
        """The same size in units."""
        return cell(self.cols, self.rows)


class Bounds:
    """An upright box between two corners, in units: `min` is the top left, and `max` the bottom right."""

    def __init__(self, min: Point, max: Point) -> None:
        self.min = Vec2(*min)
        self.max = Vec2(*max)

    @property
    def size(self) -> Vec2:
        """Its width and height."""
        return self.max - self.min

    @property
    def center(self) -> Vec2:
        """The point in its middle."""
        return (self.min + self.max) / 2

    def contains(self, point: Point) -> bool:
        """Whether a point is inside it or on its edge."""
        return self.overlaps(Bounds(point, point))

    def overlaps(self, other: Bounds) -> bool:
        """Whether the two boxes share a point."""
        meets_across = self.min.x <= other.max.x and other.min.x <= self.max.x
        return meets_across and self.min.y <= other.max.y and other.min.y <= self.max.y

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bounds) and self._engine_value == other._engine_value

    def __repr__(self) -> str:
        return f"Bounds({tuple(self.min)}, {tuple(self.max)})"

    @property
    def _engine_value(self) -> tuple[Vec2, Vec2]:
        return (self.min, self.max)


def bounds_from(function: str, *arguments: object) -> Bounds:
    corners: tuple[Vec2, Vec2] = call(function, *arguments)
    return Bounds(*corners)
