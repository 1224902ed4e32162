import "./platform.js";

export * from "../common.js";
export { Inline, type InlineOptions } from "./inline.js";
