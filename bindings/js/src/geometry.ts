import { call, registerPoint } from "./bridge.js";
import { type Argument, argumentOf, EngineValue, PointArgument } from "./program.js";

/** A point or an offset: `[3, 4]`, `{ x: 3, y: 4 }` or a {@link Vec2}. */
export type Point = readonly number[] | { readonly x: number; readonly y: number };

/** A point or an offset, in units. A cell is one unit wide and two tall, and y points down. */
export class Vec2 extends EngineValue {
  constructor(
    public x = 0,
    public y = 0,
  ) {
    super();
  }

  /** A copy of any point. */
  static from(point: Point): Vec2 {
    return "x" in point ? new Vec2(point.x, point.y) : new Vec2(point[0] ?? NaN, point[1] ?? NaN);
  }

  /** The offset of length 1 that points so many degrees clockwise from the right. */
  static fromDegrees(degrees: number): Vec2 {
    return new Vec2(1, 0).rotated(degrees);
  }

  /** The sum of the two. */
  plus(other: Point): Vec2 {
    const { x, y } = Vec2.from(other);
    return new Vec2(this.x + x, this.y + y);
  }

  /** The way here from another point. */
  minus(other: Point): Vec2 {
    return this.plus(Vec2.from(other).times(-1));
  }

  /** The same direction, so many times as long. */
  times(factor: number): Vec2 {
    return new Vec2(this.x * factor, this.y * factor);
  }

  /** The distance from the origin. */
  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  /** How far it is from another point. */
  distance(other: Point): number {
    return this.minus(other).length();
  }

  /** The same direction at length 1. Zero stays zero. */
  normalized(): Vec2 {
    const length = this.length() || 1;
    return new Vec2(this.x / length, this.y / length);
  }

  /** Its direction in degrees clockwise from the right, from -180 to 180. */
  degrees(): number {
    return call("Vec2.degrees", this);
  }

  /** The same length, turned clockwise. */
  rotated(degrees: number): Vec2 {
    return call("Vec2.rotated", this, degrees);
  }

  /** This velocity after a bounce off a surface that faces `normal`, such as that of a hit. */
  bounced(normal: Point): Vec2 {
    return call("Vec2.bounced", this, normal);
  }

  /** Its x and its y, as in `const [x, y] = point`. */
  [Symbol.iterator](): Iterator<number> {
    return [this.x, this.y].values();
  }

  /** @internal */
  override toArgument(): Argument {
    return pointOf(this.x, this.y);
  }

  /** @internal */
  override isValid(): boolean {
    return isNumber(this.x) && isNumber(this.y);
  }
}
registerPoint((x, y) => new Vec2(x, y));

function isNumber(value: unknown): value is number {
  return typeof value === "number" && !Number.isNaN(value);
}

/** A point that has a part of another kind is given as a pair, so that the engine says what is wrong. */
function pointOf(x: unknown, y: unknown): Argument {
  return isNumber(x) && isNumber(y) ? new PointArgument(x, y) : [x, y].map((part) => argumentOf(part));
}

/** @internal A position that is given as an x and a y, or as one point. */
export function position(x: number | Point, y: number | undefined): Point {
  if (typeof x === "object") return x;
  // A constructor's default would hide a y that is missing.
  return x === undefined || y === undefined ? ([x, y] as number[]) : new Vec2(x, y);
}

/** The top left corner of a cell, in units: `cell(3, 2)` is `[3, 4]`. */
export function cell(col: number, row: number): Vec2 {
  return new Vec2(col, 2 * row);
}

/** A size in cells. */
export interface Size {
  readonly cols: number;
  readonly rows: number;
  /** The same size in units. */
  readonly units: Vec2;
}

/** @internal */
export function sizeOf([cols, rows]: readonly [number, number]): Size {
  return { cols, rows, units: cell(cols, rows) };
}

/** An upright box between two corners, in units. */
export class Bounds extends EngineValue {
  /** Its top left corner. */
  readonly min: Vec2;
  /** Its bottom right corner. */
  readonly max: Vec2;

  constructor(min: Point, max: Point) {
    super();
    this.min = Vec2.from(min);
    this.max = Vec2.from(max);
  }

  /** Its width and height. */
  get size(): Vec2 {
    return this.max.minus(this.min);
  }

  /** The point in its middle. */
  get center(): Vec2 {
    return this.min.plus(this.max).times(0.5);
  }

  /** Whether a point is inside it or on its edge. */
  contains(point: Point): boolean {
    return this.overlaps(new Bounds(point, point));
  }

  /** Whether the two boxes share a point. */
  overlaps(other: Bounds): boolean {
    const meetsAcross = this.min.x <= other.max.x && other.min.x <= this.max.x;
    return meetsAcross && this.min.y <= other.max.y && other.min.y <= this.max.y;
  }

  /** @internal */
  override toArgument(): Argument {
    return [this.min.toArgument(), this.max.toArgument()];
  }
}

/** @internal */
export function boundsFrom(name: string, ...args: unknown[]): Bounds {
  return new Bounds(...call<[Vec2, Vec2]>(name, ...args));
}
