// Opening files and exporting them, in Node and in a page alike.

import { call } from "./bridge.js";
import { FlipcellError, systemError } from "./error.js";
import type { OpenOptions } from "./options.js";
import { loadPart } from "./parts.js";
import { type Files, platform, type Source, withFiles } from "./platform.js";

/** What messages call bytes that were given no name. */
export const NAMELESS = "the given bytes";

/** What the engine has read or written, and its warnings. */
export type Outcome<T> = readonly [T, readonly string[]];

/** Has one of the engine's functions read a file. */
export async function openFile<T>(reader: string, source: Source, options?: object, name?: string): Promise<T> {
  return withWarnings(
    await platform().open(source, name, (path) => call<Outcome<T>>(reader, [path, undefined], options)),
  );
}

/** Opens a show that can read these files, and no others. */
export async function openAmong<T>(
  files: ReadonlyMap<string, Uint8Array>,
  source: Source,
  options: OpenOptions,
): Promise<T> {
  const bytes = bytesOf(source);
  const name = bytes ? (options.name ?? NAMELESS) : (source as string | URL).toString();
  const read = (path: string): Uint8Array => {
    const file = bytes && path === name ? bytes : files.get(path);
    if (file) return file;
    throw systemError("ENOENT");
  };
  await platform().ready();
  const open = (): Outcome<T> => call("open", [name, undefined], options);
  return withWarnings(withFiles(filesOf(read), open));
}

/** Files that have no folders to list, and no links. */
export function filesOf(read: (path: string) => Uint8Array): Files {
  return { read, size: (path) => read(path).length, list: () => undefined, resolve: (path) => path };
}

/** Has one of the engine's functions export, and writes or downloads the file. */
export async function exportFile(writer: string, args: readonly unknown[], target: string | URL): Promise<void> {
  await loadPart("export");
  platform().write(target, (path) => withWarnings(call<Outcome<Uint8Array>>(writer, ...args, [path, undefined])));
}

/** Has one of the engine's functions export, and gives the bytes. */
export async function exportBytes(writer: string, args: readonly unknown[], ending: string): Promise<Uint8Array> {
  await loadPart("export");
  return withWarnings(call<Outcome<Uint8Array>>(writer, ...args, [`the export.${ending}`, undefined]));
}

export function withWarnings<T>([result, warnings]: Outcome<T>): T {
  for (const warning of warnings) platform().warn(warning);
  return result;
}

/** The bytes that a source is, if it is bytes. */
export function bytesOf(source: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (typeof source === "string" || source instanceof URL) return undefined;
  const advice = source instanceof Promise ? "await it first" : "give a path, a URL or bytes";
  throw new FlipcellError("invalid", `${String(source)} cannot be opened; ${advice}`);
}
