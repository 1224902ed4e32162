import { call, defer, register } from "./bridge.js";
import type { Color } from "./color.js";
import { FlipcellError } from "./error.js";
import { openFile } from "./files.js";
import { type Point, position } from "./geometry.js";
import type { Source } from "./platform.js";
import { Scene } from "./scene.js";

/** An image that never changes. One pixel is one unit, and its position is its top left corner. */
export class Sprite extends Scene {
  /** Opens an image, or the first frame of one that moves. Pixels of the colour `transparent` are left out. */
  static open(source: Source, options?: { readonly transparent?: Color | undefined }): Promise<Sprite> {
    return openFile("Sprite.open", source, options);
  }

  /**
   * Pixel art that is written as text, with a colour for each letter. Dots and spaces are transparent. Blank lines
   * around it are dropped, and so is its indentation.
   *
   * @example const heart = Sprite.fromArt(".r.r.\nrrrrr\n.rrr.\n..r..", { r: "crimson" });
   */
  static fromArt(art: string | readonly string[], inks: Readonly<Record<string, Color>>): Sprite {
    return call("Sprite.from_art", Array.isArray(art) ? art.join("\n") : art, inks);
  }

  /** Art that is made of letters. Spaces are transparent. */
  static fromText(art: string, color: Color = "default"): Sprite {
    return defer("Sprite", "Sprite.from_text", art, color);
  }

  /**
   * A copy of a buffer's pixels. This is the quick way to draw a picture that you work out yourself.
   *
   * @param pixels Numbers from 0 to 255, row by row, as in the `data` of an `ImageData`. A pixel is RGBA, RGB, or one
   * number: a level of grey, or an index in the palette, which has up to 256 colours.
   */
  static fromPixels(
    pixels: ArrayLike<number>,
    width: number,
    height: number,
    options?: { readonly palette?: readonly Color[] | undefined },
  ): Sprite {
    if (!ArrayBuffer.isView(pixels) && !Array.isArray(pixels)) {
      throw new FlipcellError("invalid", "Sprite.fromPixels: pixels must be an array or a typed array of numbers");
    }
    // Larger numbers and fractions are clamped and rounded.
    const copy = new Uint8Array(new Uint8ClampedArray(pixels).buffer);
    return defer("Sprite", "Sprite.from_pixels", copy, width, height, options);
  }

  /** Its width in pixels or, if it is made of letters, in cells. */
  get width(): number {
    return call<[number, number]>("Sprite.size", this)[0];
  }

  /** Its height in pixels or, if it is made of letters, in cells. */
  get height(): number {
    return call<[number, number]>("Sprite.size", this)[1];
  }

  /** A pixel's colour, as in `"#ffcc33"` or `"transparent"`. */
  pixel(x: number, y: number): string {
    return call("Sprite.pixel", this, x, y);
  }

  /** Makes this point of it the one that is placed, and that it flips and turns about. */
  withPivot(x: number | Point, y?: number): Sprite {
    return defer("Sprite", "Sprite.with_pivot", this, position(x, y));
  }

  /** A part of it. */
  cropped(x: number, y: number, width: number, height: number): Sprite {
    return defer("Sprite", "Sprite.cropped", this, x, y, width, height);
  }
}
register("Sprite", Sprite);
