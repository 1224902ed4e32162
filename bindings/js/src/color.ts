import { call } from "./bridge.js";

/**
 * A CSS name such as `"gold"`, `"#fc3"`, `"#ffcc33"` or `"#ffcc3380"`, or a red, green, blue and perhaps opacity, each
 * a whole number from 0 to 255. `"default"` is the terminal's own text colour, and `"ansi-red"` and the like follow the
 * user's theme.
 */
export type Color = string | readonly number[];

/** The colour of a hue in degrees, and a saturation and a value from 0 to 1. */
export function hsv(hue: number, saturation = 1, value = 1): string {
  return call("hsv", hue, saturation, value);
}

/** The colour that is `share` of the way from the first to the second. */
export function mix(first: Color, second: Color, share = 0.5): string {
  return call("mix", first, second, share);
}

/** The same colour with its opacity multiplied by a number from 0 to 1. */
export function faded(color: Color, opacity: number): string {
  return call("faded", color, opacity);
}
