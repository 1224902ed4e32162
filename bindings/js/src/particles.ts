import { call, defer } from "./bridge.js";
import type { Color } from "./color.js";
import type { Point } from "./geometry.js";
import { EngineValue } from "./program.js";
import type { Scene } from "./scene.js";

export interface BurstOptions {
  /** The least and the most, in units a second. The default is `[5, 25]`. */
  readonly speed?: number | readonly [number, number] | undefined;
  /** The least and the most, in degrees clockwise from the right. The default is every way. */
  readonly direction?: number | readonly [number, number] | undefined;
  /** The pull downwards, in units a second each second. The default is 0. */
  readonly gravity?: number | undefined;
  /** The seconds that the longest-lived lasts. The default is 0.5. */
  readonly life?: number | undefined;
}

/** A kind of puff: so many particles, each of which passes through the colours as it ages. */
export class Burst extends EngineValue {
  declare private readonly isBurst: true;

  constructor(count: number, colors: readonly Color[], options?: BurstOptions) {
    super(call("Burst.new", count, colors, options));
  }
}

/** The bursts that are in the air. They need no update on each tick, and never disturb `tick.rng`. */
export class Particles extends EngineValue {
  constructor(seed = 0) {
    super(call("Particles.new", seed));
  }

  /** Starts a burst at a point. */
  emit(burst: Burst, at: Point, now: number): void {
    call("Particles.emit", this, burst, at, now);
  }

  /** Whether none are in the air. */
  isOver(now: number): boolean {
    return call("Particles.is_over", this, now);
  }

  /** Their picture. */
  render(now: number): Scene {
    return defer("Scene", "Particles.render", call("copy", this), now);
  }
}
