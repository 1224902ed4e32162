import os
from collections.abc import Sequence
from typing import Literal, TypeAlias, final

__all__ = ["Frame", "Inline", "Show", "Widget", "open", "text"]

_Path: TypeAlias = str | os.PathLike[str]
_Theme: TypeAlias = Literal["dark", "light"]
_Graphics: TypeAlias = Literal["auto", "on", "off", "kitty", "sixel", "iterm"]
_Value: TypeAlias = str | float | bool

def open(
    source: _Path | bytes | bytearray | memoryview,
    *,
    grid: str | None = None,
    clip: str | None = None,
    name: _Path | None = None,
) -> Show:
    """Opens anything that the `flipcell` program plays, by its path or from its bytes.

    `grid` cuts a plain sheet into frames, as in "16x16", and `clip` picks one clip. For bytes, `name` is the path that
    they stand for: messages use it, and the files that they name are looked for beside it.
    """

def text(words: str, *, font: Literal["standard", "block", "pixel"] | None = None, color: str | None = None) -> Show:
    """Makes a show of text, which may have colours. Give it an effect, and it is a banner."""

@final
class Frame:
    """One moment of a show. `str` gives its plain text, with a line feed after each row. Rich prints it in colour."""

    @property
    def cols(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def ansi(self) -> str:
        """Its text with its colours, for a terminal."""

    def __rich__(self) -> object: ...

@final
class Show:
    """An animation on a stage, which is what a file opens as. It never changes, and can play in many places at once."""

    @property
    def events(self) -> list[str]:
        """The events that its characters know."""

    @property
    def vars(self) -> dict[str, _Value]:
        """Its variables, with the values that they start from."""

    @property
    def duration(self) -> float:
        """The seconds of one pass."""

    def frame(self, seconds: float = 0.0, *, theme: _Theme = "dark") -> Frame:
        """Draws the moment at so many seconds, as `flipcell export --at` does."""

    def with_effect(
        self,
        name: str,
        *,
        duration: float | None = None,
        role: Literal["in", "out", "loop"] | None = None,
        direction: Literal["right", "left", "down", "up"] | None = None,
        colors: Sequence[str] | None = None,
        seed: int = 0,
    ) -> Show:
        """The same show with an effect on all of it. `flipcell fx --list` names them."""

    def with_vars(self, **values: _Value) -> Show:
        """The same show with other values for its variables."""

    def export(
        self,
        path: _Path,
        *,
        at: float | None = None,
        start: float | None = None,
        end: float | None = None,
        fps: float | None = None,
        scale: float | Literal["fit"] | None = None,
        size: tuple[int, int] | None = None,
        cell: tuple[int, int] | None = None,
        background: str | None = None,
        mode: Literal["ascii", "half", "quadrant", "sextant", "octant", "braille"] | None = None,
        graphics: _Graphics | None = None,
        color: Literal["truecolor", "256", "16", "none"] | None = None,
        looped: bool = False,
        root: _Path | None = None,
        force: bool = False,
    ) -> None:
        """Writes the kind of file that the path's ending names, as `flipcell export` does with the same options.

        Times are in seconds, and `start` and `end` are its `--from` and `--to`.
        """

@final
class Inline:
    def __new__(
        cls,
        show: Show,
        *,
        stderr: bool,
        theme: _Theme | None,
        graphics: _Graphics | None,
        rows: int | None,
        asks: bool,
        sound: bool,
        signals: bool,
        shared: bool,
    ) -> Inline: ...
    def send(self, event: str) -> bool: ...
    def set(self, name: str, value: _Value) -> None: ...
    def set_message(self, message: object) -> None: ...
    def set_footer(self, lines: object) -> None: ...
    def skip(self) -> None: ...
    def wait(self) -> None: ...
    def write(self, bytes: bytes) -> None: ...
    def log(self, lines: bytes) -> None: ...
    def lend(self) -> None: ...
    def take_back(self) -> None: ...
    def stop(self, keeps_picture: bool) -> None: ...

@final
class Widget:
    def __new__(cls, show: Show, theme: _Theme | None, rows: int | None) -> Widget: ...
    def send(self, event: str) -> bool: ...
    def set(self, name: str, value: _Value) -> None: ...
    def lines(self, most_cols: int, is_terminal: bool, has_color: bool) -> tuple[list[str], int]: ...
