from collections.abc import Sequence

from ._color import Color
from ._engine import EngineObject
from ._geometry import Point
from ._native import call
from ._scene import Scene


class Burst(EngineObject):
    """A kind of puff of particles, for `Particles.emit`.

    Args:
        count: How many there are.
        colors: The colours that each passes through as it ages.
        speed: The least and the most, in units a second.
        direction: The least and the most, in degrees clockwise from the right.
        gravity: The pull downwards, in units a second each second.
        life: The seconds that the longest-lived lasts.
    """

    def __init__(
        self,
        count: int,
        colors: Sequence[Color],
        *,
        speed: float | tuple[float, float] = (5, 25),
        direction: float | tuple[float, float] = (0, 360),
        gravity: float = 0.0,
        life: float = 0.5,
    ) -> None:
        self._make("Burst.new", count, colors, dict(speed=speed, direction=direction, gravity=gravity, life=life))


class Particles(EngineObject):
    """The bursts that are in the air. They need no update on each tick, and never disturb `tick.rng`."""

    def __init__(self, seed: int = 0) -> None:
        self._make("Particles.new", seed)

    def emit(self, burst: Burst, at: Point, now: float) -> None:
        """Starts a burst at a point."""
        call("Particles.emit", self, burst, at, now)

    def is_over(self, now: float) -> bool:
        """Whether none are in the air."""
        return call("Particles.is_over", self, now)

    def render(self, now: float) -> Scene:
        """Their picture."""
        return call("Particles.render", self, now)
