// A show in someone else's layout: Ink's, or a page's.

import { WidgetDriver } from "../generated/engine.js";
import type { Engine } from "./engine.js";
import type { Terminal } from "./options.js";
import { platform } from "./platform.js";
import type { Show, Value } from "./show.js";

export class EngineWidget {
  readonly #engine: Engine;
  readonly #driver: WidgetDriver;
  readonly #start = performance.now();

  constructor(show: Show, terminal: Terminal) {
    this.#engine = platform().engine();
    this.#driver = this.#engine.run(() => new WidgetDriver(show, terminal));
  }

  /** Takes up another's clock, and its characters' states. */
  goOnFrom(other: EngineWidget): void {
    if (other.#engine !== this.#engine) return;
    this.call((driver, now) => driver.goOnFrom(other.#driver, other.#now(), now));
  }

  send(event: string): boolean {
    return this.call((driver, now) => driver.send(String(event), now));
  }

  set(name: string, value: Value): void {
    this.call((driver, now) => driver.set(String(name), String(value), now));
  }

  /** The seconds until the picture may change by itself, if it ever will. */
  secondsUntilChange(): number | undefined {
    return this.call((driver, now) => {
      const wake = driver.nextWake();
      return wake === undefined ? undefined : Math.max(0, wake - now);
    });
  }

  call<T>(work: (driver: WidgetDriver, now: number) => T): T {
    return this.#engine.run(() => work(this.#driver, this.#now()));
  }

  #now(): number {
    return (performance.now() - this.#start) / 1000;
  }
}
