import type { Animation } from "./animation.js";
import { call, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import { openFile } from "./files.js";
import type { Source } from "./platform.js";
import { type Argument, EngineValue } from "./program.js";
import type { Sprite } from "./sprite.js";

export interface ClipOptions {
  /** Frames a second. The default is 10. */
  readonly fps?: number | undefined;
  /** The seconds of each frame, in place of `fps`. */
  readonly delays?: readonly number[] | undefined;
  /** The default is `"loop"`. */
  readonly playback?: "loop" | "once" | "reverse" | "ping-pong" | "ping-pong-reverse" | undefined;
  /** Names for moments, each with the index of its frame. */
  readonly markers?: Readonly<Record<string, number>> | undefined;
}

/**
 * Timed frames of anything, usually sprites. It has no playhead: ask it what shows at a time.
 *
 * @example const picture = new Clip([wingsUp, wingsDown], { fps: 8 }).at(view.time).at(x, y);
 */
export class Clip<T> extends EngineValue {
  readonly frames: readonly T[];
  /** @internal A clip of the indices of its frames. */
  timing: EngineValue;

  constructor(frames: Iterable<T>, options?: ClipOptions) {
    super();
    this.frames = [...frames];
    this.timing = call("Clip.new", this.frames.length, options);
  }

  /** The seconds until it ends or, if it loops, of one cycle. */
  get duration(): number {
    return call("Clip.duration", this.timing);
  }

  /** Its frames as an `Animation`, to map, join or show. */
  get animation(): Animation<T> {
    const { frames } = this;
    return call<Animation<number>>("Clip.animation", this.timing).map((index) => frames[index] as T);
  }

  /** The frame that shows at a time. */
  at(time: number): T {
    return this.frames[call<number>("Clip.at", this.timing, time)] as T;
  }

  /** Plays one cycle, and holds the last frame. */
  once(): Clip<T> {
    return timedClip(this.frames, call("Clip.once", this.timing));
  }

  /** Shows the frames in the opposite order. */
  reverse(): Clip<T> {
    return timedClip(this.frames, call("Clip.reverse", this.timing));
  }

  /** Plays it so many times as fast. */
  speed(factor: number): Clip<T> {
    return timedClip(this.frames, call("Clip.speed", this.timing, factor));
  }

  /** @internal */
  override toArgument(): Argument {
    return this.animation.toArgument();
  }
}

function timedClip<T>(frames: readonly T[], timing: EngineValue): Clip<T> {
  return Object.assign(new Clip(frames), { timing });
}

export interface SheetOptions {
  /** Frames a second. The default is 10. */
  readonly fps?: number | undefined;
  /** For each name, the numbers of its frames, or a `Clip` of those with a timing of its own. */
  readonly clips?: Readonly<Record<string, readonly number[] | Clip<number>>> | undefined;
}

export interface OpenSheetOptions {
  /** Takes the sheet of this name from a scene file. */
  readonly name?: string | undefined;
  /** Cuts a plain image into frames of this width and height. */
  readonly grid?: readonly [number, number] | undefined;
  /** Pixels around the grid. */
  readonly margin?: number | undefined;
  /** Pixels between the grid's frames. */
  readonly spacing?: number | undefined;
  /** Makes the pixels of this colour transparent. */
  readonly transparent?: Color | undefined;
}

/**
 * Sprites, and named clips of them.
 *
 * @example new Sheet(sprites, { fps: 8, clips: { idle: [0], walk: [1, 2], die: new Clip([3, 4], { fps: 4 }) } })
 */
export class Sheet extends EngineValue {
  constructor(frames: Iterable<Sprite>, options: SheetOptions = {}) {
    const timed = Object.entries(options.clips ?? {}).map(([name, clip]): [string, unknown] => [
      name,
      clip instanceof Clip ? [clip.frames, clip.timing] : [clip, undefined],
    ]);
    super(call("Sheet.new", listed(frames), { ...options, clips: Object.fromEntries(timed) }));
  }

  /** Opens an Aseprite file, whose tags are its clips, or a GIF, a sprite sheet, or a folder of frames. */
  static open(source: Source, options?: OpenSheetOptions): Promise<Sheet> {
    return openFile("Sheet.open", source, options);
  }

  /** Its sprites. */
  get frames(): Sprite[] {
    return call("Sheet.frames", this);
  }

  /** The names of its clips. */
  get clips(): string[] {
    return call("Sheet.clips", this);
  }

  /** A clip by its name, or by frame numbers such as `"6-11"`. By default it is all the frames. */
  clip(name?: string): Clip<Sprite> {
    return timedClip(...call<[Sprite[], EngineValue]>("Sheet.clip", this, name));
  }
}
register("Sheet", Sheet);
