from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _native
from ._engine import EngineObject, export, open_file
from ._game import Game, Input, Tick, View
from ._geometry import Size
from ._native import call
from ._recording_file import RecordingFile
from ._rng import Rng
from ._save import Save
from ._show import Frame
from ._streams import keep_output
from ._types import ExportOptions, Path, ScreenOptions, Source, Theme

if TYPE_CHECKING:
    from typing_extensions import Unpack

G = TypeVar("G", bound=Game)


def run(
    game: G,
    *,
    seed: int | None = None,
    record: Path | None = None,
    replay: Replay | None = None,
    **options: Unpack[ScreenOptions],
) -> G:
    """Runs a game on the whole screen until it quits, and gives it back.

    The terminal is always restored. An exception in the game then comes out of here, and so does Ctrl-C, as a
    `KeyboardInterrupt`. What is printed meanwhile is shown afterwards.

    Args:
        seed: The seed of `tick.rng`. By default each run has another.
        record: Writes a replay to this file, as the game is played.
        replay: Shows this replay, in place of taking keys.
        theme: Draws for "dark" or "light", whatever the terminal is.
        graphics: Whether it is drawn in real pixels.
        mode: The characters that draw pixels, such as "braille". Giving one turns real pixels off.
        color: Draws with this many colours, whatever the terminal has.
        dither: Mixes the colours that a terminal of 16 or 256 lacks.
        mute: Makes no sound.
    """
    seed = _native.random_seed() if seed is None else seed
    recording = None if record is None or replay is not None else RecordingFile(record)
    with keep_output(), recording or nullcontext():
        if replay is not None:
            session: object = call("Session.replay", _functions_of(game, replay.seed), replay)
        else:
            functions = _functions_of(game, seed, recording)
            session = call("Session.new", functions, {"save_name": _save_name_of(game)})
        if recording is not None:
            call("Session.record", session, type(game).__name__, seed, recording.write)
        _native.run(session, dict(options))
    return game


class Session(EngineObject, Generic[G]):
    """Runs a game with no terminal, for tests and films. Give it keys and time, and look at the game or its picture.

        session = Session(Walker(), size=(8, 1))
        session.hold("d", 1.0)
        assert str(session.frame()) == "    █\\n"

    Args:
        size: The window's columns and rows.
        seed: The seed of `tick.rng`.
        save: What the game restores before it starts. A session never touches the game's own file.
        replay: Takes its input, its seed and its window from this replay.
        theme: The theme that it is drawn for.
    """

    game: G
    """The game."""

    def __init__(
        self,
        game: G,
        *,
        size: tuple[int, int] = (80, 24),
        seed: int = 0,
        save: Save | None = None,
        replay: Replay | None = None,
        theme: Theme = "dark",
    ) -> None:
        self.game = game
        if replay is not None:
            self._make("Session.replay", _functions_of(game, replay.seed), replay)
        else:
            self._make("Session.new", _functions_of(game, seed), dict(size=size, save=save, theme=theme))
            call("Session.record", self, type(game).__name__, seed)

    @property
    def time(self) -> float:
        """The seconds since it began."""
        return call("Session.time", self)

    @property
    def is_over(self) -> bool:
        """Whether the game has quit, or the replay has ended."""
        return call("Session.is_over", self)

    @property
    def saved(self) -> Save | None:
        """What the game has last saved."""
        return call("Session.saved", self)

    def step(self) -> None:
        """Runs one tick."""
        call("Session.step", self)

    def run_for(self, seconds: float) -> None:
        """Runs every tick of so many seconds, at once."""
        call("Session.run_for", self, seconds)

    def run_to_end(self) -> None:
        """Runs the rest of a replay, and raises `Error` if it diverges."""
        call("Session.run_to_end", self)

    def hold(self, key: str, seconds: float) -> None:
        """Holds a key down while so many seconds run. The next tick hears of its release."""
        call("Session.hold", self, key, seconds)

    def tap(self, key: str) -> None:
        """Strikes a key, which the next tick hears of."""
        call("Session.tap", self, key)

    def press(self, key: str) -> None:
        """Puts a key down until its `release`."""
        call("Session.press", self, key)

    def release(self, key: str) -> None:
        """Lets a key up."""
        call("Session.release", self, key)

    def type_text(self, text: str) -> None:
        """Types text, with its capitals. A newline is Enter."""
        call("Session.type_text", self, text)

    def move_mouse(self, col: int, row: int) -> None:
        """Moves the mouse to a cell of the window."""
        call("Session.move_mouse", self, col, row)

    def click(self, col: int, row: int) -> None:
        """Clicks the left button on a cell of the window."""
        call("Session.click", self, col, row)

    def resize(self, cols: int, rows: int) -> None:
        """Changes the window's size."""
        call("Session.resize", self, (cols, rows))

    def frame(self) -> Frame:
        """Draws the game as it is now."""
        return Frame(call("Session.frame", self))

    def take_sounds(self) -> list[str]:
        """The names of the sounds that the game has played since the last call."""
        return list(call("Session.take_sounds", self))

    def recording(self) -> Replay:
        """A replay of all that it has run so far."""
        return call("Session.recording", self)


class Replay(EngineObject):
    """The seed and the input of one run of a game, from which that can be run again exactly. `str` gives its file.

    Replay.open("last.replay").export(Flappy, "flappy.gif")
    """

    def __init__(self, text: str) -> None:
        self._make("Replay.parse", text)

    @staticmethod
    def open(source: Source) -> Replay:
        """Opens a file that `run` has recorded."""
        replay: Replay = open_file("Replay.open", source)
        return replay

    @property
    def seed(self) -> int:
        """The seed of `tick.rng`."""
        return call("Replay.seed", self)

    @property
    def duration(self) -> float:
        """Its length in seconds."""
        return call("Replay.duration", self)

    def export(self, new_game: Callable[[], Game], path: Path, **options: Unpack[ExportOptions]) -> None:
        """Films it, with the formats and options of `Show.export`.

        The game is run more than once, so `new_game` is its class, or any function that makes a new one.
        """
        if not callable(new_game):
            raise TypeError("Replay.export: new_game must be the game's class, or a function that makes a new game")

        def start() -> object:
            return _functions_of(new_game(), self.seed)

        export("Replay.export", (self, start(), start), path, options)

    def __str__(self) -> str:
        return call("Replay.text", self)


def _declared(game: Game, name: str) -> object:
    """One of a game's settings, which may be written as a method too."""
    value = getattr(game, name)
    return value() if inspect.ismethod(value) else value


def _save_name_of(game: Game) -> object:
    name = _declared(game, "save_name")
    # It would start afresh each time, and its first save would replace all that had been kept.
    if name is not None and getattr(game.restore, "__func__", None) is Game.restore:
        advice = "add the method restore(self, save), in which save.read(1) gives the data"
        raise TypeError(f"{type(game).__name__} has a save_name, but never reads its save; {advice}")
    return name


def _functions_of(game: Game, seed: int, recording: RecordingFile | None = None) -> object:
    """A game as the engine runs it."""
    if not isinstance(game, Game):
        advice = (
            f"make one, as in {game.__name__}()" if isinstance(game, type) else "derive its class from flipcell.Game"
        )
        raise TypeError(f"{game!r} is not a game; {advice}")
    rng = Rng(seed)
    can_save = _declared(game, "save_name") is not None
    game_input: Input

    def layout() -> tuple[object, object]:
        return (_declared(game, "stage"), _declared(game, "least_size"))

    def tick(time: float, size: tuple[int, int]) -> object:
        if recording is not None:
            recording.start()
        outcome: object = game.tick(Tick(game_input, time, Size(*size), rng, can_save))
        if inspect.iscoroutine(outcome):
            raise TypeError("tick cannot be async; do the waiting before the game runs")
        return layout()

    def render(facts: tuple[Any, ...]) -> object:
        time, size, theme, fps, save_status, is_muted, _ = facts
        return game.render(View(time, Size(*size), theme, fps, save_status, is_muted))

    def restore(save: Save) -> object:
        game.restore(save)
        return layout()

    settings = [_declared(game, name) for name in ("actions", "wants_mouse", "wants_capitals")]
    made: tuple[Input, object] = call("Game.new", tick, render, restore, game.checksum, layout(), *settings)
    game_input, functions = made
    return functions
