from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._checksum import numbers_in
from ._color import Color
from ._engine import EngineObject
from ._error import Error
from ._geometry import Size, Vec2
from ._native import call
from ._rng import Rng
from ._scene import Picture
from ._types import Graphics, Mode, Scale, Theme

if TYPE_CHECKING:
    from ._save import Save
    from ._sound import Sound


class Game(ABC):
    """Some state and two methods: `tick` changes the state, and `render` draws it. Give one to `run`, or to a `Session`.

        class Walker(Game):
            x = 0.0

            def tick(self, tick):
                self.x += 20 * tick.input.axis("left", "right") * tick.dt

            def render(self, view):
                return rect(2, 2).at(self.x, 0).fill("gold")

    All else is optional.
    """

    stage: Stage | None = None
    """Where it is drawn. By default that is the whole window."""
    least_size: tuple[int, int] | None = None
    """The fewest columns and rows that it can be played in. In a smaller window it pauses."""
    actions: Sequence[Action] = ()
    """Its names for keys."""
    wants_mouse: bool = False
    """Whether it uses the mouse, which then cannot select text. A `Menu` takes clicks without this."""
    wants_capitals: bool = False
    """Whether "Q" is another key than "q". By default it is not, so that Caps Lock cannot stop the game."""
    save_name: str | None = None
    """The name of the folder that its save is kept in, in the user's data folder. `Tick.save` needs one."""

    @abstractmethod
    def tick(self, tick: Tick) -> None:
        """Takes one step. It is called 60 times for each second, even when drawing falls behind."""

    @abstractmethod
    def render(self, view: View) -> Picture:
        """Returns the picture of its state, and changes nothing."""

    def restore(self, save: Save) -> None:  # noqa: B027
        """Takes back what an earlier run has saved. It is called before the first tick, if there is a save."""

    def checksum(self) -> Sequence[float]:
        """Numbers that sum up its state, by which a replay notices that it has diverged. By default, those in its fields."""
        return numbers_in(self, beyond=Game)


class Stage(EngineObject):
    """Where a game is drawn. One with a size is centred in the window, and shrinks if it must.

    `Stage(60, 20)` is 60 units wide and 40 tall. `Stage()` is the whole window. The options are those of `Show`.
    """

    def __init__(
        self,
        cols: int | None = None,
        rows: int | None = None,
        *,
        background: Color | None = None,
        mode: Mode | None = None,
        ink: str | None = None,
        scale: Scale | None = None,
        graphics: Graphics | None = None,
    ) -> None:
        self._make(
            "Stage.new", cols, rows, dict(background=background, mode=mode, ink=ink, scale=scale, graphics=graphics)
        )


class Action(EngineObject):
    """A name for one or more keys, to list in `Game.actions`.

    Where the terminal reports key releases, an action is held exactly while one of its keys is down. Elsewhere a held
    key is a press, a pause and then repeats, so each kind of action makes its own guess. Two options help there:

    Args:
        ended_by: The actions whose keys end this one.
        carry: The seconds that it stays held once another key has stopped its repeats. The default is 1.1.
    """

    @staticmethod
    def hold(name: str, keys: Sequence[str], *, ended_by: Sequence[str] = (), carry: float | None = None) -> Action:
        """Without releases, it is held until the repeats stop, and a tap lasts 0.7 s. It suits charging and scrolling."""
        return call("Action.hold", name, keys, {"ended_by": ended_by, "carry": carry})

    @staticmethod
    def impulse(
        name: str, keys: Sequence[str], length: float, *, ended_by: Sequence[str] = (), carry: float | None = None
    ) -> Action:
        """Without releases, it is held for `length` seconds after each press or repeat. It suits nudges and thrust."""
        return call("Action.impulse", name, keys, length, {"ended_by": ended_by, "carry": carry})

    @staticmethod
    def latch(name: str, keys: Sequence[str], *, ended_by: Sequence[str] = (), carry: float | None = None) -> Action:
        """Without releases, it stays held until an action that ends it. It suits steering."""
        return call("Action.latch", name, keys, {"ended_by": ended_by, "carry": carry})


class Input(EngineObject):
    """The keys and the mouse, in one tick.

    A name is that of one of the game's actions, or of a key: a character, "space", "enter", "esc", "tab", "backspace",
    "up", "down", "left", "right", "f1", "ctrl-a", "mouse-left", "wheel-up" and so on.
    """

    def pressed(self, name: str) -> bool:
        """Whether it went down in this tick. Without releases, a repeat counts too."""
        return call("Input.pressed", self, name)

    def held(self, name: str) -> bool:
        """Whether it is down."""
        return call("Input.held", self, name)

    def released(self, name: str) -> bool:
        """Whether it came up in this tick."""
        return call("Input.released", self, name)

    def axis(self, negative: str, positive: str) -> float:
        """-1 while only the first is held, 1 while only the second is, and otherwise 0."""
        return call("Input.axis", self, negative, positive)

    @property
    def keys(self) -> tuple[str, ...]:
        """Every press and repeat of this tick, in order. Turn-based games want these."""
        return call("Input.keys", self)

    @property
    def typed(self) -> str:
        """The text that was typed in this tick, with its capitals."""
        return call("Input.typed", self)

    @property
    def mouse(self) -> Vec2 | None:
        """Where the mouse is on the stage, in units, once it has moved. The game must set `wants_mouse`."""
        return call("Input.mouse", self)

    @property
    def lost_focus(self) -> bool:
        """Whether the window lost the keyboard in this tick, which is a good time to pause."""
        return call("Input.lost_focus", self)

    @property
    def has_releases(self) -> bool:
        """Whether the terminal reports key releases. It turns true at the first one."""
        return call("Input.has_releases", self)


@dataclass(frozen=True)
class Tick:
    """What one step of a game may know and do."""

    input: Input
    """The keys and the mouse."""
    time: float
    """The seconds since the game began."""
    size: Size
    """The window's size."""
    rng: Rng
    """Random numbers, which a replay repeats."""
    _can_save: bool
    dt: float = 1 / 60
    """The length of a tick in seconds, to multiply speeds by."""

    def quit(self) -> None:
        """Ends the game after this tick."""
        call("Tick.quit", self.input)

    def play(self, sound: Sound | str) -> None:
        """Plays a sound, or a preset such as "coin"."""
        call("Tick.play", self.input, sound)

    def stop(self, name: str) -> None:
        """Stops every sound of this name."""
        call("Tick.stop", self.input, name)

    def hush(self) -> None:
        """Stops every sound."""
        call("Tick.hush", self.input)

    def toggle_mute(self) -> None:
        """Turns all sound off, or on again."""
        call("Tick.toggle_mute", self.input)

    def save(self, version: int, data: object) -> None:
        """Saves data in place of the last, with the version of its format. The next run's `Game.restore` is given it."""
        if not self._can_save:
            raise Error('this game has nowhere to save; name a folder in its class, as in: save_name = "my-game"')
        call("Tick.save", self.input, version, data)


@dataclass(frozen=True)
class View:
    """What drawing a game may know."""

    time: float
    """The seconds since the game began, which may lie between two ticks."""
    size: Size
    """The window's size."""
    theme: Theme
    """Whether the terminal is "dark" or "light"."""
    fps: float
    """How many frames were drawn in the last second."""
    save_status: Literal["nothing", "saving", "saved", "failed"]
    """How the latest save is getting on."""
    is_muted: bool
    """Whether sound has been turned off."""
