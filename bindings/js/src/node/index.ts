import "./platform.js";

export * from "../common.js";
export { Inline, type InlineOptions } from "./inline.js";
export { Widget, type WidgetOptions } from "./widget.js";
