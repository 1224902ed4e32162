// Loads the engine, and gives it this machine's files.

import type { Files } from "../../generated/engine.js";
import { Engine } from "../engine.js";
import { FlipcellError, systemError } from "../error.js";
import type { OpenOptions } from "../options.js";
import { bytesOf, NAMELESS, Show, type TextOptions } from "../show.js";
import { builtin } from "./builtins.js";

/** A path, a `file:` URL, or a file's bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

let compiled: WebAssembly.Module | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

/** Opens a scene file with its assets, an Aseprite file, a GIF, a PNG, a WebP, a sprite sheet or a pet pack. */
export async function open(source: Source, options: OpenOptions = {}): Promise<Show> {
  await compile();
  return openNow(source, options);
}

/** Makes a show of text, which may have colours. Give it an effect, and it is a banner. */
export async function text(words: string, options: TextOptions = {}): Promise<Show> {
  await compile();
  return Show.text(engine(), words, options);
}

/** Compiles the engine, on other threads. */
export async function compile(): Promise<void> {
  compiled ??= await (compiling ??= WebAssembly.compile(readProgram()));
}

/** If the engine has yet to be compiled, this waits for it. */
export function openNow(source: Source, options: OpenOptions): Show {
  const bytes = bytesOf(source);
  const native = bytes ? (options.name ?? NAMELESS) : pathOf(source as string | URL);
  // The engine knows only one separator.
  const path = process.platform === "win32" ? native.replaceAll("\\", "/") : native;
  const show = Show.open(engine(), path, options, filesWith(path, bytes));
  for (const warning of show.warnings) process.emitWarning(warning, "Flipcell");
  return show;
}

function engine(): Engine {
  compiled ??= new WebAssembly.Module(readProgram());
  return Engine.of(compiled);
}

function readProgram(): Uint8Array<ArrayBuffer> {
  // A CommonJS bundle has only `__dirname`.
  const path = import.meta.url
    ? builtin("node:url").fileURLToPath(new URL("flipcell.wasm", import.meta.url))
    : `${__dirname}/flipcell.wasm`;
  try {
    return builtin("node:fs").readFileSync(path);
  } catch {
    const wayOut = "if you bundle flipcell, copy it there from node_modules/flipcell/dist";
    throw new FlipcellError("io", `${path} cannot be read; ${wayOut}`);
  }
}

function pathOf(source: string | URL): string {
  if (typeof source === "string" && !/^(file|https?):\/\//.test(source)) return source;
  if (new URL(source).protocol === "file:") return builtin("node:url").fileURLToPath(source);
  throw new FlipcellError("unsupported", `${String(source)}: this is not a file; fetch it, and open the bytes`);
}

function filesWith(name: string, bytes: Uint8Array | undefined): Files {
  const { readdirSync, readFileSync, realpathSync, statSync } = builtin("node:fs");
  const sep = process.platform === "win32" ? "\\" : "/";
  const given = (path: string): Uint8Array | undefined => (path === name ? bytes : undefined);
  const sizeOnDisk = (path: string): number => {
    const file = statSync(path);
    if (file.isDirectory()) throw systemError("EISDIR");
    // Reading one could hold up the whole program for ever.
    if (!file.isFile()) throw new Error("this is a pipe or a device; read it yourself, and open the bytes");
    return file.size;
  };
  return {
    size: (path) => given(path)?.length ?? sizeOnDisk(path),
    read: (path) => given(path) ?? readFileSync(path),
    resolve: (path) => realpathSync(path).replaceAll(sep, "/"),
    list: (path) => {
      const isFolder = !given(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory();
      return isFolder ? readdirSync(path) : undefined;
    },
  };
}
