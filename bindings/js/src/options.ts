// The library's sets of options. The engine reads them by name, so these only give them types.

import type { Color } from "./color.js";

export type Theme = "dark" | "light";
export type Mode = "ascii" | "half" | "quadrant" | "sextant" | "octant" | "braille";
export type Graphics = "auto" | "on" | "off" | "kitty" | "sixel" | "iterm";
export type ColorDepth = "truecolor" | "256" | "16" | "none";

/** How a file is read and played, for `open`. */
export interface OpenOptions {
  /** For bytes: the path that they stand for. Messages use it, and the files that they name are looked for beside it. */
  readonly name?: string | undefined;
  /** Uses only this clip, or these frames, as in `"6-11"`. */
  readonly clip?: string | undefined;
  /** Cuts a plain sheet into frames of this many pixels, as in `"16x16"`. */
  readonly grid?: string | undefined;
  /** Pixels around the grid. */
  readonly margin?: number | undefined;
  /** Pixels between the grid's frames. */
  readonly spacing?: number | undefined;
  /** Makes an image's pixels of this colour transparent, as in `"magenta"`. */
  readonly transparent?: string | undefined;
  /** Wraps text art at this many columns. */
  readonly width?: number | undefined;
  /** Plays this many times as fast. */
  readonly speed?: number | undefined;
  /** Plays backwards. */
  readonly reverse?: boolean | undefined;
  /** Plays one cycle and ends. */
  readonly once?: boolean | undefined;
  /** Plays for ever. */
  readonly loop?: boolean | undefined;
  /** Scales by a factor, or to fit. */
  readonly scale?: number | "fit" | undefined;
}

/** Changes to an effect, as in `show.withEffect("burn", { duration: 2 })`. */
export interface EffectOptions {
  /** The seconds of one pass. Each effect has its own default. */
  readonly duration?: number | undefined;
  /** Whether it brings the picture in, takes it out, or passes over it again and again. Each effect has its own default. */
  readonly role?: "in" | "out" | "loop" | undefined;
  /** The way that it sweeps across the picture. */
  readonly direction?: "right" | "left" | "down" | "up" | undefined;
  /** The colours that it passes through. */
  readonly colors?: readonly string[] | undefined;
  /** The random seed. Change it for a different pattern. The default is 0. */
  readonly seed?: number | undefined;
  /** How far it moves cells and how much it tints them, where 1 is as usual. With it, block letters move by half rows. */
  readonly strength?: number | undefined;
  /** Leaves the colours of what it is on as they are. */
  readonly keepColors?: boolean | undefined;
}

/** How a picture is drawn in a terminal. Whatever is left out is detected. */
export interface DisplayOptions {
  /** Draws for this theme, whatever the terminal's is. */
  readonly theme?: Theme | undefined;
  /** Whether it is drawn in real pixels. By default it is, where the terminal can and cells would lose detail. */
  readonly graphics?: Graphics | undefined;
  /** The characters that draw pixels, such as "braille". Giving one turns real pixels off. */
  readonly mode?: Mode | undefined;
  /** Draws with this many colours, whatever the terminal has. */
  readonly color?: ColorDepth | undefined;
  /** Mixes the colours that a terminal of 16 or 256 lacks. */
  readonly dither?: boolean | undefined;
  /** Moves less, or not at all, whatever `FLIPCELL_MOTION` says. */
  readonly motion?: "full" | "reduced" | "off" | undefined;
  /** Lets the picture take up to this many rows. By default, one that is very tall shrinks to a third of the window. */
  readonly rows?: number | undefined;
}

/** How a game or a show is drawn on the whole screen. In a page only `parent` and `buttons` count. */
export interface ScreenOptions extends Pick<DisplayOptions, "theme" | "graphics" | "mode" | "color" | "dither"> {
  /** In a page: the element to play in, which needs a height. By default it covers the window. */
  readonly parent?: { append(element: never): void } | undefined;
  /** In a page on a touch screen: more buttons, each a key's name with its label, as in `{ space: "Flap" }`. */
  readonly buttons?: Readonly<Record<string, string>> | undefined;
}

/** How a stage looks, for `new Show` and `new Stage`. */
export interface StageOptions {
  /** By default the terminal's own shows. */
  readonly background?: Color | undefined;
  /** How pixels are drawn in characters. The default is `"half"`, in which a cell has two. */
  readonly mode?: Mode | undefined;
  /** The character that the mode `"ascii"` draws with. The default is `"#"`. */
  readonly ink?: string | undefined;
  /** A factor, or `"fit"` to fill the window. By default it only shrinks, in a window that is too small. */
  readonly scale?: number | "fit" | undefined;
  /** With `"on"`, it is drawn in real pixels where the terminal has them. */
  readonly graphics?: Graphics | undefined;
}

/** The kinds of file that can be exported, by their endings. */
export type ExportFormat =
  "gif" | "png" | "apng" | "webp" | "svg" | "html" | "cast" | "ans" | "txt" | "json" | "mjs" | "wav";

/** What an export holds and how it looks, as in `show.export("a.gif", { fps: 25 })`. */
export interface ExportOptions {
  /** Takes a still of this moment. Times are in seconds. */
  readonly at?: number | undefined;
  /** Starts at this time. */
  readonly from?: number | undefined;
  /** Ends at this time. */
  readonly to?: number | undefined;
  /** Frames a second. By default it keeps its own frames, or takes 30. */
  readonly fps?: number | undefined;
  /** Scales by a factor, or to fit. */
  readonly scale?: number | "fit" | undefined;
  /** Fits it to so many columns and rows. */
  readonly size?: readonly [number, number] | undefined;
  /** A cell's width and height in pixels. The default is `[8, 16]`. */
  readonly cell?: readonly [number, number] | undefined;
  /** `"dark"`, `"light"`, `"transparent"` or a colour. */
  readonly background?: string | undefined;
  /** The characters that draw pixels, such as "braille". Giving one turns real pixels off. */
  readonly mode?: Mode | undefined;
  /** With `"on"`, draws in real pixels. */
  readonly graphics?: Graphics | undefined;
  /** Reduces the colours. */
  readonly color?: ColorDepth | undefined;
  /** Mixes the colours that those lack. */
  readonly dither?: boolean | undefined;
  /** Loops for ever, whatever the show does. */
  readonly loop?: boolean | undefined;
  /** Lets a scene file take text from under this folder. */
  readonly root?: string | undefined;
  /** Lets it overwrite one of its own inputs. */
  readonly force?: boolean | undefined;
}

/** @internal What the engine is told of a terminal. */
export interface Terminal {
  /** The environment, each as `NAME=value`. */
  readonly variables: readonly string[];
  readonly isTerminal: boolean;
  readonly display: DisplayOptions;
}

/** For opening a file that you do not trust, or one that is on no disk. */
export interface GivenFiles {
  /**
   * The only files that may be read, by their paths. Nothing is then taken from the disk or the network.
   *
   * @example await open("scene.toml", { files: new Map([["scene.toml", scene], ["hero.png", picture]]) });
   */
  readonly files?: ReadonlyMap<string, Uint8Array> | undefined;
}
