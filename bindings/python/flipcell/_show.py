from __future__ import annotations

from . import _native
from ._engine import EngineObject, export, named_options, open_file
from ._native import call
from ._streams import keep_output

# `typing` alone would take longer to import than all that a mascot needs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    from typing_extensions import Unpack

    from ._animation import Animation
    from ._characters import Character, Clip, Sheet
    from ._color import Color
    from ._scene import Picture, Scene
    from ._sound import Sound
    from ._types import EffectOptions, ExportOptions, Graphics, Mode, Path, Scale, ScreenOptions, Source, Theme, Value

    Showable: TypeAlias = "Show | Animation[Picture] | Scene | Clip[Picture] | Sheet | Character"


class Frame:
    """One moment of a show or a game. `str` gives its plain text, with a line feed after each row.

    Rich prints it in colour. For a picture of that moment, export the show or the replay as a PNG, with `at`.
    """

    __module__ = "flipcell"

    cols: int
    rows: int
    ansi: str
    """Its text with its colours, for a terminal."""

    def __init__(self, parts: tuple[int, int, str, str]) -> None:
        self.cols, self.rows, self._text, self.ansi = parts

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<flipcell.Frame of {self.cols}x{self.rows}\n{self._text}>"

    def __rich__(self) -> object:
        from .rich import _picture

        return _picture(self.ansi.splitlines())


class Show(EngineObject):
    """An animation on a stage, ready to play or export. It is also what a file opens as.

    It never changes, and can play in many places at once.

        show = Show(tween(0, 60, 2.0).map(lambda x: circle(4).at(x, 10).fill("gold")), size=(60, 10))
        show.play()

    Args:
        animation: An animation of pictures, a still picture, a clip, a sheet, a character or another show.
        size: The stage's columns and rows. By default an animation has the whole window, or 80x24 in an export.
        background: By default the terminal's own shows.
        mode: How pixels are drawn in characters. The default is "half", in which a cell has two.
        ink: The character that the mode "ascii" draws with. The default is "#".
        scale: A factor, or "fit" to fill the window. By default it only shrinks, in a window that is too small.
        graphics: With "on", it is drawn in real pixels where the terminal has them.
    """

    __module__ = "flipcell"
    # Whether drawing it may call functions of the user's.
    _calls_python = False

    def __init__(
        self,
        animation: Showable,
        *,
        size: tuple[int, int] | None = None,
        background: Color | None = None,
        mode: Mode | None = None,
        ink: str | None = None,
        scale: Scale | None = None,
        graphics: Graphics | None = None,
    ) -> None:
        stage = dict(size=size, background=background, mode=mode, ink=ink, scale=scale, graphics=graphics)
        self._make("Show.new", animation, stage)
        self._calls_python = getattr(animation, "_calls_python", True)

    @property
    def events(self) -> list[str]:
        """The events that its characters know."""
        return list(call("Show.events", self))

    @property
    def vars(self) -> dict[str, Value]:
        """Its variables, with the values that they start from."""
        pairs: tuple[tuple[str, Value], ...] = call("Show.vars", self)
        return dict(pairs)

    @property
    def duration(self) -> float:
        """The seconds of one pass."""
        return call("Show.duration", self)

    @property
    def animation(self) -> Animation[Scene]:
        """Its pictures in time, to put in an animation or a game of your own."""
        return call("Show.animation", self)

    def frame(self, seconds: float = 0.0, *, theme: Theme = "dark") -> Frame:
        """Draws the moment at so many seconds, as `flipcell export --at` does."""
        return Frame(_native.call_without_gil("Show.frame", self, seconds, {"theme": theme}))

    def play(self, **options: Unpack[ScreenOptions]) -> None:
        """Plays it on the whole screen, until it ends or `q` is pressed. Space pauses, and the arrows seek.

        Where there can be no motion, as on a pipe, it prints one frame.

        Args:
            theme: "dark" or "light". By default the terminal is asked.
            graphics: "auto", "on" or "off": whether it is drawn in real pixels.
            mode: The characters that draw pixels, such as "braille". Giving one turns real pixels off.
            color: "truecolor", "256", "16" or "none". By default that is detected.
            dither: Mixes the colours that a terminal of 16 or 256 lacks.
            mute: Makes no sound.
        """
        with keep_output():
            _native.play(self, dict(options))

    def with_effect(self, name: str, **options: Unpack[EffectOptions]) -> Show:
        """The same show with an effect on all of it. `flipcell fx --list` names them.

        Args:
            duration: The seconds of one pass.
            role: Whether it brings the picture "in", takes it "out", or is a "loop" on it.
            direction: "right", "left", "down" or "up".
            colors: The colours that it passes through.
            seed: The random seed. Change it for a different pattern. The default is 0.
            strength: How far it moves cells and how much it tints them, from 0 to 10. The default is 1.
            keep_colors: Leaves the picture's own colours as they are.
        """
        return self._changed("Show.with_effect", name, options)

    def with_var(self, name: str, value: Value) -> Show:
        """The same show with one more variable, which `Animation.var` reads and `Inline.set` changes."""
        return self._changed("Show.with_var", name, value)

    def with_vars(self, **values: Value) -> Show:
        """The same show with other values for its variables."""
        return self._changed("Show.with_vars", {name: as_variable(value) for name, value in values.items()})

    def with_sound(self, marker: str, sound: Sound | str) -> Show:
        """The same show, playing a sound at each marker of this name."""
        return self._changed("Show.with_sound", marker, sound)

    def export(self, path: Path, **options: Unpack[ExportOptions]) -> None:
        """Writes the kind of file that the path's ending names, such as .gif, .png, .svg, .webp, .mp4 or .txt.

        Args:
            at: Takes a still of this moment.
            start: Starts at this time.
            end: Ends at this time.
            fps: Frames a second. By default it keeps its own frames, or takes 30.
            scale: Scales by a factor, or to "fit".
            size: Fits it to so many columns and rows.
            cell: A cell's width and height in pixels. The default is (8, 16).
            background: "dark", "light", "transparent" or a colour.
            mode: The characters that draw pixels, such as "braille". Giving one turns real pixels off.
            graphics: With "on", draws in real pixels.
            color: Reduces the colours to "256", "16" or "none".
            dither: Mixes the colours that those lack.
            looped: Loops for ever, whatever the show does.
            root: Lets a scene file take text from under this folder.
            force: Lets it overwrite one of its own inputs.
        """
        export("Show.export", (self,), path, options)

    def _changed(self, function: str, *arguments: object) -> Show:
        show: Show = call(function, self, *arguments)
        show._calls_python = self._calls_python
        return show


def open(
    source: Source,
    *,
    name: Path | None = None,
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
    scale: Scale | None = None,
) -> Show:
    """Opens a scene file, an image, a sprite sheet, text art, a recording or a map, by its path or from its bytes.

    It also opens a built-in pet: "pet:cat", "pet:frog", "pet:ghost", "pet:mimic" or "pet:robot".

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
    reading = dict(grid=grid, margin=margin, spacing=spacing, transparent=transparent, width=width, level=level)
    playing = dict(clip=clip, speed=speed, reverse=reverse, once=once, looped=looped, scale=scale)
    show: Show = open_file("open", source, named_options({**reading, **playing, "idle_limit": idle_limit}), name)
    return show


def show_of(source: Showable | Source) -> Show:
    """A show, or whatever opens as one."""
    if isinstance(source, Show):
        return source
    return Show(source) if isinstance(source, EngineObject) else open(source)


def as_variable(value: object) -> Value:
    """A variable takes anything, as its text."""
    return value if isinstance(value, bool | int | float) else str(value)
