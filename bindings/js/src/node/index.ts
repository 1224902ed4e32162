export * from "../common.js";
export { Inline, type InlineOptions } from "./inline.js";
export { open, type Source, text } from "./open.js";
