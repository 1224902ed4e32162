import type { Engine, Helpers } from "./engine.js";
import { FlipcellError } from "./error.js";
import { type EffectOptions, type OpenOptions, sendable, type Theme } from "./options.js";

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

interface Description {
  readonly id: number;
  readonly events: string[];
  readonly vars: Record<string, Value>;
  readonly duration: number;
  readonly warnings: string[];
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
  readonly id: number;

  /** @internal */
  static open(engine: Engine, path: string, options: OpenOptions, files: Helpers): Show {
    return new Show(engine, { open: { path, options: sendable(options) } }, files);
  }

  /** @internal */
  static text(engine: Engine, text: string, { font, color }: TextOptions): Show {
    return new Show(engine, { text: { text, font, color } });
  }

  private constructor(engine: Engine, request: object, helpers?: Helpers) {
    const { id, events, vars, duration, warnings } = engine.ask<Description>(request, helpers).value;
    this.events = events;
    this.vars = vars;
    this.duration = duration;
    this.warnings = warnings;
    this.engine = engine;
    this.id = id;
    engine.keepFor(this, id);
  }

  /** Draws the moment at so many seconds, as `flipcell export --at` does. */
  frame(seconds = 0, options: { readonly theme?: Theme | undefined } = {}): Frame {
    if (seconds < 0)
      throw new FlipcellError("invalid", `${String(seconds)} is before the start; give 0 or more seconds`);
    const request = { show: { id: this.id, call: { frame: { seconds, theme: options.theme } } } };
    const { cols, rows, ansi, text } = this.engine.ask<Frame & { text: string }>(request).value;
    return { cols, rows, ansi, toString: () => text };
  }

  /** The same show with an effect on all of it. `flipcell fx --list` names them. */
  withEffect(name: string, options: EffectOptions = {}): Show {
    return new Show(this.engine, { show: { id: this.id, call: { withEffect: { name, options } } } });
  }

  /** @internal */
  withOptions(options: OpenOptions): Show {
    return new Show(this.engine, { show: { id: this.id, call: { withOptions: sendable(options) } } });
  }

  /** The same show with other values for its variables. */
  withVars(vars: Readonly<Record<string, Value>>): Show {
    const values = Object.entries(vars).map(([name, value]) => [name, String(value)]);
    return new Show(this.engine, { show: { id: this.id, call: { withVars: values } } });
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
