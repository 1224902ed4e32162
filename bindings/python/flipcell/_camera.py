from ._engine import EngineObject
from ._geometry import Bounds, Point, Vec2, bounds_from
from ._native import call
from ._scene import Picture, Scene
from ._sprite import Sprite


class Camera(EngineObject):
    """Which part of a world is in view. Move it in `tick`, and pass the world through `view` in `render`.

    Args:
        size: The view's width and height in units, which are usually the stage's.
        bounds: The part of the world that it keeps within, such as a map's.
    """

    def __init__(self, size: Point, *, bounds: Bounds | None = None) -> None:
        self._make("Camera.new", size, {"bounds": bounds})

    @property
    def visible(self) -> Bounds:
        """The part of the world that is in view."""
        return bounds_from("Camera.visible", self)

    def follow(self, target: Point, share: float = 1.0) -> None:
        """Moves its top left corner a share of the way to a point: 1 jumps there, and 0.1 on each tick trails it."""
        call("Camera.follow", self, target, share)

    def center_on(self, target: Point, share: float = 1.0) -> None:
        """Moves its middle a share of the way to a point."""
        call("Camera.center_on", self, target, share)

    def shake(self, strength: float, now: float) -> None:
        """Shakes it by up to so many units, dying away in 0.3 s."""
        call("Camera.shake", self, strength, now)

    def to_world(self, point: Point) -> Vec2:
        """The point of the world that is at a point of the stage, such as the mouse."""
        return call("Camera.to_world", self, point)

    def view(self, scene: Picture, now: float) -> Scene:
        """A picture of the world, as the camera sees it."""
        return call("Camera.view", self, scene, now)

    def parallax(self, scene: Picture, depth: float, now: float) -> Scene:
        """A picture that moves `depth` times as far as the world: less than 1 for what is far away."""
        return call("Camera.parallax", self, scene, depth, now)

    def backdrop(self, sprite: Sprite, y: float, depth: float, now: float) -> Scene:
        """A sprite that repeats sideways without end, with its top at `y`, and moves `depth` times as far as the world."""
        return call("Camera.backdrop", self, sprite, y, depth, now)
