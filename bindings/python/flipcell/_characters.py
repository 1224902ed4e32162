from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from ._animation import Animation
from ._color import Color
from ._engine import EngineObject, open_file
from ._native import call
from ._scene import Scene, listed
from ._sprite import Sprite
from ._types import Facing, Source

T = TypeVar("T", covariant=True)


class Clip(EngineObject, Generic[T]):
    """Timed frames of anything, usually sprites. It has no playhead: ask it what shows at a time.

        flap = Clip([wings_up, wings_down], fps=8)
        picture = flap.at(view.time).at(x, y)

    Args:
        fps: Frames a second. The default is 10.
        delays: The seconds of each frame, in place of `fps`.
        playback: The default is "loop".
        markers: Names for moments, each with the index of its frame.
    """

    def __init__(
        self,
        frames: Iterable[T],
        *,
        fps: float | None = None,
        delays: Sequence[float] | None = None,
        playback: Literal["loop", "once", "reverse", "ping-pong", "ping-pong-reverse"] = "loop",
        markers: Mapping[str, int] | None = None,
    ) -> None:
        self.frames = tuple(frames)
        options = dict(fps=fps, delays=delays, playback=playback, markers=markers)
        self._timing: EngineObject = call("Clip.new", len(self.frames), options)

    @property
    def duration(self) -> float:
        """The seconds until it ends or, if it loops, of one cycle."""
        return call("Clip.duration", self._timing)

    @property
    def animation(self) -> Animation[T]:
        """Its frames as an `Animation`, to map, join or show."""
        indices: Animation[int] = call("Clip.animation", self._timing)
        return indices.map(self.frames.__getitem__)

    def at(self, time: float) -> T:
        """The frame that shows at a time."""
        index: int = call("Clip.at", self._timing, time)
        return self.frames[index]

    def once(self) -> Clip[T]:
        """Plays one cycle, and holds the last frame."""
        return self._with_timing(call("Clip.once", self._timing))

    def reverse(self) -> Clip[T]:
        """Shows the frames in the opposite order."""
        return self._with_timing(call("Clip.reverse", self._timing))

    def speed(self, factor: float) -> Clip[T]:
        """Plays it so many times as fast."""
        return self._with_timing(call("Clip.speed", self._timing, factor))

    def _with_timing(self, timing: EngineObject) -> Clip[T]:
        clip = copy.copy(self)
        clip._timing = timing
        return clip

    @property
    def _engine_value(self) -> object:  # type: ignore[override]
        return self.animation


class Sheet(EngineObject):
    """Sprites, and named clips of them.

        Sheet(sprites, fps=8, clips={"idle": [0], "walk": [1, 2], "die": Clip([3, 4], fps=4)})

    Args:
        fps: Frames a second. The default is 10.
        clips: For each name, the numbers of its frames, or a `Clip` of those with a timing of its own.
    """

    def __init__(
        self,
        frames: Iterable[Sprite],
        *,
        fps: float | None = None,
        clips: Mapping[str, Iterable[int] | Clip[int]] | None = None,
    ) -> None:
        timed = {
            name: (clip.frames, clip._timing) if isinstance(clip, Clip) else (listed(clip), None)
            for name, clip in (clips or {}).items()
        }
        self._make("Sheet.new", listed(frames), {"fps": fps, "clips": timed})

    @staticmethod
    def open(
        source: Source,
        *,
        name: str | None = None,
        grid: tuple[int, int] | None = None,
        margin: int | None = None,
        spacing: int | None = None,
        transparent: Color | None = None,
    ) -> Sheet:
        """Opens an Aseprite file, whose tags are its clips, or a GIF, a sprite sheet, or a folder of frames.

        Args:
            name: Takes the sheet of this name from a scene file.
            grid: Cuts a plain image into frames of this width and height.
            margin: Pixels around the grid.
            spacing: Pixels between the grid's frames.
            transparent: Makes the pixels of this colour transparent.
        """
        options = dict(name=name, grid=grid, margin=margin, spacing=spacing, transparent=transparent)
        sheet: Sheet = open_file("Sheet.open", source, options)
        return sheet

    @property
    def frames(self) -> tuple[Sprite, ...]:
        """Its sprites."""
        return call("Sheet.frames", self)

    @property
    def clips(self) -> tuple[str, ...]:
        """The names of its clips."""
        return call("Sheet.clips", self)

    def clip(self, name: str | None = None) -> Clip[Sprite]:
        """A clip by its name, or by frame numbers such as "6-11". By default it is all the frames."""
        parts: tuple[tuple[Sprite, ...], EngineObject] = call("Sheet.clip", self, name)
        sprites, timing = parts
        return Clip(sprites)._with_timing(timing)


class Transition(EngineObject):
    """A move to another state. Where it has no options, the state's name will do.

    Args:
        at_cycle_end: Waits for the end of the current clip's cycle.
        keep_phase: Starts as far through the new clip as it was through the old, as when a walk breaks into a run.
        restart: Starts the state again if it is the current one, as for a second hit.
        priority: Of the transitions for one event, the highest wins.
    """

    def __init__(
        self, to: str, *, at_cycle_end: bool = False, keep_phase: bool = False, restart: bool = False, priority: int = 0
    ) -> None:
        options = dict(at_cycle_end=at_cycle_end, keep_phase=keep_phase, restart=restart, priority=priority)
        self._make("Transition.new", to, options)


class State(EngineObject):
    """One state of a `Character`. Where it has no options, its name will do.

    Args:
        clip: The clip that it plays. By default that has the state's name.
        once: Plays one cycle, and holds the last frame.
        still: Holds the first frame.
        reverse: Plays backwards.
        speed: Plays so many times as fast.
        markers: Names for moments, each with the index of its frame. `Animator.markers` tells of them.
        on: For each event, the state that it leads to.
        then: The state that follows when its clip has played.
        then_return: When its clip has played, it goes back to the state that it interrupted.
        is_final: Once it is entered, every event is ignored.
    """

    def __init__(
        self,
        name: str,
        *,
        clip: str | None = None,
        once: bool = False,
        still: bool = False,
        reverse: bool = False,
        speed: float | None = None,
        markers: Mapping[str, int] | None = None,
        on: Mapping[str, Transition | str] | None = None,
        then: str | None = None,
        then_return: bool = False,
        is_final: bool = False,
    ) -> None:
        playing = dict(clip=clip, once=once, still=still, reverse=reverse, speed=speed, markers=markers)
        leaving = dict(on=on, then=then, then_return=then_return, is_final=is_final)
        self._make("State.new", name, {**playing, **leaving})


class Character(EngineObject):
    """A sheet with states, between which events move it. It never changes: each actor has an `Animator` of it.

        knight = Character(sheet, [State("idle", on={"go": "walk"}), "walk", State("die", once=True)], on={"hit": "die"})

    Args:
        on: For each event, the state that it leads to from any state.
        start: The first state. By default it is the first in the list.
        facing: Which way the art looks.
    """

    def __init__(
        self,
        sheet: Sheet,
        states: Iterable[State | str],
        *,
        on: Mapping[str, Transition | str] | None = None,
        start: str | None = None,
        facing: Facing = "right",
    ) -> None:
        self._make("Character.new", sheet, listed(states), dict(on=on, start=start, facing=facing))

    @staticmethod
    def open(source: Source, *, name: str | None = None) -> Character:
        """Opens a pet pack, or a scene file's character, which needs a `name` if the file has more."""
        character: Character = open_file("Character.open", source, {"name": name})
        return character

    @property
    def states(self) -> tuple[str, ...]:
        """The names of its states."""
        return call("Character.states", self)

    @property
    def events(self) -> tuple[str, ...]:
        """The events that it knows."""
        return call("Character.events", self)

    def animator(self, *, start: float = 0.0, seed: int = 0) -> Animator:
        """A new actor, which enters the first state at the time `start`. The seed varies any random delays."""
        return call("Character.animator", self, {"start": start, "seed": seed})

    def script(self, events: Iterable[tuple[float, str]]) -> Animation[Scene]:
        """An animation of it, in which each event is sent at its time."""
        return call("Character.script", self, listed(events))


class Animator(EngineObject):
    """One actor of a `Character`: which state it is in, and since when. It needs no update on each tick."""

    def send(self, event: str, now: float) -> bool:
        """Sends an event. Returns whether the current state has a transition for it."""
        return call("Animator.send", self, event, now)

    def set_state(self, state: str, now: float) -> bool:
        """Goes to a state, unless it is in that one or a final one. So it can be called on every tick."""
        return call("Animator.set_state", self, state, now)

    def state(self, now: float) -> str:
        """The name of its state."""
        return call("Animator.state", self, now)

    def markers(self, now: float) -> tuple[str, ...]:
        """The markers that it has passed since the last call, in order."""
        return call("Animator.markers", self, now)

    def face(self, facing: Facing) -> None:
        """Turns it. If the art looks the other way, it is drawn flipped."""
        call("Animator.face", self, facing)

    def render(self, now: float) -> Scene:
        """Its picture."""
        return call("Animator.render", self, now)
