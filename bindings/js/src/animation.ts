import { call, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import type { Point, Vec2 } from "./geometry.js";
import type { EffectOptions } from "./options.js";
import { type Argument, EngineValue } from "./program.js";
import type { Picture, Scene } from "./scene.js";
import type { Value } from "./show.js";

/**
 * A duration, and a function from time to a value. It never changes, so each method gives a new one.
 *
 * When its values are pictures, a `Show` plays and exports it. After its duration it holds its last value. The function
 * may be asked about any time, in any order, and more than once. So it should keep no state.
 *
 * @example const spin = new Animation(2, (time) => star(5, 9, 4).rotate(36 * time).at(10, 10).fill("gold"));
 */
export class Animation<T> extends EngineValue {
  /** @internal The functions and the animations that it was made from, if any of them is or has one of the user's. */
  declare held: Holder | undefined;

  /** Times are in seconds. */
  constructor(duration: number, valueAt: (time: number) => T) {
    const made = derive("Animation.new", duration, valueAt);
    super(made);
    this.held = made.held;
  }

  /** The frames that are numbered from `first` to `last`, both included, sharing the duration equally. */
  static frames<T>(first: number, last: number, duration: number, frame: (frame: number) => T): Animation<T> {
    return derive("Animation.frames", first, last, duration, frame);
  }

  /** One after another. The durations add up. */
  static sequence<T>(parts: Iterable<Animation<T>>): Animation<T> {
    return derive("Animation.sequence", listed(parts));
  }

  /** Pictures at the same time, later ones on top. It lasts as long as the longest. */
  static parallel(parts: Iterable<Animation<Picture> | Scene>): Animation<Scene> {
    return derive("Animation.parallel", listed(parts));
  }

  /** The value of a variable, which `Show.withVar` declares and `Inline.set` changes. */
  static var(name: string): Animation<Value> {
    return call("Animation.var", name);
  }

  /** The seconds of one pass. */
  get duration(): number {
    return call("Animation.duration", bare(this));
  }

  /** Whether it goes on after its duration. */
  get isEndless(): boolean {
    return call("Animation.is_endless", bare(this));
  }

  /** Its value at a time. */
  at(time: number): T {
    // The last argument is only there to keep its functions alive during the call.
    return call("Animation.at", bare(this), time, this.held);
  }

  /** Passes each value through a function, as to make a picture of a number. */
  map<U>(change: (value: T) => U): Animation<U> {
    return derive("Animation.map", this, change);
  }

  /** Runs two at once, and combines their values. It lasts as long as the longer. */
  zip<U, V>(other: Animation<U>, combine: (own: T, other: U) => V): Animation<V> {
    return derive("Animation.zip", this, other, combine);
  }

  /** Plays one pass of this, and then the other. */
  followedBy<U>(other: Animation<U>): Animation<T | U> {
    return derive("Animation.sequence", [this, other]);
  }

  /** Changes its pace by a curve, such as `"in-quad"`, `"out-bounce"`, `"in-out-sine"` or `"spring"`. */
  ease(ease: string): Animation<T> {
    return derive("Animation.ease", this, ease);
  }

  /** Holds its first value for a while before it starts. */
  delay(seconds: number): Animation<T> {
    return derive("Animation.delay", this, seconds);
  }

  /** Ends at this time: it is cut short there, or holds or loops until then. */
  lasting(duration: number): Animation<T> {
    return derive("Animation.lasting", this, duration);
  }

  /** Speeds it up or slows it down, so that one pass takes this long. */
  stretch(duration: number): Animation<T> {
    return derive("Animation.stretch", this, duration);
  }

  /** Plays it so many times as fast. */
  speed(factor: number): Animation<T> {
    return derive("Animation.speed", this, factor);
  }

  /** Plays it backwards. */
  reverse(): Animation<T> {
    return derive("Animation.reverse", this);
  }

  /** Plays it there and back, in twice the time. */
  pingPong(): Animation<T> {
    return derive("Animation.ping_pong", this);
  }

  /** Plays it so many times. */
  repeat(times: number): Animation<T> {
    return derive("Animation.repeat", this, times);
  }

  /** Repeats it for ever. */
  looped(): Animation<T> {
    return derive("Animation.looped", this);
  }

  /** Marks a moment, for `Show.withSound`. */
  marker(time: number, name: string): Animation<T> {
    return derive("Animation.marker", this, time, name);
  }

  /** Puts an effect on its pictures, such as `"burn"`. */
  effect(this: Animation<Picture>, name: string, options?: EffectOptions): Animation<Scene> {
    return derive("Animation.effect", this, name, options);
  }

  /** @internal Whatever else takes it may outlast it, and so must keep its functions alive. */
  override toArgument(): Argument {
    return this.held ? call<EngineValue>("Animation.keeping", bare(this), this.held).source : this.source;
  }
}
register("Animation", Animation);

/** @internal It stays in JavaScript, since it is not a plain object. */
class Holder {
  constructor(readonly values: readonly unknown[]) {}
}

/**
 * Makes an animation that holds its functions itself, and lets the engine reach them only weakly.
 *
 * The collector cannot see into the engine. So an enemy whose animation's function refers to it would never be freed.
 */
function derive<T>(name: string, ...args: unknown[]): Animation<T> {
  const held: unknown[] = [];
  const weaken = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(weaken);
    if (value instanceof Animation) {
      if (value.held) held.push(value.held);
      return bare(value);
    }
    if (typeof value !== "function") return value;
    held.push(value);
    return weakCaller(new WeakRef(value as (...given: unknown[]) => unknown));
  };
  const made = call<Animation<T>>(name, ...args.map(weaken));
  if (held.length > 0) made.held = new Holder(held);
  return made;
}

/** This stands alone, since a closure holds all that its neighbours use. */
function weakCaller(reference: WeakRef<(...given: unknown[]) => unknown>): (...given: unknown[]) => unknown {
  return (...given) => reference.deref()?.(...given);
}

/** The engine's value, without a hold on its functions. */
function bare(animation: Animation<unknown>): EngineValue {
  if (!animation.held) return animation;
  return Object.assign(Object.create(EngineValue.prototype) as EngineValue, { source: animation.source });
}

/**
 * Goes from one number, point or colour to another at an even speed.
 *
 * @example const fall = tween([8, 4], [70, 40], 2).ease("out-bounce").map((place) => circle(4).at(place).fill("gold"));
 */
export function tween(start: number, end: number, duration: number): Animation<number>;
export function tween(start: Point, end: Point, duration: number): Animation<Vec2>;
export function tween(start: Color, end: Color, duration: number): Animation<string>;
export function tween(start: unknown, end: unknown, duration: number): Animation<unknown> {
  return call("tween", start, end, duration);
}

/** A time, a value, and perhaps the ease that leads to it. */
export type Keyframe<T> = readonly [time: number, value: T, ease?: string];

/**
 * Numbers, points or colours at given times.
 *
 * @example const height = keyframes([[0, 40], [0.5, 10, "out-quad"], [1, 40, "in-quad"]]);
 */
export function keyframes(keys: Iterable<Keyframe<number>>): Animation<number>;
export function keyframes(keys: Iterable<Keyframe<Point>>): Animation<Vec2>;
export function keyframes(keys: Iterable<Keyframe<Color>>): Animation<string>;
export function keyframes(keys: Iterable<Keyframe<unknown>>): Animation<unknown> {
  return call("keyframes", listed(keys));
}
