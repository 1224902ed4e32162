from collections.abc import Iterable
from typing import Generic, TypeVar

from ._color import Color
from ._engine import EngineObject
from ._game import Input
from ._native import call
from ._scene import Scene

T = TypeVar("T")


class Menu(EngineObject, Generic[T]):
    """A list to choose from, in a box in the middle of the view. It takes the arrows, Enter, Space and clicks.

        if self.menu.update(tick.input) == "Quit":
            tick.quit()

    Args:
        title: It may have several lines.
        items: Anything that prints.
        colors: Those of its words, of its heading and selection, and of its background.
    """

    def __init__(self, title: str, items: Iterable[T], *, colors: tuple[Color, Color, Color] | None = None) -> None:
        if isinstance(items, str):
            raise TypeError(f"Menu: items must be a list, as in [{items!r}]")
        self._items = list(items)
        self._make("Menu.new", title, [str(item) for item in self._items], {"colors": colors})

    @property
    def selected(self) -> T | None:
        """The item that Enter would choose."""
        return self._item(call("Menu.selected", self))

    @property
    def is_cancelled(self) -> bool:
        """Whether Esc was pressed in the last `update`."""
        return call("Menu.is_cancelled", self)

    def update(self, input: Input) -> T | None:
        """Takes one tick's input, and gives the item that was chosen, if one was."""
        return self._item(call("Menu.update", self, input))

    def render(self) -> Scene:
        """Its picture."""
        return call("Menu.render", self)

    def _item(self, index: int | None) -> T | None:
        return None if index is None else self._items[index]


class TextField(EngineObject):
    """A line of so many columns to type in, in a box in the middle of the view. Its colours are like a `Menu`'s.

    It keeps what was typed, so make a new one for each question.
    """

    def __init__(
        self, title: str, cols: int, *, text: str = "", colors: tuple[Color, Color, Color] | None = None
    ) -> None:
        self._make("TextField.new", title, cols, {"text": text, "colors": colors})

    @property
    def text(self) -> str:
        """What has been typed."""
        return call("TextField.text", self)

    @property
    def is_cancelled(self) -> bool:
        """Whether Esc was pressed in the last `update`."""
        return call("TextField.is_cancelled", self)

    def update(self, input: Input) -> str | None:
        """Takes one tick's input, and gives the text if Enter was pressed."""
        return call("TextField.update", self, input)

    def render(self) -> Scene:
        """Its picture."""
        return call("TextField.render", self)
