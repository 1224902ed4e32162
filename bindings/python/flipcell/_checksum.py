"""Finds the numbers in a game's state, for a game that has no checksum of its own."""

from collections import deque
from collections.abc import Iterable, Set
from itertools import islice
from typing import Any

from ._collisions import Body, Mover
from ._geometry import Vec2

# A replay that diverges soon shows it in these, and a large world must not hold up a tick.
_MOST_VALUES = 2000
_MOST_LETTERS = 32


def numbers_in(game: object, beyond: type) -> list[float]:
    """The numbers in a game's fields and in what those hold, with one for each text. The class `beyond` has only settings."""
    classes = [kind for kind in reversed(type(game).__mro__) if kind not in beyond.__mro__]
    fields = {name: value for owner in [*classes, game] for name, value in vars(owner).items()}
    waiting = deque(value for name, value in fields.items() if not (name.startswith("_") or hasattr(beyond, name)))
    seen = {id(game)}
    numbers = []
    for _ in range(_MOST_VALUES):
        if not waiting:
            break
        value = waiting.popleft()
        if isinstance(value, int | float):
            if not isinstance(value, bool) and abs(value) < 2**63:
                numbers.append(float(value))
        elif isinstance(value, str):
            numbers.append(_number_for(value))
        elif id(value) not in seen:
            seen.add(id(value))
            waiting.extend(islice(_parts_of(value), max(0, _MOST_VALUES - len(waiting))))
    # The order of fields is no part of the state.
    return sorted(numbers)


def _number_for(words: str) -> float:
    """JavaScript's package gives the same number."""
    number = 0
    for letter in words[:_MOST_LETTERS]:
        number = (number * 31 + ord(letter)) % 2**24
    return float(number)


def _parts_of(value: object) -> Iterable[object]:
    if isinstance(value, Mover):
        return [value.feet, value.velocity]
    if isinstance(value, Body):
        return [value.center]
    if isinstance(value, dict):
        return value.values()
    if isinstance(value, list | tuple | deque | Vec2):
        return value
    if isinstance(value, set | frozenset):
        return _in_order(value)
    if callable(value) or type(value).__module__ == "builtins":
        return ()
    return (part for name, part in getattr(value, "__dict__", {}).items() if not name.startswith("_"))


def _in_order(members: Set[Any]) -> Iterable[object]:
    """A set's own order differs from run to run, and so would what the limit on values leaves out."""
    try:
        return sorted(members) if len(members) <= _MOST_VALUES else [len(members)]
    except TypeError:
        return [len(members)]
