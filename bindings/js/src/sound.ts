import { call, register } from "./bridge.js";
import { openFile } from "./files.js";
import type { Source } from "./platform.js";
import { EngineValue } from "./program.js";

export type Wave = "square" | "triangle" | "saw" | "sine" | "noise";
export type SoundPreset =
  "blip" | "coin" | "explosion" | "hit" | "jump" | "laser" | "lose" | "powerup" | "thud" | "win";

/**
 * A sound, for `Tick.play`. It never changes, so each method gives a new one. A page plays it; Node and Bun are silent.
 *
 * @example tick.play(new Sound("coin").pitch(1.5));
 */
export class Sound extends EngineValue {
  constructor(name: SoundPreset) {
    super(call("Sound.new", name));
  }

  /** Opens a WAV, Ogg Vorbis, MP3 or FLAC file. */
  static open(source: Source): Promise<Sound> {
    return openFile("Sound.open", source);
  }

  /** A tone that dies away through its length. */
  static tone(wave: Wave, hertz: number, length: number): Sound {
    return call("Sound.tone", wave, hertz, length);
  }

  /** A tone that glides from one frequency to another. */
  static slide(wave: Wave, fromHertz: number, toHertz: number, length: number): Sound {
    return call("Sound.slide", wave, fromHertz, toHertz, length);
  }

  /** A tune such as `"C5 E5 G5 - . C6"`. Each word lasts one step: `-` holds the note before, and `.` is a rest. */
  static notes(wave: Wave, tune: string, step: number): Sound {
    return call("Sound.notes", wave, tune, step);
  }

  /** The name by which a game stops it, and a test knows it. */
  get name(): string {
    return call("Sound.name", this);
  }

  /** The seconds of one pass. */
  get duration(): number {
    return call("Sound.duration", this);
  }

  /** Gives it another name. */
  withName(name: string): Sound {
    return call("Sound.with_name", this, name);
  }

  /** Makes it so many times as high and as fast. 2 is an octave up. */
  pitch(factor: number): Sound {
    return call("Sound.pitch", this, factor);
  }

  /** Makes it so many times as loud. */
  volume(factor: number): Sound {
    return call("Sound.volume", this, factor);
  }

  /** Makes each of its tones swell for this long. */
  attack(seconds: number): Sound {
    return call("Sound.attack", this, seconds);
  }

  /** Makes each of its tones die away through this share of its length: 1 is plucked, and 0 is held. */
  fade(share: number): Sound {
    return call("Sound.fade", this, share);
  }

  /** Makes it repeat until it is stopped. */
  looped(): Sound {
    return call("Sound.looped", this);
  }

  /** Plays another sound after it. */
  followedBy(other: Sound): Sound {
    return call("Sound.then", this, other);
  }

  /** Plays another sound at the same time. */
  alongWith(other: Sound): Sound {
    return call("Sound.along_with", this, other);
  }
}
register("Sound", Sound);
