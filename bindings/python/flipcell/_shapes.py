from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._color import Color
from ._engine import EngineObject
from ._geometry import Bounds, Point, Vec2, bounds_from
from ._hints import SHAPE_HINTS, add_hints
from ._native import call
from ._scene import Paint, Scene, listed


class Shape(EngineObject):
    """A set of points, with no colour until `fill` or `outline` paints it. It never changes.

    For a shape of your own, write `contains` and `bounds` in a subclass. It then has all the other methods too.

        class Diamond(Shape):
            def contains(self, point):
                return abs(point.x) + abs(point.y) <= 4

            def bounds(self):
                return Bounds((-4, -4), (4, 4))
    """

    def contains(self, point: Vec2) -> bool:
        """Whether a point is in it."""
        return call("Shape.contains", self, point)

    def bounds(self) -> Bounds:
        """A box that holds all its points."""
        return bounds_from("Shape.bounds", self)

    def at(self, x: float | Point, y: float | None = None) -> Shape:
        """Sets its position, which is an x and a y, or one point."""
        return call("Shape.at", self, x if y is None else (x, y))

    def shifted(self, x: float | Point, y: float | None = None) -> Shape:
        """Adds to its position."""
        return call("Shape.shifted", self, x if y is None else (x, y))

    def rotate(self, degrees: float) -> Shape:
        """Turns it clockwise about its position."""
        return call("Shape.rotate", self, degrees)

    def scale(self, factor: float) -> Shape:
        """Scales it about its position."""
        return call("Shape.scale", self, factor)

    def hollow(self, width: float) -> Shape:
        """Only its border: the points that are less than `width` in from its edge."""
        return call("Shape.hollow", self, width)

    def union(self, other: Shape) -> Shape:
        """The points that are in either shape."""
        return call("Shape.union", self, other)

    def intersect(self, other: Shape) -> Shape:
        """The points that are in both shapes."""
        return call("Shape.intersect", self, other)

    def minus(self, other: Shape) -> Shape:
        """The points that are in this shape and not in the other."""
        return call("Shape.minus", self, other)

    def xor(self, other: Shape) -> Shape:
        """The points that are in exactly one of the shapes."""
        return call("Shape.xor", self, other)

    def fill(self, paint: Color | Paint = "default") -> Scene:
        """Paints all of it."""
        return call("Shape.fill", self, paint)

    def outline(self, paint: Color | Paint = "default") -> Scene:
        """Paints its edge, as thinly as can be shown."""
        return call("Shape.outline", self, paint)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            # Only a shape of the user's own lacks this. It is made anew each time, since its fields may have changed.
            if name != "_engine_value":
                return object.__getattribute__(self, name)
            if type(self).contains is Shape.contains or type(self).bounds is Shape.bounds:
                raise TypeError(f"{type(self).__name__} needs the methods contains(self, point) and bounds(self)")
            return call("Shape.new", lambda point: bool(self.contains(point)), self.bounds())


add_hints(Shape, SHAPE_HINTS)


class PathShape(Shape):
    """Lines and curves, which `path` makes. `fill` paints the area that they enclose, and `outline` the path itself."""

    @property
    def length(self) -> float:
        """How long it is, in units."""
        return call("PathShape.length", self)

    def point_at(self, share: float) -> Vec2:
        """The point that is this share of its length along it, from 0 to 1."""
        return call("PathShape.point_at", self, share)

    def angle_at(self, share: float) -> float:
        """The way that it goes at that share of its length, in degrees clockwise from the right."""
        return call("PathShape.angle_at", self, share)

    def reveal(self, share: float) -> PathShape:
        """Only its first part, up to this share of its length, as if it were being drawn."""
        return call("PathShape.reveal", self, share)

    def stroke(self, width: float) -> Shape:
        """A line of this width along it, with round ends and corners."""
        return call("PathShape.stroke", self, width)


def path(data: str) -> PathShape:
    """A path in SVG's notation, such as "M0 10 Q20 -10 40 10", with points relative to its position."""
    return call("path", data)


def rect(width: float, height: float) -> Shape:
    """A rectangle, whose position is its top left corner."""
    return call("rect", width, height)


def circle(radius: float) -> Shape:
    """A circle, whose position is its centre."""
    return call("circle", radius)


def ellipse(radius_x: float, radius_y: float) -> Shape:
    """An ellipse, whose position is its centre."""
    return call("ellipse", radius_x, radius_y)


def line(start: Point, end: Point, width: float = 0.0) -> Shape:
    """A line with round ends. By default it is the thinnest that can be shown."""
    return call("line", start, end, width)


def dot() -> Shape:
    """One pixel."""
    return call("dot")


def triangle(a: Point, b: Point, c: Point) -> Shape:
    """A triangle, whose corners are relative to its position."""
    return polygon([a, b, c])


def polygon(corners: Iterable[Point]) -> Shape:
    """A polygon, whose corners are relative to its position."""
    return call("polygon", listed(corners))


def star(points: int, outer_radius: float, inner_radius: float) -> Shape:
    """A star with one of its points straight up, whose position is its centre."""
    return call("star", points, outer_radius, inner_radius)


def combine(members: Iterable[Shape]) -> Shape:
    """Several shapes as one, which moves and is painted as a whole."""
    return call("combine", listed(members))
