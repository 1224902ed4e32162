// The files that a user gives a scene.

import type { Work } from "./work.js";

/** More than this could be neither kept nor shared. */
export const MOST_FILE_BYTES = 8 << 20;
const PICTURE = /\.(png|gif|webp|ase|aseprite|txt|ans)$/i;

/** The files by the paths that the scene has for them. A file that is dropped comes without its folder. */
export function filesByPath({ text, files }: Work): Map<string, Uint8Array> {
  const byPath = new Map(files);
  for (const [, path = "", name = ""] of text.matchAll(/["']([^"'\n]*\/([^"'\n/]+))["']/g)) {
    const bytes = files.get(name);
    if (bytes) byPath.set(path, bytes);
  }
  return byPath;
}

/** The lines that draw a picture, unless the scene names it already. */
export function linesFor(name: string, text: string): string {
  if (!PICTURE.test(name) || text.includes(name)) return "";
  const stem = name.replace(PICTURE, "").replace(/[^A-Za-z0-9]+/g, "_");
  let sheet = stem;
  for (let number = 2; text.includes(`sheet.${sheet}`); number++) sheet = `${stem}_${String(number)}`;
  return `\n[sheet.${sheet}]\nsrc = ${JSON.stringify(name)}\n\n[[draw]]\nsprite = "${sheet}"\nat = [0, 0]\n`;
}
