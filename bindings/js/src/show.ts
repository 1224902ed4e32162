import type { Animation } from "./animation.js";
import { call, register } from "./bridge.js";
import type { Character } from "./characters.js";
import type { Clip, Sheet } from "./clips.js";
import { type Diagnostic, diagnosticAt } from "./error.js";
import { exportBytes, exportFile, openAmong, openFile } from "./files.js";
import type {
  EffectOptions,
  ExportFormat,
  ExportOptions,
  GivenFiles,
  OpenOptions,
  ScreenOptions,
  StageOptions,
  Theme,
} from "./options.js";
import { platform, type Source } from "./platform.js";
import { EngineValue } from "./program.js";
import type { Picture, Scene } from "./scene.js";
import type { Sound } from "./sound.js";

/** A variable's value. A colour is text, such as `"gold"` or `"#ff4060"`. */
export type Value = string | number | boolean;

/** Whatever a show can be made of. */
export type Showable = Show | Animation<Picture> | Scene | Clip<Picture> | Sheet | Character;

/** One moment of a show or a game. As a string it is plain text, with a line feed after each row. */
export interface Frame {
  readonly cols: number;
  readonly rows: number;
  /** The same text with its colours, for a terminal. */
  readonly ansi: string;
  toString(): string;
}

/** @internal */
export function frameFrom(name: string, ...args: unknown[]): Frame {
  const [cols, rows, text, ansi] = call<[number, number, string, string]>(name, ...args);
  const frame = { cols, rows, ansi, toString: () => text };
  // With this, `console.log` shows the picture.
  return Object.defineProperty(frame, Symbol.for("nodejs.util.inspect.custom"), { value: () => text });
}

export interface ShowOptions extends StageOptions {
  /** The stage's columns and rows. By default an animation has the whole window, or 80x24 in an export. */
  readonly size?: readonly [number, number] | undefined;
}

/**
 * An animation on a stage, ready to play or export. It is also what a file opens as. It never changes, and can play in
 * many places at once.
 *
 * @example await new Show(tween(0, 60, 2).map((x) => circle(4).at(x, 10).fill("gold")), { size: [60, 10] }).play();
 */
export class Show extends EngineValue {
  constructor(animation: Showable, options?: ShowOptions) {
    super(call("Show.new", animation, options));
  }

  /** The events that its characters know. */
  get events(): readonly string[] {
    return call("Show.events", this);
  }

  /** Its variables, with the values that they start from. */
  get vars(): Readonly<Record<string, Value>> {
    return Object.fromEntries(call<[string, Value][]>("Show.vars", this));
  }

  /** The seconds of one pass. */
  get duration(): number {
    return call("Show.duration", this);
  }

  /** What is missing from its files, or in doubt. Opening it has also reported these as warnings. */
  get warnings(): readonly string[] {
    return call("Show.warnings", this);
  }

  /** Those of its {@link warnings} that have a place in its scene file, with that place. */
  get diagnostics(): readonly Diagnostic[] {
    const found = call<[[number, number, number, number], string][]>("Show.diagnostics", this);
    return found.map(([place, message]) => diagnosticAt(...place, message));
  }

  /** Its pictures in time, to put in an animation or a game of your own. */
  get animation(): Animation<Scene> {
    return call("Show.animation", this);
  }

  /** Draws the moment at so many seconds, as `flipcell export --at` does. */
  frame(seconds = 0, options?: { readonly theme?: Theme | undefined }): Frame {
    return frameFrom("Show.frame", this, seconds, options);
  }

  /** Plays it on the whole screen until it ends or `q` is pressed. Where there can be no motion, it prints one frame. */
  play(options: ScreenOptions = {}): Promise<void> {
    return platform().play({ value: this, isShow: true }, options);
  }

  /** The same show with an effect on all of it. `flipcell fx --list` names them. */
  withEffect(name: string, options?: EffectOptions): Show {
    return call("Show.with_effect", this, name, options);
  }

  /** The same show with one more variable, which `Animation.var` reads and `Inline.set` changes. */
  withVar(name: string, value: Value): Show {
    return call("Show.with_var", this, name, value);
  }

  /** The same show with other values for its variables. */
  withVars(vars: Readonly<Record<string, Value>>): Show {
    const texts = Object.entries(vars).map(([name, value]): [string, string] => [name, String(value)]);
    return call("Show.with_vars", this, Object.fromEntries(texts));
  }

  /** The same show, playing a sound at each marker of this name. */
  withSound(marker: string, sound: Sound | string): Show {
    return call("Show.with_sound", this, marker, sound);
  }

  /** Writes the kind of file that the path's ending names, such as `.gif`, `.png` or `.svg`. A page downloads it. */
  export(path: string | URL, options?: ExportOptions): Promise<void> {
    return exportFile("Show.export", [this, options], path);
  }

  /** The bytes of the file that `export` would write. */
  toBytes(format: ExportFormat, options?: ExportOptions): Promise<Uint8Array> {
    return exportBytes("Show.export", [this, options], format);
  }
}
register("Show", Show);

/** Opens a scene file with its assets, an Aseprite file, a GIF, a PNG, a WebP, a sprite sheet, text art, a pet pack, or a built-in such as `"pet:cat"`. */
export function open(source: Source, options: OpenOptions & GivenFiles = {}): Promise<Show> {
  const { files, ...rest } = options;
  return files ? openAmong(files, source, rest) : openFile("open", source, rest, options.name);
}
