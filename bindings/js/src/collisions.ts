import { call, defer, listed, register } from "./bridge.js";
import type { Color } from "./color.js";
import { type Bounds, boundsFrom, type Point, Vec2 } from "./geometry.js";
import type { TileMap } from "./maps.js";
import { EngineValue } from "./program.js";
import type { Paint, Scene } from "./scene.js";

/** Where a moving body first touches another. */
export interface Hit {
  /** How far along the move that is, from 0 to 1. */
  readonly share: number;
  /** The way that the other's surface faces there. */
  readonly normal: Vec2;
}

/**
 * A box, a circle or a capsule, for collisions. It never changes. Wherever one is wanted, `Bounds` will do.
 *
 * @example Body.circle(bird, 2).touches(Body.rect([30, 10], [6, 20]))
 */
export class Body extends EngineValue {
  /** An upright box, by its centre and its width and height. */
  static rect(center: Point, size: Point): Body {
    return defer("Body", "Body.rect", center, size);
  }

  /** A circle. */
  static circle(center: Point, radius: number): Body {
    return defer("Body", "Body.circle", center, radius);
  }

  /** All that is within `radius` of a line. */
  static capsule(start: Point, end: Point, radius: number): Body {
    return defer("Body", "Body.capsule", start, end, radius);
  }

  /** Its centre. */
  get center(): Vec2 {
    return call("Body.center", this);
  }

  /** The box around it. */
  bounds(): Bounds {
    return boundsFrom("Shape.bounds", this);
  }

  /** The same body with its centre somewhere else. */
  movedTo(center: Point): Body {
    return defer("Body", "Body.moved_to", this, center);
  }

  /** Whether the two share a point. */
  touches(other: Body | Bounds): boolean {
    return call("Body.touches", this, other);
  }

  /** Where along a move it first touches the other, however fast it goes and however thin that is. */
  sweep(motion: Point, other: Body | Bounds): Hit | undefined {
    const hit = call<[number, Vec2] | undefined>("Body.sweep", this, motion, other);
    return hit && { share: hit[0], normal: hit[1] };
  }

  /** Its box as a platform for `Mover.slide`, which stops only what falls on it. */
  oneWay(): Solids {
    return defer<Body>("Solid", "Body.one_way", this);
  }

  /** Paints it, exactly where it is. */
  fill(paint: Color | Paint = "default"): Scene {
    return defer("Scene", "Shape.fill", this, paint);
  }

  /** Paints its edge. */
  outline(paint: Color | Paint = "default"): Scene {
    return defer("Scene", "Shape.outline", this, paint);
  }
}
register("Body", Body);

/** Whatever stops a {@link Mover}. */
export type Solids = TileMap | Body | Bounds | readonly Solids[];

/**
 * A body that moves, and slides along what it meets: a hero, or anything else that walks or falls. It collides as its
 * box, and passes through nothing however fast it goes. Gravity and steering are yours.
 *
 * @example
 * this.hero.velocity.y += 200 * tick.dt;
 * this.hero.slide(level, tick.dt);
 */
export class Mover extends EngineValue {
  /** In units a second. */
  velocity = new Vec2();
  /** Whether its last move left it standing on something. */
  isOnFloor = false;
  /** Whether its last move left it touching something above. */
  isOnCeiling = false;
  /** -1 if its last move left it against a wall on its left, 1 for one on its right, and otherwise 0. */
  wall = 0;

  constructor(body: Body | Bounds) {
    super(call("Mover.new", body));
  }

  /** Where it is. Set it to jump elsewhere. */
  get body(): Body {
    return call("Mover.body", this);
  }

  set body(body: Body) {
    call("Mover.set_body", this, body);
  }

  /** The middle of its bottom edge. */
  get feet(): Vec2 {
    return call("Mover.feet", this);
  }

  /** Moves for `dt` seconds. What stops it takes that part of its velocity. */
  slide(solids: Solids, dt: number): void {
    const outcome = call<[Vec2, boolean, boolean, number]>("Mover.slide", this, this.velocity, listed(solids), dt);
    [this.velocity, this.isOnFloor, this.isOnCeiling, this.wall] = outcome;
  }

  /** Lets it fall through the one-way platform that it stands on. */
  dropThrough(): void {
    call("Mover.drop_through", this);
  }
}
