// What is exported in Node and in a page alike.

export { type Diagnostic, type ErrorKind, FlipcellError } from "./error.js";
export {
  type EffectOptions,
  type Frame,
  type OpenOptions,
  Show,
  type TextOptions,
  type Theme,
  type Value,
} from "./show.js";
