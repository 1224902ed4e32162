// Puts one of flipcell's paintings on a canvas.

/** @typedef {[text: string, x: number, y: number, width: number, height: number, color: string, style: number]} Letter */
/** @typedef {{ width: number, letters: Letter[] }} Painting */

const BOLD = 1;
const ITALIC = 4;
const UNDERLINED = 8;
const STRUCK = 32;
const FONTS = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';
/** A font's size as a share of a cell's height, at which the usual monospaced letter just fills the cell's width. */
const FONT_SHARE = 0.82;
const BASELINE_SHARE = 0.77;
const BYTES_PER_PIXEL = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Painting} painting
 * @param {Uint8Array} rgba
 */
export function paint(canvas, { width, letters }, rgba) {
  const pen = canvas.getContext("2d");
  if (!pen || rgba.length === 0) return;
  const height = rgba.length / BYTES_PER_PIXEL / width;
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  const pixels = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (rgba.buffer), rgba.byteOffset, rgba.length);
  pen.putImageData(new ImageData(pixels, width), 0, 0);
  write(pen, letters);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Letter[]} letters
 */
function write(pen, letters) {
  pen.textAlign = "center";
  // Setting a font is slow, even to the one that is set.
  let lastFont = "";
  for (const [text, x, y, width, height, color, style] of letters) {
    const font = `${style & ITALIC ? "italic " : ""}${style & BOLD ? "bold " : ""}${height * FONT_SHARE}px ${FONTS}`;
    if (font !== lastFont) pen.font = font;
    lastFont = font;
    pen.fillStyle = color;
    pen.fillText(text, x + width / 2, y + Math.round(height * BASELINE_SHARE), width);
    const thickness = Math.ceil(height / 16);
    if (style & UNDERLINED) pen.fillRect(x, y + height - 2 * thickness, width, thickness);
    if (style & STRUCK) pen.fillRect(x, y + height / 2, width, thickness);
  }
}
