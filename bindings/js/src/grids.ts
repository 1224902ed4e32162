import { call, defer, enqueue } from "./bridge.js";
import type { Color } from "./color.js";
import type { Argument, EngineValue } from "./program.js";
import { Scene } from "./scene.js";
import type { Text } from "./text.js";

/** What is in one cell of a {@link CellGrid}. */
export interface Cell {
  readonly char: string;
  readonly color: string;
  readonly background: string;
}

/**
 * Letters that you keep and change in place, such as a board or a roguelike's map. Draw it like any picture.
 *
 * Cells start blank, and what is beneath shows through those. Whatever lies outside the grid is ignored.
 */
export class CellGrid extends Scene {
  readonly #grid: EngineValue;
  /** Its picture, until it next changes. */
  #picture: Argument;

  constructor(
    readonly cols: number,
    readonly rows: number,
  ) {
    super();
    this.#grid = call("CellGrid.new", [cols, rows]);
  }

  /** A cell, unless it is outside the grid. */
  get(col: number, row: number): Cell | undefined {
    const parts = call<[string, string, string] | undefined>("CellGrid.get", this.#grid, col, row);
    return parts && { char: parts[0], color: parts[1], background: parts[2] };
  }

  /** Puts one character in a cell. */
  set(col: number, row: number, character: string, color: Color = "default", background: Color = "default"): void {
    this.#picture = undefined;
    enqueue("CellGrid.set", this.#grid, col, row, character, color, background);
  }

  /** Writes text, which may have colours and several lines. */
  print(col: number, row: number, text: Text | string): void {
    this.#picture = undefined;
    enqueue("CellGrid.print", this.#grid, col, row, text);
  }

  /** Puts one character in every cell. */
  fill(character: string, color: Color = "default"): void {
    this.#picture = undefined;
    enqueue("CellGrid.fill", this.#grid, character, color);
  }

  /** Makes every cell blank. */
  clear(): void {
    this.fill(" ");
  }

  /** @internal */
  override toArgument(): Argument {
    this.#picture ??= defer("Sprite", "CellGrid.sprite", call("CellGrid.cells", this.#grid), [
      this.cols,
      this.rows,
    ]).source;
    return this.#picture;
  }
}

/** Only so many colours are remembered. */
const MOST_COLORS = 4096;
const knownColors = new Map<string, number>();

/** A colour as the engine's 32 bits. */
function bitsOf(color: Color): number {
  const name = typeof color === "string" ? color : JSON.stringify(color);
  let bits = knownColors.get(name);
  if (bits === undefined) {
    bits = call<number>("PixelBuffer.set", color);
    if (knownColors.size === MOST_COLORS) knownColors.clear();
    knownColors.set(name, bits);
  }
  return bits;
}

/**
 * Pixels that you keep and change in place, such as falling sand or a drawing. Draw it like any picture.
 *
 * They start transparent, and whatever lies outside is ignored.
 */
export class PixelBuffer extends Scene {
  readonly #bits: Uint32Array;
  readonly #colors: Color[];
  /** Its picture, until it next changes. */
  #picture: Argument;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    super();
    call("PixelBuffer.new", width, height);
    this.#bits = new Uint32Array(width * height);
    this.#colors = new Array<Color>(width * height);
    this.clear();
  }

  /** A pixel's colour, just as it was given. One that has none, or is outside, is `"transparent"`. */
  get(x: number, y: number): Color {
    return (this.#holds(x, y) ? this.#colors[this.#index(x, y)] : undefined) ?? "transparent";
  }

  /** Replaces a pixel. */
  set(x: number, y: number, color: Color): void {
    if (!this.#holds(x, y)) return;
    this.#bits[this.#index(x, y)] = bitsOf(color);
    this.#colors[this.#index(x, y)] = color;
    this.#picture = undefined;
  }

  /** Gives every pixel this colour. */
  fill(color: Color): void {
    this.#bits.fill(bitsOf(color));
    this.#colors.fill(color);
    this.#picture = undefined;
  }

  /** Makes every pixel transparent. */
  clear(): void {
    this.fill("transparent");
  }

  /** @internal */
  override toArgument(): Argument {
    const copy = (): Uint8Array => new Uint8Array(this.#bits.slice().buffer);
    this.#picture ??= defer("Sprite", "PixelBuffer.sprite", copy(), this.width, this.height).source;
    return this.#picture;
  }

  #holds(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  #index(x: number, y: number): number {
    return Math.floor(y) * this.width + Math.floor(x);
  }
}
