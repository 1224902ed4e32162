import { call, defer } from "./bridge.js";
import { type Bounds, boundsFrom, type Point, type Vec2 } from "./geometry.js";
import { EngineValue } from "./program.js";
import type { Picture, Scene } from "./scene.js";
import type { Sprite } from "./sprite.js";

/** Which part of a world is in view. Move it in `tick`, and pass the world through `view` in `render`. */
export class Camera extends EngineValue {
  /**
   * @param size The view's width and height in units, which are usually the stage's.
   * @param options `bounds` is the part of the world that it keeps within, such as a map's.
   */
  constructor(size: Point, options?: { readonly bounds?: Bounds | undefined }) {
    super(call("Camera.new", size, options));
  }

  /** The part of the world that is in view. */
  get visible(): Bounds {
    return boundsFrom("Camera.visible", this);
  }

  /** Moves its top left corner a share of the way to a point: 1 jumps there, and 0.1 on each tick trails it. */
  follow(target: Point, share = 1): void {
    call("Camera.follow", this, target, share);
  }

  /** Moves its middle a share of the way to a point. */
  centerOn(target: Point, share = 1): void {
    call("Camera.center_on", this, target, share);
  }

  /** Shakes it by up to so many units, dying away in 0.3 s. */
  shake(strength: number, now: number): void {
    call("Camera.shake", this, strength, now);
  }

  /** The point of the world that is at a point of the stage, such as the mouse. */
  toWorld(point: Point): Vec2 {
    return call("Camera.to_world", this, point);
  }

  /** A picture of the world, as the camera sees it. */
  view(scene: Picture, now: number): Scene {
    return defer("Scene", "Camera.view", this.#asItIs(), scene, now);
  }

  /** A picture that moves `depth` times as far as the world: less than 1 for what is far away. */
  parallax(scene: Picture, depth: number, now: number): Scene {
    return defer("Scene", "Camera.parallax", this.#asItIs(), scene, depth, now);
  }

  /** A sprite that repeats sideways without end, with its top at `y`, and moves `depth` times as far as the world. */
  backdrop(sprite: Sprite, y: number, depth: number, now: number): Scene {
    return defer("Scene", "Camera.backdrop", this.#asItIs(), sprite, y, depth, now);
  }

  /** A picture may be drawn after the camera has moved on. */
  #asItIs(): EngineValue {
    return call("copy", this);
  }
}
