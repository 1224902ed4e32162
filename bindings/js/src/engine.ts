// The WebAssembly, which `engine/src` makes, and what happens when it traps.

import { __wbg_reset_state, checkCallbacks, initSync } from "../generated/engine.js";
import { FlipcellError, takePanic, Thrown } from "./error.js";

/** One instance of the engine. Every call of one of its classes goes through {@link run}. */
export class Engine {
  static #current: Engine | undefined;
  #isBroken = false;

  /** One serves everything, until a fault breaks it. */
  static of(module: WebAssembly.Module): Engine {
    if (!Engine.#current) initSync({ module });
    else if (Engine.#current.#isBroken) __wbg_reset_state();
    else return Engine.#current;
    Engine.#current = new Engine();
    return Engine.#current;
  }

  /** Whether it has trapped. All that it had made is then lost. */
  get isBroken(): boolean {
    return this.#isBroken;
  }

  /** For a driver, which cannot itself report what one of the user's functions has thrown. */
  run<T>(work: () => T): T {
    return this.runFunction(() => {
      const result = work();
      checkCallbacks();
      return result;
    });
  }

  runFunction<T>(work: () => T): T {
    if (this.#isBroken) throw lostError();
    try {
      return work();
    } catch (error) {
      if (error instanceof Thrown) throw error.unwrap();
      // Any other exception has left it in the middle of something.
      this.#isBroken = true;
      const cause = takePanic() ?? `it ran out of memory or stack (${String(error)})`;
      throw new FlipcellError("internal", `flipcell could not go on: ${cause}`);
    }
  }
}

export function lostError(): FlipcellError {
  return new FlipcellError("internal", "this was lost to an earlier fault; open it again");
}

/** Reads one of the engine's results, and frees it at once. The collector cannot tell how much memory it holds. */
export function consume<Result extends { free(): void }, T>(result: Result, read: (result: Result) => T): T {
  const value = read(result);
  result.free();
  return value;
}
