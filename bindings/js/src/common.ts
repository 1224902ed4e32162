// What is exported in Node and in a page alike.

export { type Diagnostic, type ErrorKind, FlipcellError } from "./error.js";
export type { DisplayOptions, EffectOptions, OpenOptions, Theme } from "./options.js";
export { type Frame, Show, type TextOptions, type Value } from "./show.js";
