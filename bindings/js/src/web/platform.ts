// Loads the engine in a page, and gives it files from the web.

import { loadSave, storeSave } from "../../../../crates/flipcell-web/page/system.js";
import { Engine } from "../engine.js";
import { FlipcellError, systemError } from "../error.js";
import { bytesOf, filesOf, NAMELESS } from "../files.js";
import { type Files, setPlatform, type Source, withFiles } from "../platform.js";
import { playInPage } from "./screen.js";

/** How long a download is given to start, before its bytes are let go. */
const DOWNLOAD_MS = 60_000;

let compiled: WebAssembly.Module | undefined;
let compiling: Promise<void> | undefined;

async function open<T>(source: Source, givenName: string | undefined, read: (path: string) => T): Promise<T> {
  const bytes = bytesOf(source);
  const written = bytes ? (givenName ?? NAMELESS) : (source as string | URL).toString();
  if (!bytes && /^(pet|demo):/.test(written)) return compile().then(() => read(written));
  const address = new URL(written, here());
  // Messages give the name as it was written, where that can be a path.
  const isPlain = !/[:?#%]|^\/\//.test(written);
  const hasPath = address.pathname.startsWith("/");
  const name = isPlain ? written : hasPath ? decodeURIComponent(address.pathname) : NAMELESS;
  const base = isPlain || !hasPath ? here() : address;

  const [first] = await Promise.all([bytes ?? download(address), compile()]);
  const files = new Map([[name, first]]);
  // The engine cannot wait, so it is asked again with whatever it has missed, until it misses nothing new.
  for (;;) {
    const missed = new Set<string>();
    try {
      const opened = withFiles(downloadedFiles(files, missed), () => read(name));
      // A name without an ending that it has done without is a built-in font's.
      if ([...missed].every((path) => !/\.[^/]*$/.test(path))) return opened;
    } catch (error) {
      if (missed.size === 0) throw error;
    }
    const fetchFile = async (path: string): Promise<void> => {
      files.set(path, await download(new URL(path.split("/").map(encodeURIComponent).join("/"), base)));
    };
    await Promise.all([...missed].map(fetchFile));
  }
}

function here(): string {
  return typeof document === "undefined" ? location.href : document.baseURI;
}

function compile(): Promise<void> {
  const load = async (): Promise<void> => {
    // A bundler looks for this very form, to bring the file along.
    compiled = await WebAssembly.compile(await downloadEngineFile(new URL("flipcell.wasm", import.meta.url)));
  };
  compiling ??= load().catch((error: unknown) => {
    compiling = undefined;
    throw error;
  });
  return compiling;
}

async function downloadEngineFile(address: URL): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await download(address);
  if (!(bytes instanceof Error)) return bytes as Uint8Array<ArrayBuffer>;
  throw new FlipcellError("io", `${address.href} cannot be loaded; put that file beside flipcell's script`);
}

/** Has the browser save a file, under the last part of its path. */
function offerDownload(target: string | URL, parts: BlobPart[]): void {
  const address = URL.createObjectURL(new Blob(parts));
  Object.assign(document.createElement("a"), { href: address, download: String(target).split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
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
  return filesOf(read);
}

setPlatform(
  {
    isReady: () => compiled !== undefined,
    ready: compile,
    engine: () => {
      if (compiled) return Engine.of(compiled);
      throw new FlipcellError("invalid", 'flipcell has yet to load; import it as "flipcell", or first await ready()');
    },
    readEngineFile: (name) => downloadEngineFile(new URL(name, import.meta.url)),
    open,
    write: (target, make) => {
      offerDownload(target, [make(String(target)) as Uint8Array<ArrayBuffer>]);
    },
    startFile: (target) => {
      const pieces: string[] = [];
      return { write: (text) => pieces.push(text), end: () => offerDownload(target, pieces) };
    },
    warn: (message) => {
      console.warn(message);
    },
    storage: {
      userFolder: () => "",
      load: (path) => {
        const text = loadSave(path);
        return text === null ? undefined : new TextEncoder().encode(text);
      },
      store: storeSave,
    },
    play: playInPage,
  },
  { size: noFile, read: noFile, resolve: noFile, list: () => undefined },
);

function noFile(): never {
  throw systemError("ENOENT");
}
