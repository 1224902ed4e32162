// This machine's files: those that the engine reads, those that it exports, and saved games.

import { FlipcellError, systemError } from "../error.js";
import type { Files, Platform, Storage } from "../platform.js";
import { builtin } from "./builtins.js";

/** A path as the engine has it, which knows only one separator. */
export function pathOf(source: string | URL): string {
  if (typeof source !== "string" && !(source instanceof URL)) {
    throw new FlipcellError("invalid", `${String(source)} is not a path; give one as text, or as a URL`);
  }
  const isAddress = source instanceof URL || /^(file|https?):\/\//.test(source);
  if (isAddress && new URL(source).protocol !== "file:") {
    throw new FlipcellError("unsupported", `${String(source)}: this is not a file; fetch it, and open the bytes`);
  }
  const path = isAddress ? builtin("node:url").fileURLToPath(source) : source;
  return process.platform === "win32" ? path.replaceAll("\\", "/") : path;
}

/** The disk, with some bytes in place of one file. */
export function filesWith(name: string, bytes: Uint8Array | undefined): Files {
  const fs = (): typeof import("node:fs") => builtin("node:fs");
  const given = (path: string): Uint8Array | undefined => (path === name ? bytes : undefined);
  const sizeOnDisk = (path: string): number => {
    const file = fs().statSync(path);
    if (file.isDirectory()) throw systemError("EISDIR");
    // Reading one could hold up the whole program for ever.
    if (!file.isFile()) throw new Error("this is a pipe or a device; read it yourself, and open the bytes");
    return file.size;
  };
  return {
    size: (path) => given(path)?.length ?? sizeOnDisk(path),
    read: (path) => given(path) ?? fs().readFileSync(path),
    resolve: (path) => pathOf(fs().realpathSync(path)),
    list: (path) => {
      const isFolder = !given(path) && fs().statSync(path, { throwIfNoEntry: false })?.isDirectory();
      return isFolder ? fs().readdirSync(path) : undefined;
    },
  };
}

/** Writes a file in one step. One that is there stays whole unless this succeeds. */
export function replaceFile(path: string, bytes: Uint8Array): void {
  const fs = builtin("node:fs");
  let draft: string | undefined;
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    // A pipe or a device is written to, not replaced.
    if (old && !old.isFile()) return fs.writeFileSync(path, bytes);
    // Renaming needs only the folder's permission, and would go around the file's.
    if (old) fs.accessSync(path, fs.constants.W_OK);
    // Through a link, it is the file at the other end that is replaced.
    const target = old ? fs.realpathSync(path) : path;
    draft = `${target}.${String(process.pid)}.tmp`;
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true, mode: old?.mode });
    fs.renameSync(draft, target);
  } catch (error) {
    if (draft !== undefined && (error as NodeJS.ErrnoException).code !== "EEXIST") fs.rmSync(draft, { force: true });
    throw unwritable(path, error);
  }
}

/** Each piece is written at once, so that even a crash leaves the file. */
export const startFile: Platform["startFile"] = (target) => {
  const { closeSync, openSync, writeSync } = builtin("node:fs");
  const path = pathOf(target);
  try {
    const file = openSync(path, "w");
    return { write: (text) => writeSync(file, text), end: () => closeSync(file) };
  } catch (error) {
    throw unwritable(path, error);
  }
};

function unwritable(path: string, error: unknown): FlipcellError {
  const { code, message } = error as NodeJS.ErrnoException;
  const cause = code === "ENOENT" ? "no such folder; check the path" : `it cannot be written (${message})`;
  return new FlipcellError("io", `${path}: ${cause}`, path);
}

export const storage: Storage = {
  userFolder: () => {
    const paths = builtin("node:path");
    const named = process.env[process.platform === "win32" ? "APPDATA" : "XDG_DATA_HOME"];
    return pathOf(named && paths.isAbsolute(named) ? named : `${builtin("node:os").homedir()}/.local/share`);
  },
  load: (path) => {
    const { readFileSync, statSync } = builtin("node:fs");
    return statSync(path, { throwIfNoEntry: false }) && readFileSync(path);
  },
  store: (path, bytes) => {
    builtin("node:fs").mkdirSync(builtin("node:path").dirname(path), { recursive: true });
    replaceFile(path, bytes);
  },
};
