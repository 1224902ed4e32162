// Remembers the kinds of argument that the engine has accepted for each parameter.
//
// A deferred call would report a mistake only when it is drawn, far from the user's line. So a call that has a new kind
// of argument is tried at once, and only the familiar ones cost nothing.

import { EngineValue } from "./program.js";

/** Past this, any text counts as familiar, so that a score is not tried each time that it changes. */
const MOST_KINDS = 512;
const HEX_COLOR = /^#[\da-f]{6}$/i;
const INVALID = Symbol("what must always be tried");
const A_HEX_COLOR = Symbol("a colour in hex");

/** The length of a short array tells a point from a colour. */
const SHORT_ARRAYS = [0, 1, 2, 3, 4].map((length) => Symbol(`an array of ${length}`));
const NumberKind = { unusual: 0, count: 1, negative: 2, fraction: 4, large: 8 };
const MOST_COUNT = 65535;

export class Familiar {
  /** A bit for each kind of number. */
  #numberKinds = 0;
  readonly #kinds = new Set<unknown>();
  /** Those of a function's parameters, of an array's items, or of an object's keys. */
  readonly #parts = new Map<string | number, Familiar>();

  /** Whether it has seen all of a value's kinds. With `learns`, it has from now on. */
  knows(value: unknown, learns: boolean): boolean {
    if (typeof value === "number") return this.#knowsNumber(value, learns);
    if (!this.#knowsKind(kindOf(value), learns)) return false;
    if (typeof value !== "object" || value === null || value instanceof EngineValue) return true;
    if (Array.isArray(value)) {
      const items = this.part(0);
      for (const item of value) if (!items.knows(item, learns)) return false;
      return true;
    }
    if (value.constructor !== Object) return true;
    return Object.entries(value).every(([key, item]) => this.part(key).knows(item, learns));
  }

  part(key: string | number): Familiar {
    let part = this.#parts.get(key);
    if (!part) this.#parts.set(key, (part = new Familiar()));
    return part;
  }

  #knowsNumber(value: number, learns: boolean): boolean {
    const kind = numberKindOf(value);
    if (learns) this.#numberKinds |= kind;
    return (this.#numberKinds & kind) !== 0;
  }

  #knowsKind(kind: unknown, learns: boolean): boolean {
    if (this.#kinds.has(kind) || (typeof kind === "string" && this.#kinds.size >= MOST_KINDS)) return true;
    if (learns && kind !== INVALID) this.#kinds.add(kind);
    return learns;
  }
}

function numberKindOf(value: number): number {
  if (!Number.isFinite(value)) return NumberKind.unusual;
  if (value < 0) return NumberKind.negative;
  if (value > MOST_COUNT) return NumberKind.large;
  return Number.isInteger(value) ? NumberKind.count : NumberKind.fraction;
}

function kindOf(value: unknown): unknown {
  if (typeof value === "string") return value.startsWith("#") && HEX_COLOR.test(value) ? A_HEX_COLOR : value;
  if (value instanceof EngineValue) return value.isValid() ? value.constructor : INVALID;
  if (value instanceof Uint8Array) return value.length;
  if (Array.isArray(value)) return SHORT_ARRAYS[value.length] ?? Array;
  return value instanceof Object ? value.constructor : value;
}
