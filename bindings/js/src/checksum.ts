// Finds the numbers in a game's state, for a game that has no checksum of its own.

import { Body, Mover } from "./collisions.js";

/** A replay that diverges soon shows it in these, and a large world must not hold up a tick. */
const MOST_VALUES = 2000;
const MOST_LETTERS = 32;
/** These are a game's settings, and where the package's own classes keep their engine's values. */
const PASSED_OVER = new Set(["stage", "leastSize", "actions", "saveName", "source", "timing"]);

/** The numbers in an object's fields and in what those hold, with one for each text. */
export function numbersIn(game: object): number[] {
  const values: unknown[] = [game];
  const seen = new Set<unknown>();
  // The loop also visits what is added during it.
  for (const value of values) {
    if (typeof value !== "object" || value === null || seen.has(value)) continue;
    seen.add(value);
    for (const part of partsOf(value)) {
      if (values.length > MOST_VALUES) break;
      values.push(part);
    }
  }
  const numbers = values.map((value) => (typeof value === "string" ? numberFor(value) : value));
  // The order of fields is no part of the state.
  return numbers.filter((value): value is number => Number.isFinite(value)).sort((a, b) => a - b);
}

/** Python's package gives the same number. */
function numberFor(words: string): number {
  // A letter may be two of JavaScript's characters.
  const letters = [...words.slice(0, 2 * MOST_LETTERS)].slice(0, MOST_LETTERS);
  return letters.reduce((number, letter) => (number * 31 + (letter.codePointAt(0) ?? 0)) % 2 ** 24, 0);
}

function partsOf(value: object): Iterable<unknown> {
  if (value instanceof Mover) return [value.feet, value.velocity];
  if (value instanceof Body) return [value.center];
  if (Array.isArray(value) || value instanceof Map || value instanceof Set) return value.values();
  if (ArrayBuffer.isView(value)) return [];
  return Object.entries(value).flatMap(([name, part]: [string, unknown]) =>
    PASSED_OVER.has(name) || name.startsWith("_") ? [] : [part],
  );
}
