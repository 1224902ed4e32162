// A scene with the files that it names, and that as text, for a draft or a link.

export interface Work {
  readonly text: string;
  /** Pictures, sheets and fonts, by name. */
  readonly files: ReadonlyMap<string, Uint8Array>;
}

const VERSION = 1;

interface Stored {
  readonly version: number;
  readonly text: string;
  /** Each name, with the bytes in base 64. */
  readonly files: readonly (readonly [string, string])[];
}

export function workOf(text: string): Work {
  return { text, files: new Map() };
}

/** Work is saved at each keystroke, and its pictures seldom change. */
const encodedFiles = new WeakMap<Uint8Array, string>();

function encoded(bytes: Uint8Array): string {
  const data = encodedFiles.get(bytes) ?? toBase64(bytes);
  encodedFiles.set(bytes, data);
  return data;
}

export function toJson({ text, files }: Work): string {
  const stored: Stored = { version: VERSION, text, files: [...files].map(([name, bytes]) => [name, encoded(bytes)]) };
  return JSON.stringify(stored);
}

/** Throws if it is damaged, or from a later version. */
export function fromJson(json: string): Work {
  const { text, files } = parse(json);
  return { text, files: new Map(files.map(([name, data]) => [String(name), fromBase64(data)])) };
}

/** The text alone, which is far quicker than `fromJson` if there are pictures. */
export function textFromJson(json: string): string {
  return parse(json).text;
}

function parse(json: string): Stored {
  const stored = JSON.parse(json) as Stored;
  if (stored.version > VERSION) throw new Error("it was made by a later version of the playground");
  if (stored.version !== VERSION || typeof stored.text !== "string") throw new Error("it is damaged");
  return stored;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(data: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
}

/** What to call it in a list: the first words that it shows, or else its first file or its opening comment. */
export function titleOf(text: string): string {
  const LONGEST = 32;
  const valueOf = (key: string): string | undefined =>
    new RegExp(`^${key}\\s*=\\s*["']([^"'\\n]+)["']`, "m").exec(text)?.[1];
  const title = valueOf("text") ?? valueOf("src") ?? /^#\s*(.+)/.exec(text)?.[1] ?? "Untitled";
  return title.length > LONGEST ? `${title.slice(0, LONGEST)}…` : title;
}
