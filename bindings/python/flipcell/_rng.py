from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import TypeVar

from ._engine import EngineObject
from ._hints import RNG_HINTS, add_hints
from ._native import call

T = TypeVar("T")


class Rng(EngineObject):
    """Random numbers. One seed gives the same numbers on every machine and in every language.

    A game should use `tick.rng`, so that its replays repeat it.
    """

    def __init__(self, seed: builtins.int = 0) -> None:
        self._make("Rng.new", seed)

    def float(self, low: builtins.float = 0.0, high: builtins.float = 1.0) -> builtins.float:
        """A number from `low` up to `high`, which is left out."""
        return call("Rng.float", self, low, high)

    def int(self, low: builtins.int, high: builtins.int) -> builtins.int:
        """A whole number from `low` up to `high`, which is left out, as in `range`."""
        return call("Rng.int", self, low, high)

    def chance(self, probability: builtins.float) -> bool:
        """True with this probability, from 0 to 1."""
        return call("Rng.chance", self, probability)

    def pick(self, items: Sequence[T]) -> T:
        """One of the items."""
        index: builtins.int = call("Rng.pick", self, len(items))
        return items[index]

    def shuffle(self, items: list[T]) -> None:
        """Puts a list in a random order."""
        order: tuple[builtins.int, ...] = call("Rng.shuffle", self, len(items))
        items[:] = [items[index] for index in order]


add_hints(Rng, RNG_HINTS)
