from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ._color import Color
from ._engine import EngineObject
from ._geometry import Bounds, Point, Vec2, bounds_from
from ._native import call
from ._scene import Paint, Scene

if TYPE_CHECKING:
    from ._maps import TileMap

    Solids: TypeAlias = "TileMap | Body | Bounds | EngineObject | Sequence[Solids]"


class Hit(NamedTuple):
    """Where a moving body first touches another."""

    share: float
    """How far along the move that is, from 0 to 1."""
    normal: Vec2
    """The way that the other's surface faces there."""


class Body(EngineObject):
    """A box, a circle or a capsule, for collisions. It never changes. Wherever one is wanted, `Bounds` will do.

    if Body.circle(bird, 2).touches(Body.rect((30, 10), (6, 20))): ...
    """

    @staticmethod
    def rect(center: Point, size: Point) -> Body:
        """An upright box, by its centre and its width and height."""
        return call("Body.rect", center, size)

    @staticmethod
    def circle(center: Point, radius: float) -> Body:
        """A circle."""
        return call("Body.circle", center, radius)

    @staticmethod
    def capsule(start: Point, end: Point, radius: float) -> Body:
        """All that is within `radius` of a line."""
        return call("Body.capsule", start, end, radius)

    @property
    def center(self) -> Vec2:
        """Its centre."""
        return call("Body.center", self)

    def bounds(self) -> Bounds:
        """The box around it."""
        return bounds_from("Shape.bounds", self)

    def moved_to(self, center: Point) -> Body:
        """The same body with its centre somewhere else."""
        return call("Body.moved_to", self, center)

    def touches(self, other: Body | Bounds) -> bool:
        """Whether the two share a point."""
        return call("Body.touches", self, other)

    def sweep(self, motion: Point, other: Body | Bounds) -> Hit | None:
        """Where along a move it first touches the other, however fast it goes and however thin that is.

        Bodies that touch already hit at 0, even if they are parting. So for a bounce, ignore a hit whose `normal` points
        the way that the body is moving, or it will stick.
        """
        hit: tuple[float, Vec2] | None = call("Body.sweep", self, motion, other)
        return None if hit is None else Hit(*hit)

    def one_way(self) -> EngineObject:
        """Its box as a platform for `Mover.slide`, which stops only what falls on it."""
        return call("Body.one_way", self)

    def fill(self, paint: Color | Paint = "default") -> Scene:
        """Paints it, exactly where it is."""
        return call("Shape.fill", self, paint)

    def outline(self, paint: Color | Paint = "default") -> Scene:
        """Paints its edge."""
        return call("Shape.outline", self, paint)


class Mover(EngineObject):
    """A body that moves, and slides along what it meets: a hero, or anything else that walks or falls.

    It collides as its box, and passes through nothing however fast it goes. Gravity and steering are yours.

        self.hero.velocity.y += 200 * tick.dt
        self.hero.slide(level, tick.dt)
    """

    velocity: Vec2
    """In units a second."""
    is_on_floor = False
    """Whether its last move left it standing on something."""
    is_on_ceiling = False
    """Whether its last move left it touching something above."""
    wall = 0.0
    """-1 if its last move left it against a wall on its left, 1 for one on its right, and otherwise 0."""

    def __init__(self, body: Body | Bounds) -> None:
        self._make("Mover.new", body)
        self.velocity = Vec2()

    @property
    def body(self) -> Body:
        """Where it is. Set it to jump elsewhere."""
        return call("Mover.body", self)

    @body.setter
    def body(self, body: Body) -> None:
        call("Mover.set_body", self, body)

    @property
    def feet(self) -> Vec2:
        """The middle of its bottom edge."""
        return call("Mover.feet", self)

    def slide(self, solids: Solids, dt: float) -> None:
        """Moves for `dt` seconds among a map, bodies, or a list of those. What stops it takes that part of its velocity."""
        outcome: tuple[Vec2, bool, bool, float] = call("Mover.slide", self, self.velocity, solids, dt)
        self.velocity, self.is_on_floor, self.is_on_ceiling, self.wall = outcome

    def drop_through(self) -> None:
        """Lets it fall through the one-way platform that it stands on."""
        call("Mover.drop_through", self)
