// The library's sets of options. The engine reads them by name, so these only give them types.

export type Theme = "dark" | "light";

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

export interface EffectOptions {
  /** In seconds. */
  readonly duration?: number | undefined;
  readonly role?: "in" | "out" | "loop" | undefined;
  readonly direction?: "right" | "left" | "down" | "up" | undefined;
  /** The colours that it passes through. */
  readonly colors?: readonly string[] | undefined;
  /** The random seed. Change it for a different pattern. The default is 0. */
  readonly seed?: number | undefined;
}

export interface DisplayOptions {
  /** Draws for this theme, whatever the terminal's is. */
  readonly theme?: Theme | undefined;
  /** Whether it is drawn in real pixels. By default it is, where the terminal can and cells would lose detail. */
  readonly graphics?: "auto" | "on" | "off" | "kitty" | "sixel" | "iterm" | undefined;
  /** Draws in characters, and in this way. */
  readonly mode?: "ascii" | "half" | "quadrant" | "sextant" | "octant" | "braille" | undefined;
  /** Draws with this many colours, whatever the terminal has. */
  readonly color?: "truecolor" | "256" | "16" | "none" | undefined;
  /** Mixes the colours that a terminal of 16 or 256 lacks. */
  readonly dither?: boolean | undefined;
  /** Moves less, or not at all, whatever `FLIPCELL_MOTION` says. */
  readonly motion?: "full" | "reduced" | "off" | undefined;
  /** Lets the picture take up to this many rows. By default, one that is very tall shrinks to a third of the window. */
  readonly rows?: number | undefined;
}

/** @internal What the engine is told of a terminal. */
export interface Terminal {
  /** The environment, each as `NAME=value`. */
  readonly variables: readonly string[];
  readonly isTerminal: boolean;
  readonly display: DisplayOptions;
}

/** @internal What an object has for the option of this name, as text. The engine calls it. `idle-limit` is `idleLimit`. */
export function valuesOf(options: Readonly<Record<string, unknown>> | null, name: string): string[] {
  const value = options?.[name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())];
  return [value ?? []].flat().map(textOf);
}

/** JSON would put quotes around text, and has no bigint or infinity. */
function textOf(item: unknown): string {
  const isPlain = typeof item === "string" || typeof item === "number" || typeof item === "bigint";
  return isPlain ? String(item) : JSON.stringify(item);
}
