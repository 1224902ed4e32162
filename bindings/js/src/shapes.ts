import { call, defer, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import { FlipcellError } from "./error.js";
import { type Bounds, boundsFrom, type Point, position, type Vec2 } from "./geometry.js";
import { type Argument, EngineValue } from "./program.js";
import type { Paint, Scene } from "./scene.js";

/**
 * A set of points, with no colour until `fill` or `outline` paints it. It never changes.
 *
 * For a shape of your own, write `contains` and `bounds` in a subclass. It then has all the other methods too.
 *
 * @example
 * class Diamond extends Shape {
 *   contains(point) { return Math.abs(point.x) + Math.abs(point.y) <= 4; }
 *   bounds() { return new Bounds([-4, -4], [4, 4]); }
 * }
 */
export class Shape extends EngineValue {
  constructor() {
    super();
  }

  /** Whether a point is in it. */
  contains(point: Vec2): boolean {
    return call("Shape.contains", this, point);
  }

  /** A box that holds all its points. */
  bounds(): Bounds {
    return boundsFrom("Shape.bounds", this);
  }

  /** Sets its position, which is an x and a y, or one point. */
  at(x: number | Point, y?: number): Shape {
    return defer("Shape", "Shape.at", this, position(x, y));
  }

  /** Adds to its position. */
  shifted(x: number | Point, y?: number): Shape {
    return defer("Shape", "Shape.shifted", this, position(x, y));
  }

  /** Turns it clockwise about its position. */
  rotate(degrees: number): Shape {
    return defer("Shape", "Shape.rotate", this, degrees);
  }

  /** Scales it about its position. */
  scale(factor: number): Shape {
    return defer("Shape", "Shape.scale", this, factor);
  }

  /** Only its border: the points that are less than `width` in from its edge. */
  hollow(width: number): Shape {
    return defer("Shape", "Shape.hollow", this, width);
  }

  /** The points that are in either shape. */
  union(other: Shape): Shape {
    return defer("Shape", "Shape.union", this, other);
  }

  /** The points that are in both shapes. */
  intersect(other: Shape): Shape {
    return defer("Shape", "Shape.intersect", this, other);
  }

  /** The points that are in this shape and not in the other. */
  minus(other: Shape): Shape {
    return defer("Shape", "Shape.minus", this, other);
  }

  /** The points that are in exactly one of the shapes. */
  xor(other: Shape): Shape {
    return defer("Shape", "Shape.xor", this, other);
  }

  /** Paints all of it. */
  fill(paint: Color | Paint = "default"): Scene {
    return defer("Scene", "Shape.fill", this, paint);
  }

  /** Paints its edge, as thinly as can be shown. */
  outline(paint: Color | Paint = "default"): Scene {
    return defer("Scene", "Shape.outline", this, paint);
  }

  /** @internal A shape of the user's own is made anew each time, since its fields may have changed. */
  override toArgument(): Argument {
    const prototype: unknown = Object.getPrototypeOf(this);
    if ((prototype === Shape.prototype || prototype === PathShape.prototype) && this.source) return this.source;
    if (this.contains === Shape.prototype.contains || this.bounds === Shape.prototype.bounds) {
      throw new FlipcellError("invalid", `${this.constructor.name} needs the methods contains(point) and bounds()`);
    }
    return defer("Shape", "Shape.new", (point: Vec2) => Boolean(this.contains(point)), this.bounds()).source;
  }
}
register("Shape", Shape);

/** Lines and curves, which `path` makes. `fill` paints the area that they enclose, and `outline` the path itself. */
export class PathShape extends Shape {
  /** How long it is, in units. */
  get length(): number {
    return call("PathShape.length", this);
  }

  /** The point that is this share of its length along it, from 0 to 1. */
  pointAt(share: number): Vec2 {
    return call("PathShape.point_at", this, share);
  }

  /** The way that it goes at that share of its length, in degrees clockwise from the right. */
  angleAt(share: number): number {
    return call("PathShape.angle_at", this, share);
  }

  /** Only its first part, up to this share of its length, as if it were being drawn. */
  reveal(share: number): PathShape {
    return defer("PathShape", "PathShape.reveal", this, share);
  }

  /** A line of this width along it, with round ends and corners. */
  stroke(width: number): Shape {
    return defer("Shape", "PathShape.stroke", this, width);
  }
}
register("PathShape", PathShape);

/** A path in SVG's notation, such as `"M0 10 Q20 -10 40 10"`, with points relative to its position. */
export function path(data: string): PathShape {
  return defer("PathShape", "path", data);
}

/** A canvas takes the position first, and that habit would silently give another size. `Array.map` adds an array. */
function refuseMore(more: readonly unknown[], usage: string): void {
  if (more.length === 0 || Array.isArray(more.at(-1))) return;
  throw new FlipcellError("invalid", `this takes only a size; place it afterwards, as in ${usage}.at(x, y)`);
}

/** A rectangle, whose position is its top left corner. */
export function rect(width: number, height: number, ...more: never[]): Shape {
  refuseMore(more, "rect(width, height)");
  return defer("Shape", "rect", width, height);
}

/** A circle, whose position is its centre. */
export function circle(radius: number, ...more: never[]): Shape {
  refuseMore(more, "circle(radius)");
  return defer("Shape", "circle", radius);
}

/** An ellipse, whose position is its centre. */
export function ellipse(radiusX: number, radiusY: number, ...more: never[]): Shape {
  refuseMore(more, "ellipse(radiusX, radiusY)");
  return defer("Shape", "ellipse", radiusX, radiusY);
}

/** A line with round ends. By default it is the thinnest that can be shown. */
export function line(start: Point, end: Point, width = 0): Shape {
  return defer("Shape", "line", start, end, width);
}

/** One pixel. */
export function dot(): Shape {
  return defer("Shape", "dot");
}

/** A triangle, whose corners are relative to its position. */
export function triangle(a: Point, b: Point, c: Point): Shape {
  return polygon([a, b, c]);
}

/** A polygon, whose corners are relative to its position. */
export function polygon(corners: Iterable<Point>): Shape {
  return defer("Shape", "polygon", listed(corners));
}

/** A star with one of its points straight up, whose position is its centre. */
export function star(points: number, outerRadius: number, innerRadius: number): Shape {
  return defer("Shape", "star", points, outerRadius, innerRadius);
}

/** Several shapes as one, which moves and is painted as a whole. */
export function combine(members: Iterable<Shape>): Shape {
  return defer("Shape", "combine", listed(members));
}
