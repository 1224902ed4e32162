from __future__ import annotations

from typing import Literal, TypeAlias

from ._engine import EngineObject, open_file
from ._native import call
from ._types import Source

Wave: TypeAlias = Literal["square", "triangle", "saw", "sine", "noise"]
Preset: TypeAlias = Literal["blip", "coin", "explosion", "hit", "jump", "laser", "lose", "powerup", "thud", "win"]


class Sound(EngineObject):
    """A sound, for `Tick.play`. It never changes, so each method gives a new one.

    The presets are blip, coin, explosion, hit, jump, laser, lose, powerup, thud and win.

        tick.play(Sound("coin").pitch(1.5))
    """

    def __init__(self, name: Preset) -> None:
        self._make("Sound.new", name)

    @staticmethod
    def open(source: Source) -> Sound:
        """Opens a WAV, Ogg Vorbis, MP3 or FLAC file."""
        sound: Sound = open_file("Sound.open", source)
        return sound

    @staticmethod
    def tone(wave: Wave, hertz: float, length: float) -> Sound:
        """A tone that dies away through its length."""
        return call("Sound.tone", wave, hertz, length)

    @staticmethod
    def slide(wave: Wave, from_hertz: float, to_hertz: float, length: float) -> Sound:
        """A tone that glides from one frequency to another."""
        return call("Sound.slide", wave, from_hertz, to_hertz, length)

    @staticmethod
    def notes(wave: Wave, tune: str, step: float) -> Sound:
        """A tune such as "C5 E5 G5 - . C6". Each word lasts one step: `-` holds the note before, and `.` is a rest."""
        return call("Sound.notes", wave, tune, step)

    @property
    def name(self) -> str:
        """The name by which a game stops it, and a test knows it."""
        return call("Sound.name", self)

    @property
    def duration(self) -> float:
        """The seconds of one pass."""
        return call("Sound.duration", self)

    def with_name(self, name: str) -> Sound:
        """Gives it another name."""
        return call("Sound.with_name", self, name)

    def pitch(self, factor: float) -> Sound:
        """Makes it so many times as high and as fast. 2 is an octave up."""
        return call("Sound.pitch", self, factor)

    def volume(self, factor: float) -> Sound:
        """Makes it so many times as loud."""
        return call("Sound.volume", self, factor)

    def attack(self, seconds: float) -> Sound:
        """Makes each of its tones swell for this long."""
        return call("Sound.attack", self, seconds)

    def fade(self, share: float) -> Sound:
        """Makes each of its tones die away through this share of its length: 1 is plucked, and 0 is held."""
        return call("Sound.fade", self, share)

    def looped(self) -> Sound:
        """Makes it repeat until it is stopped."""
        return call("Sound.looped", self)

    def then(self, other: Sound) -> Sound:
        """Plays another sound after it."""
        return call("Sound.then", self, other)

    def along_with(self, other: Sound) -> Sound:
        """Plays another sound at the same time."""
        return call("Sound.along_with", self, other)
