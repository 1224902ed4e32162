import os
from collections.abc import Sequence
from typing import Literal, TypeAlias, final

__all__ = ["Frame", "Inline", "Show", "Widget", "open", "text"]

_Path: TypeAlias = str | os.PathLike[str]
_Theme: TypeAlias = Literal["dark", "light"]
_Graphics: TypeAlias = Literal["auto", "on", "off", "kitty", "sixel", "iterm"]
_Mode: TypeAlias = Literal["ascii", "half", "quadrant", "sextant", "octant", "braille"]
_Depth: TypeAlias = Literal["truecolor", "256", "16", "none"]
_Motion: TypeAlias = Literal["full", "reduced", "off"]
_Value: TypeAlias = str | float | bool

def open(
    source: _Path | bytes | bytearray | memoryview,
    *,
    name: _Path | None = None,
    clip: str | None = None,
    grid: str | None = None,
    margin: int | None = None,
    spacing: int | None = None,
    transparent: str | None = None,
    width: int | None = None,
    idle_limit: float | None = None,
    level: str | int | None = None,
    speed: float | None = None,
    reverse: bool = False,
    once: bool = False,
    looped: bool = False,
    scale: float | Literal["fit"] | None = None,
) -> Show:
    """Opens anything that the `flipcell` program plays, by its path or from its bytes.

    Args:
        name: For bytes, the path that they stand for. Messages use it, and the files that they name are beside it.
        clip: Uses only this clip, or these frames, as in "6-11".
        grid: Cuts a plain sheet into frames of this many pixels, as in "16x16".
        margin: Pixels around the grid.
        spacing: Pixels between the grid's frames.
        transparent: Makes an image's pixels of this colour transparent, as in "magenta".
        width: Wraps text art, or cuts an asciicast, at this many columns.
        idle_limit: Shortens an asciicast's pauses to this many seconds.
        level: Shows this level of an LDtk project, by its name or its number from 0.
        speed: Plays this many times as fast.
        reverse: Plays backwards.
        once: Plays one cycle and ends.
        looped: Plays for ever.
        scale: Scales by a factor, or to fit.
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
        mode: _Mode | None = None,
        graphics: _Graphics | None = None,
        dither: bool = False,
        color: _Depth | None = None,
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
        asks: bool,
        sound: bool,
        signals: bool,
        shared: bool,
        **display: object,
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
    def __new__(cls, show: Show, **display: object) -> Widget: ...
    def send(self, event: str) -> bool: ...
    def set(self, name: str, value: _Value) -> None: ...
    def lines(self, most_cols: int, is_terminal: bool, has_color: bool, has_unicode: bool) -> tuple[list[str], int]: ...
