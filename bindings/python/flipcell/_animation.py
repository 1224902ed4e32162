from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from ._color import Color
from ._engine import EngineObject
from ._geometry import Point, Vec2
from ._hints import ANIMATION_HINTS, add_hints
from ._native import call
from ._scene import Picture, Scene, listed
from ._types import EffectOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T", covariant=True)
U = TypeVar("U")
V = TypeVar("V")


class Animation(EngineObject, Generic[T]):
    """A duration, and a function from time to a value. It never changes, so each method gives a new one.

    When its values are pictures, a `Show` plays and exports it. After its duration it holds its last value.

        spin = Animation(2.0, lambda time: star(5, 9, 4).rotate(36 * time).at(10, 10).fill("gold"))

    The function may be asked about any time, in any order, and more than once. So it should keep no state.
    """

    # The engine's value, which has no hold on the user's functions. `_held` has, if there are any.
    _bare: object
    _held: _Holder | None = None

    def __init__(self, duration: float, value_at: Callable[[float], T]) -> None:
        vars(self).update(vars(_derive("Animation.new", duration, value_at)))

    @staticmethod
    def frames(first: int, last: int, duration: float, frame: Callable[[int], U]) -> Animation[U]:
        """The frames that are numbered from `first` to `last`, both included, sharing the duration equally."""
        return _derive("Animation.frames", first, last, duration, frame)

    @staticmethod
    def sequence(parts: Iterable[Animation[U]]) -> Animation[U]:
        """One after another. The durations add up."""
        return _derive("Animation.sequence", listed(parts))

    @staticmethod
    def parallel(parts: Iterable[Animation[Picture] | Scene]) -> Animation[Scene]:
        """Pictures at the same time, later ones on top. It lasts as long as the longest."""
        return _derive("Animation.parallel", listed(parts))

    @staticmethod
    def var(name: str) -> Animation[Any]:
        """The value of a variable, which `Show.with_var` declares and `Inline.set` changes."""
        return call("Animation.var", name)

    @property
    def duration(self) -> float:
        """The seconds of one pass."""
        return call("Animation.duration", self._bare)

    @property
    def is_endless(self) -> bool:
        """Whether it goes on after its duration."""
        return call("Animation.is_endless", self._bare)

    def at(self, time: float) -> T:
        """Its value at a time."""
        return call("Animation.at", self._bare, time)

    def map(self, change: Callable[[T], U]) -> Animation[U]:
        """Passes each value through a function, as to make a picture of a number."""
        return _derive("Animation.map", self, change)

    def zip(self, other: Animation[U], combine: Callable[[T, U], V]) -> Animation[V]:
        """Runs two at once, and combines their values. It lasts as long as the longer."""
        return _derive("Animation.zip", self, other, combine)

    def then(self, other: Animation[U]) -> Animation[T | U]:
        """Plays one pass of this, and then the other."""
        return _derive("Animation.sequence", [self, other])

    def ease(self, ease: str) -> Animation[T]:
        """Changes its pace by a curve, such as "in-quad", "out-bounce", "in-out-sine" or "spring"."""
        return _derive("Animation.ease", self, ease)

    def delay(self, seconds: float) -> Animation[T]:
        """Holds its first value for a while before it starts."""
        return _derive("Animation.delay", self, seconds)

    def lasting(self, duration: float) -> Animation[T]:
        """Ends at this time: it is cut short there, or holds or loops until then."""
        return _derive("Animation.lasting", self, duration)

    def stretch(self, duration: float) -> Animation[T]:
        """Speeds it up or slows it down, so that one pass takes this long."""
        return _derive("Animation.stretch", self, duration)

    def speed(self, factor: float) -> Animation[T]:
        """Plays it so many times as fast."""
        return _derive("Animation.speed", self, factor)

    def reverse(self) -> Animation[T]:
        """Plays it backwards."""
        return _derive("Animation.reverse", self)

    def ping_pong(self) -> Animation[T]:
        """Plays it there and back, in twice the time."""
        return _derive("Animation.ping_pong", self)

    def repeat(self, times: int) -> Animation[T]:
        """Plays it so many times."""
        return _derive("Animation.repeat", self, times)

    def looped(self) -> Animation[T]:
        """Repeats it for ever."""
        return _derive("Animation.looped", self)

    def marker(self, time: float, name: str) -> Animation[T]:
        """Marks a moment, for `Show.with_sound`."""
        return _derive("Animation.marker", self, time, name)

    def effect(self: Animation[Picture], name: str, **options: Unpack[EffectOptions]) -> Animation[Scene]:
        """Puts an effect on its pictures, such as "burn". The options are those of `Show.with_effect`."""
        return _derive("Animation.effect", self, name, options)

    def __deepcopy__(self, memo: dict[int, object]) -> Animation[T]:
        return self

    @property
    def _engine_value(self) -> object:
        # Whatever else takes it may outlast it, and so must keep its functions alive.
        return self._bare if self._held is None else call("Animation.keeping", self._bare, self._held)._bare

    @_engine_value.setter
    def _engine_value(self, value: object) -> None:
        self._bare = value


add_hints(Animation, ANIMATION_HINTS)


class _Holder:
    """Holds functions, and other holders. The engine leaves it in Python, and it can be referred to weakly."""

    def __init__(self) -> None:
        self.values: list[Any] = []


def _derive(name: str, *arguments: object) -> Animation[Any]:
    """Makes an animation that holds its functions itself, and lets the engine reach them only weakly.

    The collector cannot see into the engine. So an enemy whose animation's function refers to it would never be freed.
    """
    holder = _Holder()
    made: Animation[Any] = call(name, *[_weaken(argument, holder) for argument in arguments])
    if holder.values:
        made._held = holder
    return made


def _weaken(value: object, holder: _Holder) -> object:
    if isinstance(value, list):
        return [_weaken(item, holder) for item in value]
    if isinstance(value, Animation):
        if value._held is not None:
            holder.values.append(value._held)
        return value._bare
    if not callable(value):
        return value
    index = len(holder.values)
    holder.values.append(value)
    reference: _Holder = weakref.proxy(holder)
    return lambda *given: reference.values[index](*given)


@overload
def tween(start: float, end: float, duration: float) -> Animation[float]: ...
@overload
def tween(start: Point, end: Point, duration: float) -> Animation[Vec2]: ...
@overload
def tween(start: Color, end: Color, duration: float) -> Animation[str]: ...
def tween(start: object, end: object, duration: float) -> Animation[object]:
    """Goes from one number, point or colour to another at an even speed.

    fall = tween((8, 4), (70, 40), 2.0).ease("out-bounce").map(lambda place: circle(4).at(place).fill("gold"))
    """
    return call("tween", start, end, duration)


@overload
def keyframes(keys: Iterable[tuple[float, float] | tuple[float, float, str]]) -> Animation[float]: ...
@overload
def keyframes(keys: Iterable[tuple[float, Point] | tuple[float, Point, str]]) -> Animation[Vec2]: ...
@overload
def keyframes(keys: Iterable[tuple[float, Color] | tuple[float, Color, str]]) -> Animation[str]: ...
def keyframes(keys: Iterable[object]) -> Animation[object]:
    """Numbers, points or colours at given times. A key is a time, a value, and perhaps the ease that leads to it.

    height = keyframes([(0, 40), (0.5, 10, "out-quad"), (1, 40, "in-quad")])
    """
    return call("keyframes", listed(keys))
