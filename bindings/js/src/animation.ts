import { call, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import type { Point, Vec2 } from "./geometry.js";
import type { EffectOptions } from "./options.js";
import { EngineValue } from "./program.js";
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
  /** Times are in seconds. */
  constructor(duration: number, valueAt: (time: number) => T) {
    super(call("Animation.new", duration, valueAt));
  }

  /** The frames that are numbered from `first` to `last`, both included, sharing the duration equally. */
  static frames<T>(first: number, last: number, duration: number, frame: (frame: number) => T): Animation<T> {
    return call("Animation.frames", first, last, duration, frame);
  }

  /** One after another. The durations add up. */
  static sequence<T>(parts: Iterable<Animation<T>>): Animation<T> {
    return call("Animation.sequence", listed(parts));
  }

  /** Pictures at the same time, later ones on top. It lasts as long as the longest. */
  static parallel(parts: Iterable<Animation<Picture> | Scene>): Animation<Scene> {
    return call("Animation.parallel", listed(parts));
  }

  /** The value of a variable, which `Show.withVar` declares and `Inline.set` changes. */
  static var(name: string): Animation<Value> {
    return call("Animation.var", name);
  }

  /** The seconds of one pass. */
  get duration(): number {
    return call("Animation.duration", this);
  }

  /** Whether it goes on after its duration. */
  get isEndless(): boolean {
    return call("Animation.is_endless", this);
  }

  /** Its value at a time. */
  at(time: number): T {
    return call("Animation.at", this, time);
  }

  /** Passes each value through a function, as to make a picture of a number. */
  map<U>(change: (value: T) => U): Animation<U> {
    return call("Animation.map", this, change);
  }

  /** Runs two at once, and combines their values. It lasts as long as the longer. */
  zip<U, V>(other: Animation<U>, combine: (own: T, other: U) => V): Animation<V> {
    return call("Animation.zip", this, other, combine);
  }

  /** Plays one pass of this, and then the other. */
  followedBy<U>(other: Animation<U>): Animation<T | U> {
    return call("Animation.sequence", [this, other]);
  }

  /** Changes its pace by a curve, such as `"in-quad"`, `"out-bounce"`, `"in-out-sine"` or `"spring"`. */
  ease(ease: string): Animation<T> {
    return call("Animation.ease", this, ease);
  }

  /** Holds its first value for a while before it starts. */
  delay(seconds: number): Animation<T> {
    return call("Animation.delay", this, seconds);
  }

  /** Ends at this time: it is cut short there, or holds or loops until then. */
  lasting(duration: number): Animation<T> {
    return call("Animation.lasting", this, duration);
  }

  /** Speeds it up or slows it down, so that one pass takes this long. */
  stretch(duration: number): Animation<T> {
    return call("Animation.stretch", this, duration);
  }

  /** Plays it so many times as fast. */
  speed(factor: number): Animation<T> {
    return call("Animation.speed", this, factor);
  }

  /** Plays it backwards. */
  reverse(): Animation<T> {
    return call("Animation.reverse", this);
  }

  /** Plays it there and back, in twice the time. */
  pingPong(): Animation<T> {
    return call("Animation.ping_pong", this);
  }

  /** Plays it so many times. */
  repeat(times: number): Animation<T> {
    return call("Animation.repeat", this, times);
  }

  /** Repeats it for ever. */
  looped(): Animation<T> {
    return call("Animation.looped", this);
  }

  /** Marks a moment, for `Show.withSound`. */
  marker(time: number, name: string): Animation<T> {
    return call("Animation.marker", this, time, name);
  }

  /** Puts an effect on its pictures, such as `"burn"`. */
  effect(this: Animation<Picture>, name: string, options?: EffectOptions): Animation<Scene> {
    return call("Animation.effect", this, name, options);
  }
}
register("Animation", Animation);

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
