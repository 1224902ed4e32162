from ._engine import EngineObject
from ._native import call


class Cooldown(EngineObject):
    """Something that must recharge after each use, such as a gun. It may first be active for a while, as a shield is."""

    def __init__(self, recharge: float, *, active_for: float = 0.0) -> None:
        self._make("Cooldown.new", recharge, {"active_for": active_for})

    def trigger(self, now: float) -> bool:
        """Uses it if it is ready, and says whether it was."""
        return call("Cooldown.trigger", self, now)

    def is_active(self, now: float) -> bool:
        """Whether a use is still lasting."""
        return call("Cooldown.is_active", self, now)

    def ready_in(self, now: float) -> float:
        """The seconds until it can be used again."""
        return call("Cooldown.ready_in", self, now)
