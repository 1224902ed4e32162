// Loads the engine in Node, and gives it this machine's files and terminal.

import { readEmbedded } from "#embedded";

import { call } from "../bridge.js";
import { Engine } from "../engine.js";
import { FlipcellError } from "../error.js";
import { bytesOf, NAMELESS, type Outcome, withWarnings } from "../files.js";
import type { OpenOptions } from "../options.js";
import { setPlatform, type Source, withFiles } from "../platform.js";
import type { Show } from "../show.js";
import { builtin } from "./builtins.js";
import { filesWith, pathOf, replaceFile, startFile, storage } from "./disk.js";
import { playOnScreen } from "./screen.js";

const MAIN_PART = "flipcell.wasm";
const OWN_NAME = "/flipcell-node.js";

let compiled: WebAssembly.Module | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine, on other threads. */
export async function compile(): Promise<void> {
  compiled ??= await (compiling ??= WebAssembly.compile(readEngineFile(MAIN_PART)));
}

/** If the engine has yet to be compiled, this waits for it. */
export function openNow(source: Source, options: OpenOptions): Show {
  const read = (path: string): Outcome<Show> => call("open", [path, undefined], { ...options });
  return withWarnings(readNow(source, options.name, read));
}

function readNow<T>(source: Source, name: string | undefined, read: (path: string) => T): T {
  const bytes = bytesOf(source);
  const path = pathOf(bytes ? (name ?? NAMELESS) : (source as string | URL));
  return withFiles(filesWith(path, bytes), () => read(path));
}

function readEngineFile(name: string): Uint8Array<ArrayBuffer> {
  // In someone's bundle this script has another name or, in CommonJS, none. The bundler has then taken the engine too.
  const ownAddress = (import.meta.url as string | undefined) ?? "";
  const embedded = ownAddress.endsWith(OWN_NAME) ? undefined : readEmbedded(name);
  if (embedded !== undefined) return builtin("node:zlib").brotliDecompressSync(Buffer.from(embedded, "base64"));
  try {
    return builtin("node:fs").readFileSync(new URL(name, ownAddress));
  } catch {
    throw new FlipcellError("io", `${name} cannot be read from beside ${ownAddress}; install flipcell again`);
  }
}

setPlatform(
  {
    isReady: () => true,
    ready: compile,
    engine: () => Engine.of((compiled ??= new WebAssembly.Module(readEngineFile(MAIN_PART)))),
    readEngineFile: (name) => Promise.resolve(name).then(readEngineFile),
    open: async (source, name, read) => {
      await compile();
      return readNow(source, name, read);
    },
    write: (target, make) => {
      replaceFile(pathOf(target), make(pathOf(target)));
    },
    startFile,
    warn: (message) => {
      process.emitWarning(message, "Flipcell");
    },
    storage,
    play: playOnScreen,
  },
  filesWith("", undefined),
);
