// The files that a user gives a scene.

import type { Frame } from "./web.js";
import type { Work } from "./work.js";

/** More than this could be neither kept nor shared. */
const MOST_FILE_BYTES = 8 << 20;
const PICTURE = /\.(png|gif|webp|ase|aseprite|txt|ans|jpe?g|bmp)$/i;
/** The engine has no readers for these, but the browser has. */
const FOR_THE_BROWSER = /\.(jpe?g|bmp)$/i;
const SHEET_DATA = /\.(json|xml)$/i;
const ANIMATED = /\.gif$/i;
const USUAL_FRAME_SIDE = 16;
const FONT = /\.(flf|tlf)$/i;
/** TOML's four kinds of string, in which a `#` starts no comment, or else a comment. */
const STRING_OR_COMMENT = /("""(?:\\[^]|[^\\])*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*')|#.*/g;

export interface GivenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** In pixels, if it is a picture that the browser knows. */
  readonly size: { readonly width: number; readonly height: number } | undefined;
}

export function checkSize(name: string, file: Blob): void {
  if (file.size > MOST_FILE_BYTES) throw new Error(`${name} takes over 8 MB; make it smaller`);
}

/** Reads a file for a scene with this text. A JPEG becomes a PNG under its own name, since the engine goes by content. */
export async function readGiven(file: File, text: string): Promise<GivenFile> {
  const { name } = file;
  if (![PICTURE, SHEET_DATA, FONT].some((kind) => kind.test(name)) && !hasName(text, name)) {
    throw new Error(`${name} is not a kind of file that opens here; save a picture as a PNG`);
  }
  checkSize(name, file);
  const image = await createImageBitmap(file).catch(() => undefined);
  const content = image && FOR_THE_BROWSER.test(name) ? await asPng(image) : file;
  checkSize(name, content);
  const size = image && { width: image.width, height: image.height };
  return { name, bytes: new Uint8Array(await content.arrayBuffer()), size };
}

function asPng(image: ImageBitmap): Promise<Blob> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

export function isSheetData(name: string): boolean {
  return SHEET_DATA.test(name);
}

/** Leaves out the files that nothing names, which their owner may not mean to show. */
export function withoutUnusedFiles({ text, files }: Work): Work {
  const code = withoutComments(text);
  const sheets = [...files].filter(([name]) => isSheetData(name) && hasName(code, name));
  // A sheet names its picture, or else has the PNG of its own name.
  const ofSheets = sheets.flatMap(([name, bytes]) => [
    new TextDecoder().decode(bytes),
    name.replace(SHEET_DATA, ".png"),
  ]);
  const isNamed = (name: string): boolean => [code, ...ofSheets].some((naming) => hasName(naming, name));
  return { text, files: new Map([...files].filter(([name]) => isNamed(name))) };
}

function withoutComments(text: string): string {
  return text.replace(STRING_OR_COMMENT, "$1");
}

/** So `a.png` is not found in `banana.png`. */
function hasName(text: string, name: string): boolean {
  return text === name || ['"', "'", "/", "\\"].some((before) => text.includes(before + name));
}

/** The files by the paths that the scene has for them. A file that is dropped comes without its folder. */
export function filesByPath({ text, files }: Work): Map<string, Uint8Array> {
  const byPath = new Map(files);
  for (const [, path = "", name = ""] of text.matchAll(/["']([^"'\n]*\/([^"'\n/]+))["']/g)) {
    const bytes = files.get(name);
    if (bytes) byPath.set(path, bytes);
  }
  return byPath;
}

/** The lines that draw a picture or a sheet, unless the scene names it already. */
export function linesFor({ name, size }: GivenFile, text: string): string {
  const code = withoutComments(text);
  if (FONT.test(name) || hasName(code, name)) return "";
  const stem = name.replace(/\.\w+$/, "").replace(/[^A-Za-z0-9]+/g, "_");
  let sheet = stem;
  for (let number = 2; text.includes(`sheet.${sheet}`); number++) sheet = `${stem}_${String(number)}`;

  const lines = [text.trim() === "" ? "version = 1\n" : "", ...linesForLoneCharacter(code)];
  lines.push(`[sheet.${sheet}]`, `src = ${JSON.stringify(name)}`);
  if (size && !ANIMATED.test(name)) {
    const isStrip = size.width > size.height && size.width % size.height === 0;
    const side = isStrip ? size.height : USUAL_FRAME_SIDE;
    lines.push("# For a sprite sheet, remove the next # and give one frame's size.", `# grid = "${side}x${side}"`);
  }
  lines.push("", "[[draw]]", `sprite = "${sheet}"`, "# To make it move, remove the next #.");
  lines.push('# at = { keys = [["0s", [0, 0]], ["2s", [40, 0]]] }', "");
  return lines.join("\n");
}

/** A scene that draws nothing shows its first character, which must not vanish when something is drawn. */
function linesForLoneCharacter(code: string): string[] {
  const character = /^\s*\[?character\.([\w-]+)/m.exec(code)?.[1];
  const drawsSomething = /^\s*(\[\[\s*draw\b|draw\s*=)/m.test(code);
  return character === undefined || drawsSomething ? [] : ["[[draw]]", `character = "${character}"`, ""];
}

/** What to tell someone who has given this file to a stage of so many columns and rows. */
export function noteAbout({ name, size }: GivenFile, stage: Frame | undefined): string {
  if (!size || !stage || (size.width <= stage.cols && size.height <= 2 * stage.rows)) return `${name} is in the scene.`;
  const fitting = `size = [${size.width}, ${Math.ceil(size.height / 2)}]`;
  return `${name} is larger than the stage, and is cut off. Give it a grid or a scale, or give the stage ${fitting}.`;
}
