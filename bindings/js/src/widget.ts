// A show in someone else's layout: Ink's, or a page's.

import type { Engine, Reply } from "./engine.js";
import type { DisplayOptions } from "./options.js";
import type { Show, Value } from "./show.js";

/** What the engine is told of a terminal. */
export interface Terminal {
  readonly variables: readonly (readonly [string, string])[];
  readonly isTerminal: boolean;
  readonly display: DisplayOptions;
}

export class Widget {
  readonly #engine: Engine;
  readonly #id: number;
  readonly #start = performance.now();

  constructor(show: Show, terminal: Terminal) {
    this.#engine = show.engine;
    this.#id = show.engine.ask<number>({ startWidget: { id: show.id, start: terminal } }).value;
    show.engine.keepFor(this, this.#id);
  }

  send(event: string): boolean {
    return this.call<boolean>({ send: event }).value;
  }

  set(name: string, value: Value): void {
    this.call({ set: [name, String(value)] });
  }

  /** The seconds until the picture may change by itself, if it ever will. */
  patience(): number | undefined {
    const wake = this.call<number | null>("nextWake").value;
    return wake === null ? undefined : Math.max(0, wake - this.#now());
  }

  call<T>(call: object | string): Reply<T> {
    return this.#engine.ask<T>({ widget: { id: this.#id, now: this.#now(), call } });
  }

  #now(): number {
    return (performance.now() - this.#start) / 1000;
  }
}
