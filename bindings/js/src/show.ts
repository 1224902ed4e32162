import * as native from "../generated/engine.js";
import { consume, type Engine } from "./engine.js";
import { FlipcellError } from "./error.js";
import type { EffectOptions, OpenOptions, Theme } from "./options.js";

/** A variable's value. A colour is text, such as `"gold"` or `"#ff4060"`. */
export type Value = string | number | boolean;

export interface TextOptions {
  /** Writes it in large letters. */
  readonly font?: "standard" | "block" | "pixel" | undefined;
  /** The colour of whatever has none of its own. */
  readonly color?: string | undefined;
}

/** One moment of a show. As a string it is plain text, with a line feed after each row. */
export interface Frame {
  readonly cols: number;
  readonly rows: number;
  /** The same text with its colours, for a terminal. */
  readonly ansi: string;
  toString(): string;
}

/** What messages call bytes that were given no name. */
export const NAMELESS = "the given bytes";

/** An animation on a stage, which is what a file opens as. It never changes, and can play in many places at once. */
export class Show {
  /** The events that its characters know. */
  readonly events: readonly string[];
  /** Its variables, with the values that they start from. */
  readonly vars: Readonly<Record<string, Value>>;
  /** The seconds of one pass. */
  readonly duration: number;
  /** What is missing from its files, or in doubt. Opening it has also reported these as warnings. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly native: native.Show;

  /** @internal */
  static open(engine: Engine, path: string, options: OpenOptions, files: native.Files): Show {
    return Show.#make(engine, () => native.Show.open(String(path), options, files));
  }

  /** @internal */
  static text(engine: Engine, text: string, { font, color }: TextOptions): Show {
    return Show.#make(engine, () => native.Show.text(String(text), font?.toString(), color?.toString()));
  }

  static #make(engine: Engine, make: () => native.Show): Show {
    return engine.run(() => new Show(engine, make()));
  }

  private constructor(engine: Engine, show: native.Show) {
    this.events = show.events();
    this.vars = Object.fromEntries(show.vars());
    this.duration = show.duration();
    this.warnings = show.warnings();
    this.engine = engine;
    this.native = show;
  }

  /** Draws the moment at so many seconds, as `flipcell export --at` does. */
  frame(seconds = 0, options: { readonly theme?: Theme | undefined } = {}): Frame {
    if (!Number.isFinite(seconds)) {
      throw new FlipcellError("invalid", `${String(seconds)} is no time; give a finite number of seconds`);
    }
    if (seconds < 0) {
      throw new FlipcellError("invalid", `${String(seconds)} is before the start; give 0 or more seconds`);
    }
    const theme = options.theme?.toString();
    const copy = ({ cols, rows, ansi, text }: native.Frame): Frame => ({ cols, rows, ansi, toString: () => text });
    return this.engine.run(() => consume(this.native.frame(seconds, theme), copy));
  }

  /** The same show with an effect on all of it. `flipcell fx --list` names them. */
  withEffect(name: string, options: EffectOptions = {}): Show {
    return Show.#make(this.engine, () => this.native.withEffect(String(name), options));
  }

  /** @internal */
  withOptions(options: OpenOptions): Show {
    return Show.#make(this.engine, () => this.native.withOptions(options));
  }

  /** The same show with other values for its variables. */
  withVars(vars: Readonly<Record<string, Value>>): Show {
    const names = Object.keys(vars);
    const values = Object.values(vars).map(String);
    return Show.#make(this.engine, () => this.native.withVars(names, values));
  }
}

/** The bytes that a source is, if it is bytes. */
export function bytesOf(source: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (typeof source === "string" || source instanceof URL) return undefined;
  const advice = source instanceof Promise ? "await it first" : "give a path, a URL or bytes";
  throw new FlipcellError("invalid", `${String(source)} cannot be opened; ${advice}`);
}
