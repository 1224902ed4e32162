// Chooses which results of deferred calls the engine keeps, so that what is drawn often is not made afresh each time.
//
// The collector cannot be left to free them: it does not see the engine's memory, and never reports in a loop.

import type { Deferred } from "./program.js";

const MOST_RESULTS = 4096;
/** Roughly in bytes. */
const MOST_SIZE = 32 << 20;
/** So many stay whatever their size, so that a few very large images do not keep pushing each other out. */
const FEWEST_RESULTS = 8;

/** @internal The oldest makes room for the newest. One that is still wanted soon earns its place again. */
export class ResultCache {
  /** By index, from the oldest. */
  readonly #entries = new Map<number, { readonly call: Deferred; readonly size: number }>();
  #next = 0;
  #size = 0;

  /** Gives the call an index, and gives the indices whose results the engine should now drop. */
  add(call: Deferred, size: number): { index: number; dropped: number[] } {
    const dropped = [];
    for (const oldest of this.#entries.keys()) {
      const count = this.#entries.size;
      const isFull = count === MOST_RESULTS || (this.#size + size > MOST_SIZE && count >= FEWEST_RESULTS);
      if (!isFull) break;
      this.#remove(oldest);
      dropped.push(oldest);
    }
    const index = this.#next;
    call.cacheIndex = index;
    this.#entries.set(index, { call, size });
    this.#size += size;
    this.#next = (index + 1) % MOST_RESULTS;
    return { index, dropped };
  }

  /** The engine's results are then overwritten as others come. */
  clear(): void {
    for (const index of this.#entries.keys()) this.#remove(index);
    this.#next = 0;
  }

  #remove(index: number): void {
    const entry = this.#entries.get(index);
    if (!entry) return;
    entry.call.cacheIndex = undefined;
    entry.call.bytesWritten = 0;
    this.#size -= entry.size;
    this.#entries.delete(index);
  }
}
