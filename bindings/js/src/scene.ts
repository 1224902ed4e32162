import type { Animation } from "./animation.js";
import { call, defer, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import { FlipcellError } from "./error.js";
import { type Bounds, boundsFrom, type Point, position, type Vec2 } from "./geometry.js";
import type { EffectOptions } from "./options.js";
import { EngineValue } from "./program.js";
import type { Shape } from "./shapes.js";

/** Whatever can be drawn: a scene, a sprite, text, or an array of pictures. */
export type Picture = Scene | string | readonly (Picture | false | null | undefined)[];

export type Anchor =
  "top-left" | "top" | "top-right" | "left" | "center" | "right" | "bottom-left" | "bottom" | "bottom-right";

/**
 * A picture: painted shapes, sprites and text, drawn in order. It never changes, so each method gives a new one.
 *
 * A scene has a position, and is scaled, turned and masked relative to that.
 *
 * @example const ship = group([rect(4, 2).fill("cyan"), text("hi").at(5, 0)]).at(10, 6);
 */
export class Scene extends EngineValue {
  /** Sets its position, which is an x and a y, or one point. */
  at(x: number | Point, y?: number): Scene {
    return defer("Scene", "Scene.at", this, position(x, y));
  }

  /** Adds to its position. */
  shifted(x: number | Point, y?: number): Scene {
    return defer("Scene", "Scene.shifted", this, position(x, y));
  }

  /** Scales it about its position, with another factor for its height if that is given. Text keeps its size. */
  scale(factor: number, vertical?: number): Scene {
    return defer("Scene", "Scene.scale", this, factor, vertical);
  }

  /** Turns it clockwise about its position. */
  rotate(degrees: number): Scene {
    return defer("Scene", "Scene.rotate", this, degrees);
  }

  /**
   * Makes it a lit solid that is `depth` units thick. `turn` swings its right edge away from us, and `tilt` tips its top
   * towards us, both in degrees. With neither it is the flat picture.
   */
  extruded(depth: number, { turn = 0, tilt = 0 }: { readonly turn?: number; readonly tilt?: number } = {}): Scene {
    return defer("Scene", "Scene.extruded", this, depth, turn, tilt);
  }

  /** Mirrors left and right. */
  flipX(): Scene {
    return defer("Scene", "Scene.flip_x", this);
  }

  /** Mirrors top and bottom. */
  flipY(): Scene {
    return defer("Scene", "Scene.flip_y", this);
  }

  /** Makes it translucent, from 0 (unseen) to 1. */
  opacity(opacity: number): Scene {
    return defer("Scene", "Scene.opacity", this, opacity);
  }

  /** Shows only the part of it that is within a shape, which is relative to its position. */
  mask(shape: Shape): Scene {
    return defer("Scene", "Scene.mask", this, shape);
  }

  /** Lays a colour over all that it draws, as strongly as that is opaque: a flash, or a shadow. */
  tint(color: Color): Scene {
    return defer("Scene", "Scene.tint", this, color);
  }

  /** Gives it another picture to show on a light terminal. */
  withLight(light: Picture): Scene {
    return defer("Scene", "Scene.with_light", this, light);
  }

  /** Keeps it at an edge or the middle of the view, whatever a camera does. */
  pinned(anchor: Anchor): Scene {
    return defer("Scene", "Scene.pinned", this, anchor);
  }

  /** Reads its coordinates as columns and rows, rather than as units. */
  inCells(): Scene {
    return defer("Scene", "Scene.in_cells", this);
  }

  /** The box around all that it draws. */
  bounds(): Bounds {
    return boundsFrom("Scene.bounds", this);
  }

  /** An animation of it under an effect, such as `"burn"`. */
  effect(name: string, options?: EffectOptions): Animation<Scene> {
    return call("Animation.effect", this, name, options);
  }
}
register("Scene", Scene);

/** Pictures drawn in order, later ones on top. They are relative to the group's position, and gaps are left out. */
export function group(members: Iterable<Picture | false | null | undefined>, ...more: never[]): Scene {
  if (more.length > 0) throw new FlipcellError("invalid", "group takes one array, as in group([first, second])");
  return defer("Scene", "group", listed(members));
}

/** A colour, or a place from 0 to 1 and a colour. Colours that have no places are spread evenly. */
export type Stop = Color | readonly [number, Color];

/** What the names in a formula stand for, as in `{ t: 1.5 }`. */
export type FormulaValues = Readonly<Record<string, number>>;

/** A colour for every point, to use in place of one colour. Points are relative to what is painted. */
export class Paint extends EngineValue {
  /** TypeScript tells classes apart by their members. */
  declare private readonly isPaint: true;

  /** A gradient along a line, as in `rect(20, 10).fill(Paint.linear([0, 0], [0, 10], ["navy", "orange"]))`. */
  static linear(start: Point, end: Point, stops: readonly Stop[]): Paint {
    return defer("Paint", "Paint.linear", start, end, stops);
  }

  /** A gradient from a centre out to a radius. */
  static radial(center: Point, radius: number, stops: readonly Stop[]): Paint {
    return defer("Paint", "Paint.radial", center, radius, stops);
  }

  /**
   * A gradient in which a formula of x and y gives each point its place, from 0 to 1. The formula is written as in a
   * scene file, and the engine works it out. `values` gives its other names.
   *
   * @example
   * rect(80, 48).fill(Paint.formula("0.5 + 0.5 * sin(x / 6 + t)", ["navy", "gold"], { t: seconds }))
   */
  static formula(formula: string, stops: readonly Stop[], values: FormulaValues = {}): Paint {
    return defer("Paint", "Paint.formula", formula, stops, values);
  }

  /**
   * Fills shapes with letters. In each cell a formula picks one from the ramp: 0 is the first, and 1 the last.
   *
   * @example
   * rect(80, 48).fill(Paint.glyphs("noise(x / 8, y / 8, t)", " .:*#", "green", { t: seconds }))
   */
  static glyphs(formula: string, ramp: string, color: Color | Paint = "default", values: FormulaValues = {}): Paint {
    return defer("Paint", "Paint.glyphs", formula, ramp, color, values);
  }

  /** Any function from a point to a colour. It is called for each pixel, so `Paint.formula` is far quicker. */
  static fromFunction(colorAt: (point: Vec2) => Color): Paint {
    return defer("Paint", "Paint.from_function", colorAt);
  }
}
register("Paint", Paint);
