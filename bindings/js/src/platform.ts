// What differs between Node and a page. Each entry point of the package provides its own.

import type { Engine } from "./engine.js";
import type { ScreenOptions } from "./options.js";
import type { EngineValue } from "./program.js";

/** A path or an address, or a file's bytes. */
export type Source = string | URL | Uint8Array | ArrayBuffer;

/** @internal Where the engine reads from. Each may throw an error, whose `code` is the system's if it has one. */
export interface Files {
  size(path: string): number;
  read(path: string): Uint8Array;
  /** The names in a folder, if it is one. */
  list(path: string): string[] | undefined;
  resolve(path: string): string;
}

/** @internal Where saved games are kept. */
export interface Storage {
  userFolder(): string;
  load(path: string): Uint8Array | undefined;
  store(path: string, bytes: Uint8Array): void;
}

/** @internal A session or a show. */
export interface Playable {
  readonly value: EngineValue;
  readonly isShow: boolean;
  /** What to do if the process ends while it plays. */
  readonly onExit?: () => void;
}

/** @internal */
export interface Platform {
  /** Whether {@link engine} can be had without waiting. */
  isReady(): boolean;
  ready(): Promise<void>;
  engine(): Engine;
  readEngineFile(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Has `read` open a source, by the path that it is given. `name` is the path that bytes stand for. */
  open<T>(source: Source, name: string | undefined, read: (path: string) => T): Promise<T>;
  /** Has `make` give a file's bytes, by the path that it is given, and writes or downloads that. */
  write(target: string | URL, make: (path: string) => Uint8Array): void;
  /** Starts a file of text that is written piece by piece. */
  startFile(target: string | URL): { write(text: string): void; end(): void };
  warn(message: string): void;
  readonly storage: Storage;
  play(playable: Playable, options: ScreenOptions): Promise<void>;
}

let current: Platform;
let files: Files;
let pageListener: ((news: string, text: string, bytes: Uint8Array) => void) | undefined;

/** @internal */
export function setPlatform(platform: Platform, usualFiles: Files): void {
  current = platform;
  files = usualFiles;
}

/** @internal */
export function platform(): Platform {
  return current;
}

/**
 * Waits until the engine has been loaded. Only a page that imports `flipcell/web` needs this before it draws; in Node,
 * and through the import `flipcell`, it is always ready.
 */
export function ready(): Promise<void> {
  return current.ready();
}

/** @internal Has the engine read these files during some work. */
export function withFiles<T>(given: Files, work: () => T): T {
  const before = files;
  files = given;
  try {
    return work();
  } finally {
    files = before;
  }
}

/** @internal Has a page hear what the engine tells during some work. */
export function withPage<T>(listener: typeof pageListener, work: () => T): T {
  pageListener = listener;
  return work();
}

/** @internal The engine calls this. */
export function currentFiles(): Files {
  return files;
}

/** @internal The engine calls this. */
export function currentStorage(): Storage {
  return current.storage;
}

/** @internal The engine calls this. The bytes last only for the call. */
export function tellPage(news: string, text: string, bytes: Uint8Array): void {
  pageListener?.(news, text, bytes);
}
