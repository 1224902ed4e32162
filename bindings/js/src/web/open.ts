// Loads the engine, and gives it files from the web.

import type { Files } from "../../generated/engine.js";
import { Engine } from "../engine.js";
import { FlipcellError, systemError } from "../error.js";
import type { OpenOptions } from "../options.js";
import { bytesOf, NAMELESS, Show, type TextOptions } from "../show.js";

/** An address, or a file's bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

let compiling: Promise<WebAssembly.Module> | undefined;

/** Opens a scene file with its assets, an Aseprite file, a GIF, a PNG, a WebP, a sprite sheet or a pet's `pet.json`. */
export async function open(source: Source, options: OpenOptions = {}): Promise<Show> {
  const bytes = bytesOf(source);
  const written = bytes ? (options.name ?? NAMELESS) : (source as string | URL).toString();
  const address = new URL(written, here());
  // Messages give the name as it was written, where that can be a path.
  const isPlain = !/[:?#%]|^\/\//.test(written);
  const hasPath = address.pathname.startsWith("/");
  const name = isPlain ? written : hasPath ? decodeURIComponent(address.pathname) : NAMELESS;
  const base = isPlain || !hasPath ? here() : address;

  const [module, first] = await Promise.all([compile(), bytes ?? download(address)]);
  const files = new Map([[name, first]]);
  // The engine cannot wait, so it is asked again with whatever it has missed, until it misses nothing new.
  for (;;) {
    const missed = new Set<string>();
    try {
      const show = Show.open(Engine.of(module), name, options, downloadedFiles(files, missed));
      if (missed.size === 0) {
        for (const warning of show.warnings) console.warn(warning);
        return show;
      }
    } catch (error) {
      if (missed.size === 0) throw error;
    }
    const fetchFile = async (path: string): Promise<void> => {
      files.set(path, await download(new URL(path.split("/").map(encodeURIComponent).join("/"), base)));
    };
    await Promise.all([...missed].map(fetchFile));
  }
}

/** Makes a show of text, which may have colours. Give it an effect, and it is a banner. */
export async function text(words: string, options: TextOptions = {}): Promise<Show> {
  return Show.text(Engine.of(await compile()), words, options);
}

function here(): string {
  return typeof document === "undefined" ? location.href : document.baseURI;
}

function compile(): Promise<WebAssembly.Module> {
  const address = new URL("flipcell.wasm", import.meta.url);
  compiling ??= download(address).then((bytes) => {
    if (!(bytes instanceof Error)) return WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
    compiling = undefined;
    throw new FlipcellError("io", `${address.href} cannot be loaded; put that file beside flipcell's script`);
  });
  return compiling;
}

/** A file, or why there is none. */
async function download(address: URL): Promise<Uint8Array | Error> {
  try {
    const response = await fetch(address);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
    return response.status === 404
      ? systemError("ENOENT")
      : new Error(`the server answered ${String(response.status)}`);
  } catch {
    return new Error("it cannot be fetched; serve it over HTTP, from this site or with CORS");
  }
}

function downloadedFiles(files: ReadonlyMap<string, Uint8Array | Error>, missed: Set<string>): Files {
  const read = (path: string): Uint8Array => {
    const file = files.get(path);
    if (file instanceof Uint8Array) return file;
    if (!file) missed.add(path);
    throw file ?? systemError("ENOENT");
  };
  // The web has no folders to list, and no links.
  return { read, size: (path) => read(path).length, list: () => undefined, resolve: (path) => path };
}
