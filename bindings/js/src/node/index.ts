/**
 * Mascots, banners, animations and games. Start with {@link Inline}, {@link open}, {@link text} or {@link Game}.
 *
 * @module flipcell
 */

import "./platform.js";

export * from "../common.js";
export { Inline, type InlineOptions } from "./inline.js";
export { Widget, type WidgetOptions } from "./widget.js";
