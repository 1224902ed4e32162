// Loads the engine in Node, and gives it this machine's files and terminal.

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
  // A CommonJS bundle has only `__dirname`.
  const path = import.meta.url
    ? builtin("node:url").fileURLToPath(new URL(name, import.meta.url))
    : `${__dirname}/${name}`;
  try {
    return builtin("node:fs").readFileSync(path);
  } catch {
    const wayOut = "if you bundle flipcell, copy it there from node_modules/flipcell/dist";
    throw new FlipcellError("io", `${path} cannot be read; ${wayOut}`);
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
