/* global BANNER, FIRST_LINE */
// BANNER has a table of glyphs, one of colours, and the layouts from the largest down. A layout has three deflated
// streams of numbers, for glyphs, inks and backgrounds. They give its still and then its frames, each for three themes.
// It also has its still as lines of text, for where there is no colour or no Unicode.

import { Buffer } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateRawSync } from "node:zlib";

const THEMES = ["dark", "unknown", "light"];
const GUESSES = 5;
const REDUCED_MOTION_MS = 500;
const CSI = "\x1b[";

/**
 * Plays the banner once at the cursor, in the largest layout that fits, and leaves its still.
 *
 * Off a terminal it prints nothing. With CI, ACCESSIBLE or FLIPCELL_MOTION=off it prints only the still. It changes none
 * of the terminal's modes and takes no signals, so there is nothing to put back if the program ends meanwhile.
 *
 * @param {{ stream?: import("node:tty").WriteStream, theme?: "dark" | "light" }} [options]
 * @returns {Promise<void>}
 */
export async function play({ stream = process.stdout, theme } = {}) {
  const env = process.env;
  if (!stream.isTTY || env.TERM === "dumb") return;
  const look = { theme: themeOf(theme, env), depth: depthOf(stream, env) };
  const motion = env.FLIPCELL_MOTION || (isOn(env.CI) || isOn(env.ACCESSIBLE) ? "off" : "full");
  const window = windowOf(stream);
  const layout = layoutFor(window);
  if (look.depth === 1 || !hasUnicode(env)) {
    const stills = JSON.parse(inflated(layout.stills).toString());
    const lines = hasUnicode(env) ? stills.plain : stills.ascii;
    stream.write(lines.map((line) => `${[...line].slice(0, window.cols).join("")}\n`).join(""));
    return;
  }
  const frames = framesOf(layout, look.theme);
  const still = frames.next().value;

  let shown = [];
  const show = (cells) => {
    const lines = linesOf(cells, layout.cols, window.cols, look);
    const up = shown.length > 0 ? `${CSI}${shown.length}A` : "";
    const changes = lines.map((line, row) => (line === shown[row] ? "\r\n" : `\r${CSI}K${line}\r\n`)).join("");
    // The cursor is hidden only within one write, and the terminal is asked to show that at one go.
    stream.write(`${CSI}?2026h${CSI}?25l${up}${changes}${CSI}?25h${CSI}?2026l`);
    shown = lines;
  };

  // Rows that have scrolled out of the window cannot be drawn again.
  if (motion !== "off" && motion !== "none" && layout.rows < window.rows) {
    const start = Date.now();
    let end = 0;
    let lastShown = -Infinity;
    for (const delay of layout.delays) {
      const cells = frames.next().value;
      end += delay;
      const now = Date.now() - start;
      const isTooSoon = motion === "reduced" && now - lastShown < REDUCED_MOTION_MS;
      if (now < end && !isTooSoon && !stream.writableNeedDrain) {
        show(cells);
        lastShown = now;
      }
      await sleep(Math.max(0, start + end - Date.now()));
      // In a smaller window its rows have been wrapped or lost, so only those that are sure to be its own are erased.
      const resized = windowOf(stream);
      if (resized.cols < Math.min(layout.cols, window.cols) || resized.rows <= layout.rows) {
        const smaller = layoutFor(resized);
        const lines = linesOf(framesOf(smaller, look.theme).next().value, smaller.cols, resized.cols, look);
        const erase = shown.length > 0 ? `${CSI}${shown.length}A\r${CSI}J` : "";
        stream.write(erase + lines.join("\n") + "\n");
        return;
      }
    }
    show(still);
  } else {
    stream.write(linesOf(still, layout.cols, window.cols, look).join("\n") + "\n");
  }
}
export default play;

function isOn(value) {
  return Boolean(value) && !/^(0|off|false|no)$/i.test(value);
}

function themeOf(chosen, env) {
  const background = Number.parseInt(env.COLORFGBG?.split(";").at(-1), 10);
  const isLight = background === 7 || (background >= 9 && background <= 15);
  const hinted = Number.isNaN(background) ? "unknown" : isLight ? "light" : "dark";
  return [chosen, env.FLIPCELL_THEME?.toLowerCase(), hinted].find((name) => THEMES.includes(name));
}

/** Bits of colour: 1, 4, 8 or 24. */
function depthOf(stream, env) {
  const chosen = { none: 1, 16: 4, 256: 8, truecolor: 24 }[env.FLIPCELL_COLOR];
  if (chosen || env.NO_COLOR) return chosen ?? 1;
  if (/truecolor|24bit/.test(env.COLORTERM) && !env.STY && !env.FORCE_COLOR) return 24;
  return stream.getColorDepth?.() ?? 4;
}

function hasUnicode(env) {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG || "";
  return locale.includes(".") ? /\.utf-?8/i.test(locale) : locale !== "C" && locale !== "POSIX";
}

function windowOf(stream) {
  return { cols: stream.columns || 80, rows: stream.rows || 24 };
}

function layoutFor(window) {
  const narrowEnough = BANNER.layouts.filter((layout) => layout.cols <= window.cols);
  return narrowEnough.find((layout) => layout.rows < window.rows) ?? narrowEnough[0] ?? BANNER.layouts.at(-1);
}

function inflated(base64) {
  return inflateRawSync(Buffer.from(base64, "base64"));
}

/** The still, and then each frame, as three planes of places in the tables. */
function* framesOf(layout, theme) {
  const area = layout.cols * layout.rows;
  const start = THEMES.indexOf(theme) * area;
  const planes = layout.planes.map((packed) => unpack(inflated(packed), layout.cols, area));
  for (;;) yield planes.map((plane) => plane.next().value.subarray(start, start + area));
}

/** A number picks one of five guesses at a cell's value, or else gives that value. */
function* unpack(bytes, cols, area) {
  // For each theme, the value that last went with each value of the theme before it.
  const counterparts = THEMES.map(() => []);
  let offset = 0;
  let still;
  let last;
  for (;;) {
    const values = new Uint32Array(area * THEMES.length);
    for (let at = 0; at < values.length; at++) {
      let number = 0;
      for (let shift = 0, hasMore = true; hasMore; shift += 7) {
        number |= (bytes[offset] & 0x7f) << shift;
        hasMore = bytes[offset++] >= 0x80;
      }
      const known = counterparts[Math.floor(at / area)];
      const inLastTheme = at < area ? 0 : values[at - area];
      if (number === 0) values[at] = known[inLastTheme] ?? inLastTheme;
      else if (number === 1) values[at] = last[at];
      else if (number === 2) values[at] = values[at - 1];
      else if (number === 3) values[at] = values[at - cols];
      else if (number === 4) values[at] = still[at];
      else values[at] = number - GUESSES;
      known[inLastTheme] = values[at];
    }
    still ??= values;
    last = values;
    yield values;
  }
}

function linesOf([glyphs, inks, backgrounds], cols, mostCols, look) {
  const lines = [];
  for (let start = 0; start < glyphs.length; start += cols) {
    let line = "";
    let blanks = "";
    let pen = "";
    for (let col = 0; col < cols; col++) {
      const at = start + col;
      const [glyph, styles, width] = BANNER.glyphs[glyphs[at]];
      if (col + width > mostCols) break;
      const background = BANNER.colors[backgrounds[at]];
      const wanted = styles + colorCode(BANNER.colors[inks[at]], 30, look) + colorCode(background, 40, look);
      // Blanks at the end of a line would wrap in a narrower window.
      blanks += wanted === pen ? "" : `${CSI}0${wanted}m`;
      pen = wanted;
      if (glyph === " " && background === null && styles === "") {
        blanks += glyph;
      } else {
        line += blanks + glyph;
        blanks = "";
      }
    }
    lines.push(line.includes(CSI) ? `${line}${CSI}0m` : line);
  }
  return lines;
}

/** The part of an escape sequence for a colour: null for the terminal's own, a place in its palette, or "#rrggbb". */
function colorCode(color, base, { depth }) {
  if (color === null) return "";
  const basic = (index) => `;${index < 8 ? base + index : base + 52 + index}`;
  if (typeof color === "number") return color < 16 ? basic(color) : `;${base + 8};5;${color}`;
  const rgb = [1, 3, 5].map((offset) => Number.parseInt(color.slice(offset, offset + 2), 16));
  if (depth >= 24) return `;${base + 8};2;${rgb.join(";")}`;
  const brightest = Math.max(...rgb);
  const isGrey = brightest - Math.min(...rgb) < 24;
  if (depth >= 8) {
    const [r, g, b] = rgb.map((channel) => (channel < 48 ? 0 : Math.max(1, Math.round((channel - 55) / 40))));
    const grey = 232 + Math.max(0, Math.min(23, Math.round((rgb[1] - 8) / 10)));
    return `;${base + 8};5;${isGrey ? grey : 16 + 36 * r + 6 * g + b}`;
  }
  if (isGrey) return basic([0, 8, 8, 7, 15][Math.round(brightest / 64)]);
  const [r, g, b] = rgb.map((channel) => Number(channel > 0.6 * brightest));
  return basic(r + 2 * g + 4 * b);
}

/** Whether this very file is the program. A bundle that holds it has another first line. */
function isProgram() {
  try {
    const file = openSync(process.argv[1], "r");
    const start = Buffer.alloc(FIRST_LINE.length);
    readSync(file, start);
    closeSync(file);
    return start.toString() === FIRST_LINE;
  } catch {
    return false;
  }
}

if (isProgram()) void play();
