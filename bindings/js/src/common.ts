// What is exported in Node and in a page alike.

import { addAllHints } from "./hints.js";

addAllHints();

export { Animation, type Keyframe, keyframes, tween } from "./animation.js";
export { Camera } from "./camera.js";
export * from "./characters.js";
export * from "./clips.js";
export * from "./collisions.js";
export * from "./color.js";
export { Cooldown } from "./cooldown.js";
export { type Diagnostic, type ErrorKind, FlipcellError } from "./error.js";
export * from "./game.js";
export { Bounds, cell, type Point, type Size, Vec2 } from "./geometry.js";
export * from "./grids.js";
export * from "./maps.js";
export * from "./menus.js";
export type * from "./options.js";
export * from "./particles.js";
export { ready, type Source } from "./platform.js";
export { Rng } from "./rng.js";
export { Save } from "./save.js";
export * from "./scene.js";
export * from "./session.js";
export * from "./shapes.js";
export { type Frame, open, Show, type Showable, type ShowOptions, type Value } from "./show.js";
export * from "./sound.js";
export { Sprite } from "./sprite.js";
export {
  type AwaitableText,
  type Border,
  Font,
  Log,
  panel,
  type PanelOptions,
  type Style,
  Text,
  text,
  type TextOptions,
} from "./text.js";
