from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, Union

from ._color import Color
from ._engine import EngineObject
from ._geometry import Bounds, Point, Vec2, bounds_from
from ._hints import SCENE_HINTS, add_hints
from ._native import call
from ._types import Anchor, EffectOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._animation import Animation
    from ._shapes import Shape


class Scene(EngineObject):
    """A picture: painted shapes, sprites and text, drawn in order. It never changes, so each method gives a new one.

    A scene has a position, and is scaled, turned and masked relative to that.

        ship = group([rect(4, 2).fill("cyan"), text("hi").at(5, 0)]).at(10, 6)
    """

    def at(self, x: float | Point, y: float | None = None) -> Scene:
        """Sets its position, which is an x and a y, or one point."""
        return call("Scene.at", self, x if y is None else (x, y))

    def shifted(self, x: float | Point, y: float | None = None) -> Scene:
        """Adds to its position."""
        return call("Scene.shifted", self, x if y is None else (x, y))

    def scale(self, factor: float, vertical: float | None = None) -> Scene:
        """Scales it about its position, with another factor for its height if that is given. Text keeps its size."""
        return call("Scene.scale", self, factor, vertical)

    def rotate(self, degrees: float) -> Scene:
        """Turns it clockwise about its position."""
        return call("Scene.rotate", self, degrees)

    def extruded(self, depth: float, *, turn: float = 0.0, tilt: float = 0.0) -> Scene:
        """Makes it a lit solid that is `depth` units thick. With no turn and no tilt it is the flat picture.

        Args:
            turn: Swings its right edge away from us, by so many degrees.
            tilt: Tips its top towards us, by so many degrees.
        """
        return call("Scene.extruded", self, depth, turn, tilt)

    def flip_x(self) -> Scene:
        """Mirrors left and right."""
        return call("Scene.flip_x", self)

    def flip_y(self) -> Scene:
        """Mirrors top and bottom."""
        return call("Scene.flip_y", self)

    def opacity(self, opacity: float) -> Scene:
        """Makes it translucent, from 0 (unseen) to 1."""
        return call("Scene.opacity", self, opacity)

    def mask(self, shape: Shape) -> Scene:
        """Shows only the part of it that is within a shape, which is relative to its position."""
        return call("Scene.mask", self, shape)

    def tint(self, color: Color) -> Scene:
        """Lays a colour over all that it draws, as strongly as that is opaque: a flash, or a shadow."""
        return call("Scene.tint", self, color)

    def with_light(self, light: Picture) -> Scene:
        """Gives it another picture to show on a light terminal."""
        return call("Scene.with_light", self, light)

    def pinned(self, anchor: Anchor) -> Scene:
        """Keeps it at an edge or the middle of the view, such as "top-left" or "center", whatever a camera does."""
        return call("Scene.pinned", self, anchor)

    def in_cells(self) -> Scene:
        """Reads its coordinates as columns and rows, rather than as units."""
        return call("Scene.in_cells", self)

    def bounds(self) -> Bounds:
        """The box around all that it draws."""
        return bounds_from("Scene.bounds", self)

    def effect(self, name: str, **options: Unpack[EffectOptions]) -> Animation[Scene]:
        """An animation of it under an effect, such as "burn". The options are those of `Show.with_effect`."""
        return call("Animation.effect", self, name, options)


add_hints(Scene, SCENE_HINTS)

Picture: TypeAlias = Union[Scene, str, Sequence["Picture | None | Literal[False]"]]  # noqa: UP007
"""Whatever can be drawn: a scene, a sprite, text, or a list of pictures."""


def group(members: Iterable[Picture | None | Literal[False]]) -> Scene:
    """Pictures drawn in order, later ones on top. They are relative to the group's position, and `None` is left out."""
    return call("group", listed(members))


def listed(items: object) -> object:
    """Any iterable as a list. The engine says what is wrong with anything else."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else items


class Paint(EngineObject):
    """A colour for every point, to use in place of one colour. Points are relative to what is painted."""

    @staticmethod
    def linear(start: Point, end: Point, stops: Sequence[Color | tuple[float, Color]]) -> Paint:
        """A gradient along a line. Its stops are colours that are spread evenly, or each a place from 0 to 1 and a colour.

        rect(20, 10).fill(Paint.linear((0, 0), (0, 10), ["navy", "orange"]))
        """
        return call("Paint.linear", start, end, stops)

    @staticmethod
    def radial(center: Point, radius: float, stops: Sequence[Color | tuple[float, Color]]) -> Paint:
        """A gradient from a centre out to a radius."""
        return call("Paint.radial", center, radius, stops)

    @staticmethod
    def formula(formula: str, stops: Sequence[Color | tuple[float, Color]], **values: float) -> Paint:
        """A gradient in which a formula of x and y gives each point its place, from 0 to 1.

        The formula is written as in a scene file, and the engine works it out. Keywords give its other names.

            rect(80, 48).fill(Paint.formula("0.5 + 0.5 * sin(x / 6 + t)", ["navy", "gold"], t=seconds))
        """
        return call("Paint.formula", formula, stops, values)

    @staticmethod
    def glyphs(formula: str, ramp: str, color: Color | Paint = "default", **values: float) -> Paint:
        """Fills shapes with letters. In each cell a formula picks one from the ramp: 0 is the first, and 1 the last.

        rect(80, 48).fill(Paint.glyphs("noise(x / 8, y / 8, t)", " .:*#", "green", t=seconds))
        """
        return call("Paint.glyphs", formula, ramp, color, values)

    @staticmethod
    def from_function(color_at: Callable[[Vec2], Color]) -> Paint:
        """Any function from a point to a colour. It is called for each pixel, so `Paint.formula` is far quicker."""
        return call("Paint.from_function", color_at)
