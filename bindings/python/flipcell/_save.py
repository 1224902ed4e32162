import json
from typing import Any

from ._engine import EngineObject
from ._native import call


class Save(EngineObject):
    """What a game has saved: some data, and the version of its format. `Game.restore` is given one.

    The data is what JSON holds: numbers, text, `True`, `False`, `None`, lists, and dicts whose keys are text.
    Tuples come back as lists.
    """

    def __init__(self, version: int, data: object) -> None:
        self._make("Save.new", version, data)

    @property
    def version(self) -> int:
        """The version of its format. When you change that, look at this and read each as what it was."""
        return call("Save.version", self)

    def read(self, version: int) -> Any:
        """Its data, which must be of this version."""
        text: str = call("Save.read", self, version)
        return json.loads(text)
