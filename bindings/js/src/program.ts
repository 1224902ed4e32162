// Writes calls of the engine's functions as a program for its stack, so that many cross in one step.
//
// The other end is `engine/src/program.rs`, which has the same numbers for the instructions.

import { numberOfFunction } from "../generated/engine.js";
import { type Engine, lostError } from "./engine.js";
import { FlipcellError } from "./error.js";
import { ResultCache } from "./result-cache.js";

const NOTHING = 0;
const FLAG = 1;
const NUMBER = 2;
const TEXT = 3;
const BYTES = 4;
const POINT = 5;
const LIST = 6;
const RECORD = 7;
const SLOT = 8;
const HOST = 9;
const CALL = 10;
const DROP = 11;
const RELEASE = 12;
const STORE = 13;
const LOAD = 14;
const FORGET = 15;

/** Deeper arrays are taken to hold themselves. */
const MOST_LEVELS = 200;
/** A call that is used again, once it has taken this much writing, is cached: a background at once, a dot after a while. */
const BYTES_BEFORE_CACHING = 1600;
/** About what a word of a program stands for in memory, here and in the engine. */
const BYTES_PER_WORD = 16;

/** @internal A value that the engine holds, until the collector has taken this. */
export class Slot {
  constructor(
    readonly engine: Engine,
    readonly number: number,
  ) {}
}

/** @internal A call that is made only when its result is needed. The engine holds nothing for it meanwhile. */
export class Deferred {
  /** Over all its uses. */
  bytesWritten = 0;
  /** Where its result is, while that is cached. */
  cacheIndex: number | undefined = undefined;
  /** Its result, if it was too deep to stay deferred. */
  slot: Slot | undefined = undefined;

  constructor(
    readonly name: string,
    public args: readonly Argument[],
    /** How many deferred calls are nested in it. */
    public depth: number,
  ) {}
}

/** @internal */
export class PointArgument {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}
}

/** @internal A plain object. */
export class RecordArgument {
  constructor(
    readonly keys: readonly string[],
    readonly values: readonly Argument[],
  ) {}
}

/** @internal What stays in JavaScript, such as a function. */
export class HostArgument {
  constructor(readonly value: unknown) {}
}

/** @internal A value as it was when it was given, whatever has happened to it since. */
export type Argument =
  | undefined
  | boolean
  | number
  | string
  | Uint8Array
  | Slot
  | Deferred
  | PointArgument
  | RecordArgument
  | HostArgument
  | readonly Argument[];

/** What the package's classes share: each stands for one of the engine's values. */
export class EngineValue {
  /** @internal */
  declare source: Argument;

  /** @internal */
  protected constructor(made?: EngineValue) {
    if (made) this.source = made.source;
  }

  /** @internal What it stands for now. */
  toArgument(): Argument {
    return this.source;
  }

  /** @internal Whether the engine would take it wherever it has taken another of its class. */
  isValid(): boolean {
    return true;
  }
}

/** @internal */
export function argumentOf(value: unknown, level = 0): Argument {
  if (typeof value === "number" || typeof value === "string" || typeof value === "boolean") return value;
  if (value instanceof EngineValue) return value.toArgument();
  if (value === undefined || value === null) return undefined;
  if (level > MOST_LEVELS)
    throw new FlipcellError("limit", "this array or object is nested too deeply, or holds itself");
  if (Array.isArray(value)) return value.map((item) => argumentOf(item, level + 1));
  if (value instanceof Uint8Array) return value;
  if (typeof value !== "object" || ![Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null)) {
    return new HostArgument(value);
  }
  const values = Object.values(value).map((item) => argumentOf(item, level + 1));
  return new RecordArgument(Object.keys(value), values);
}

/** @internal The calls that are waiting to be made in one engine. */
export class Program {
  readonly cache = new ResultCache();
  #words = new Float64Array(1024);
  #length = 0;
  #extras: unknown[] = [];
  /** Those of all the buffers that have been written. */
  #bufferBytes = 0;
  readonly #numbers = new Map<string, number>();

  constructor(readonly engine: Engine) {}

  get length(): number {
    return this.#length;
  }

  /** Gives what has been written, which must be used before any more is, and starts afresh. */
  take(): { words: Float64Array; extras: unknown[] } {
    const taken = { words: this.#words.subarray(0, this.#length), extras: this.#extras };
    this.#length = 0;
    if (this.#extras.length > 0) this.#extras = [];
    return taken;
  }

  /** Writes all of a value or, if that fails, none of it. */
  add(value: Argument): void {
    const start = this.#length;
    try {
      this.#write(value);
    } catch (error) {
      this.#length = start;
      this.cache.clear();
      throw error;
    }
  }

  dropResult(): void {
    this.#put(DROP);
  }

  release(slot: number): void {
    this.#put(RELEASE);
    this.#put(slot);
  }

  #write(value: Argument): void {
    if (typeof value === "number") {
      this.#put(NUMBER);
      this.#put(value);
    } else if (value instanceof Deferred) {
      this.#writeCall(value);
    } else if (value instanceof Slot) {
      if (value.engine !== this.engine) throw lostError();
      this.#put(SLOT);
      this.#put(value.number);
    } else if (value instanceof PointArgument) {
      this.#put(POINT);
      this.#put(value.x);
      this.#put(value.y);
    } else if (typeof value === "string") {
      this.#put(TEXT);
      this.#putText(value);
    } else if (value === undefined) {
      this.#put(NOTHING);
    } else if (typeof value === "boolean") {
      this.#put(FLAG);
      this.#put(Number(value));
    } else if (value instanceof Uint8Array) {
      this.#bufferBytes += value.length;
      this.#put(BYTES);
      this.#put(this.#extras.push(value) - 1);
    } else if (value instanceof HostArgument) {
      this.#put(HOST);
      this.#put(this.#extras.push(value.value) - 1);
    } else if (value instanceof RecordArgument) {
      for (const item of value.values) this.#write(item);
      this.#put(RECORD);
      this.#put(value.keys.length);
      for (const key of value.keys) this.#putText(key);
    } else {
      for (const item of value) this.#write(item);
      this.#put(LIST);
      this.#put(value.length);
    }
  }

  #writeCall(call: Deferred): void {
    if (call.slot) {
      this.#write(call.slot);
      return;
    }
    if (call.cacheIndex !== undefined) {
      this.#put(LOAD);
      this.#put(call.cacheIndex);
      return;
    }
    const before = this.#bytesWritten();
    for (const argument of call.args) this.#write(argument);
    this.#put(CALL);
    this.#put(this.#numberOf(call.name));
    this.#put(call.args.length);

    const size = this.#bytesWritten() - before;
    const isReused = call.bytesWritten > 0;
    call.bytesWritten += size;
    if (isReused && call.bytesWritten >= BYTES_BEFORE_CACHING) this.#cacheResult(call, size);
  }

  #bytesWritten(): number {
    return BYTES_PER_WORD * this.#length + this.#bufferBytes;
  }

  #cacheResult(call: Deferred, size: number): void {
    const { index, dropped } = this.cache.add(call, size);
    for (const old of dropped) {
      this.#put(FORGET);
      this.#put(old);
    }
    this.#put(STORE);
    this.#put(index);
  }

  #numberOf(name: string): number {
    let number = this.#numbers.get(name);
    if (number === undefined) {
      number = numberOfFunction(name);
      if (number === undefined) throw new FlipcellError("internal", `the engine has no function ${name}`);
      this.#numbers.set(name, number);
    }
    return number;
  }

  #putText(text: string): void {
    this.#put(text.length);
    for (let index = 0; index < text.length; index++) this.#put(text.charCodeAt(index));
  }

  #put(word: number): void {
    if (this.#length === this.#words.length) {
      const larger = new Float64Array(2 * this.#length);
      larger.set(this.#words);
      this.#words = larger;
    }
    this.#words[this.#length++] = word;
  }
}
