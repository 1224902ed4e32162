import { call } from "./bridge.js";
import { EngineValue } from "./program.js";

/** Something that must recharge after each use, such as a gun. It may first be active for a while, as a shield is. */
export class Cooldown extends EngineValue {
  constructor(recharge: number, options?: { readonly activeFor?: number | undefined }) {
    super(call("Cooldown.new", recharge, options));
  }

  /** Uses it if it is ready, and says whether it was. */
  trigger(now: number): boolean {
    return call("Cooldown.trigger", this, now);
  }

  /** Whether a use is still lasting. */
  isActive(now: number): boolean {
    return call("Cooldown.is_active", this, now);
  }

  /** The seconds until it can be used again. */
  readyIn(now: number): number {
    return call("Cooldown.ready_in", this, now);
  }
}
