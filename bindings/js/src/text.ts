import { call, defer, register } from "./bridge.js";
import type { Color } from "./color.js";
import { openFile } from "./files.js";
import type { EffectOptions } from "./options.js";
import { ready, type Source } from "./platform.js";
import { EngineValue } from "./program.js";
import { type Paint, type Picture, Scene } from "./scene.js";
import { Show } from "./show.js";

export type Border = "round" | "square" | "double" | "bubble";
export type Style = "bold" | "dim" | "italic" | "underline" | "reverse" | "strike";

export interface TextOptions {
  /**
   * Writes it in large letters: `"standard"`, `"block"` or `"pixel"`, which is three rows tall where those are six; or a
   * FIGlet font, by its path or file URL. A page must fetch one first, with {@link Font.open}.
   */
  readonly font?: "standard" | "block" | "pixel" | (string & {}) | URL | Font | undefined;
  /** A colour, a paint, or a list of colours for a gradient from left to right. By default it has the terminal's. */
  readonly color?: Color | Paint | readonly Color[] | undefined;
}

/**
 * Lines of text, which {@link text} makes. Set its colours and style before you place it with `at`.
 *
 * @example text("The ").plus(text("red dragon").color("red").bold()).plus(" bites")
 */
export class Text extends Scene {
  /**
   * A banner: a show of this text alone, with an effect on it.
   *
   * @example await text("hello", { font: "block" }).withEffect("burn").play();
   */
  withEffect(name: string, options?: EffectOptions): Show {
    return new Show(this).withEffect(name, options);
  }

  /** The columns of its longest line. */
  get width(): number {
    return call("Text.width", this);
  }

  /** Its rows. */
  get height(): number {
    return call("Text.height", this);
  }

  /** Joins more text to it. Each part keeps its own colours and style. */
  plus(other: Text | string): Text {
    return defer("Text", "Text.plus", this, other);
  }

  /** Sets the colour of the letters that have none of their own. A list of colours is a gradient across it. */
  color(paint: Color | Paint | readonly Color[]): Text {
    return defer("Text", "Text.color", this, paint);
  }

  /** Sets its background. Without one, a letter stands on whatever is beneath it. */
  background(color: Color): Text {
    return defer("Text", "Text.background", this, color);
  }

  /** Adds styles. */
  style(...styles: Style[]): Text {
    return defer("Text", "Text.style", this, styles);
  }

  /** Makes it bold. */
  bold(): Text {
    return this.style("bold");
  }

  /** Lets what is beneath show through its spaces. */
  seeThrough(): Text {
    return defer("Text", "Text.see_through", this);
  }

  /** Centres each line on its position. */
  centered(): Text {
    return defer("Text", "Text.centered", this);
  }

  /** Ends each line at its position. */
  rightAligned(): Text {
    return defer("Text", "Text.right_aligned", this);
  }

  /** Shows only a share of its letters, from 0 to 1, as if it were being typed. */
  reveal(share: number): Text {
    return defer("Text", "Text.reveal", this, share);
  }

  /** Breaks its lines at spaces, so that none is wider than this. */
  wrapped(cols: number): Text {
    return defer("Text", "Text.wrapped", this, cols);
  }

  /** Pads it with spaces into a solid box, with so many columns and rows on each side. */
  padded(cols: number, rows = 0): Text {
    return defer("Text", "Text.padded", this, cols, rows);
  }

  /** The text in a box that fits it. */
  boxed(border: Border = "round", color?: Color): Scene {
    return defer("Scene", "Text.boxed", this, border, color);
  }
}
register("Text", Text);

/** Text that can also be awaited, which gives a show of it alone. Give that an effect, and it is a banner. */
export class AwaitableText extends Text implements Promise<Show> {
  get [Symbol.toStringTag](): string {
    return "Text";
  }

  then<A = Show, B = never>(
    onShow?: ((show: Show) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return ready()
      .then(() => new Show(this))
      .then(onShow, onError);
  }

  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): Promise<Show | B> {
    return this.then(undefined, onError);
  }

  finally(onEnd?: (() => void) | null): Promise<Show> {
    return this.then().finally(onEnd);
  }
}
register("AwaitableText", AwaitableText);

/**
 * Text to draw, with its top left corner at its position. It may have several lines.
 *
 * By itself it is a banner that fits its window: large letters break at words, then take a smaller font, then plain letters.
 */
export function text(words: unknown, options?: TextOptions): AwaitableText {
  const settings = options?.font instanceof URL ? { ...options, font: pathOf(options.font) } : options;
  return defer("AwaitableText", "text", String(words), settings);
}

/** The path of a file's URL. On Windows that starts with the drive. */
function pathOf(url: URL): string {
  return decodeURIComponent(url.pathname).replace(/^\/(?=[a-z]:)/i, "");
}

/** A FIGlet or TOIlet font, for {@link text}. */
export class Font extends EngineValue {
  declare private readonly isFont: true;

  /** Opens a `.flf` or `.tlf` file. */
  static open(source: Source): Promise<Font> {
    return openFile("Font.open", source);
  }
}
register("Font", Font);

export interface PanelOptions {
  readonly title?: Text | string | undefined;
  /** The default is `"round"`. */
  readonly border?: Border | undefined;
  /** The colour of its border and its title. */
  readonly color?: Color | undefined;
  readonly background?: Color | undefined;
  /** It starts at the first cell inside, and is cut off at the border. */
  readonly content?: Picture | undefined;
}

/** A box of so many columns and rows, its border included. */
export function panel(cols: number, rows: number, options?: PanelOptions): Scene {
  return defer("Scene", "panel", cols, rows, options);
}

/** A game's messages. It keeps the last 1,000. */
export class Log extends EngineValue {
  constructor() {
    super(call("Log.new"));
  }

  /** Adds a message, on a line of its own. */
  push(message: Text | string): void {
    call("Log.push", this, message);
  }

  /** Forgets every message. */
  clear(): void {
    call("Log.clear", this);
  }

  /** The newest lines that fit, wrapped at words. */
  render(cols: number, rows: number): Text {
    return call("Log.render", this, [cols, rows]);
  }
}
