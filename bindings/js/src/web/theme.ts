import type { Theme } from "../options.js";

const MIDDLE_GREY = 127;
const themes = new Map<string, Theme>();

/** The theme of the page around an element, however that is set: light text means a dark page. */
export function themeOf(element: Element): Theme {
  const { color } = getComputedStyle(element);
  const theme = themes.get(color) ?? (brightnessOf(color) > MIDDLE_GREY ? "dark" : "light");
  themes.set(color, theme);
  return theme;
}

/** A canvas reads every notation that CSS has for a colour. */
function brightnessOf(color: string): number {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  if (!pen) return 0;
  pen.fillStyle = color;
  pen.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}
