export * from "../common.js";
export { FlipCell } from "./element.js";
export { open, type Source, text } from "./open.js";
