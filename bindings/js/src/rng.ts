import { call } from "./bridge.js";
import { EngineValue } from "./program.js";

/**
 * Random numbers. One seed gives the same numbers on every machine and in every language.
 *
 * A game should use `tick.rng`, so that its replays repeat it.
 */
export class Rng extends EngineValue {
  constructor(seed = 0) {
    super(call("Rng.new", seed));
  }

  /** A number from `low` up to `high`, which is left out. */
  float(low = 0, high = 1): number {
    return call("Rng.float", this, low, high);
  }

  /** A whole number from `low` up to `high`, which is left out. */
  int(low: number, high: number): number {
    return call("Rng.int", this, low, high);
  }

  /** True with this probability, from 0 to 1. */
  chance(probability: number): boolean {
    return call("Rng.chance", this, probability);
  }

  /** One of the items. */
  pick<T>(items: readonly T[]): T {
    return items[call<number>("Rng.pick", this, items.length)] as T;
  }

  /** Puts an array in a random order. */
  shuffle(items: unknown[]): void {
    const before = [...items];
    for (const [place, index] of call<number[]>("Rng.shuffle", this, items.length).entries())
      items[place] = before[index];
  }
}
