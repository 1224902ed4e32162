"""The names that options take, for type checkers."""

import os
from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | bytes | bytearray | memoryview
Theme: TypeAlias = Literal["dark", "light"]
Graphics: TypeAlias = Literal["auto", "on", "off", "kitty", "sixel", "iterm"]
Mode: TypeAlias = Literal["ascii", "half", "quadrant", "sextant", "octant", "braille"]
Depth: TypeAlias = Literal["truecolor", "256", "16", "none"]
Motion: TypeAlias = Literal["full", "reduced", "off"]
Scale: TypeAlias = float | Literal["fit"]
Value: TypeAlias = str | float | bool
Border: TypeAlias = Literal["round", "square", "double", "bubble"]
Facing: TypeAlias = Literal["left", "right"]
Anchor: TypeAlias = Literal[
    "top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right"
]


class EffectOptions(TypedDict, total=False):
    duration: float | None
    role: Literal["in", "out", "loop"] | None
    direction: Literal["right", "left", "down", "up"] | None
    colors: Sequence[str] | None
    seed: int
    strength: float | None
    keep_colors: bool


class ExportOptions(TypedDict, total=False):
    at: float | None
    start: float | None
    end: float | None
    fps: float | None
    scale: Scale | None
    size: tuple[int, int] | None
    cell: tuple[int, int] | None
    background: str | None
    mode: Mode | None
    graphics: Graphics | None
    dither: bool
    color: Depth | None
    looped: bool
    root: Path | None
    force: bool


class ScreenOptions(TypedDict, total=False):
    theme: Theme | None
    graphics: Graphics | None
    mode: Mode | None
    color: Depth | None
    dither: bool
    mute: bool
