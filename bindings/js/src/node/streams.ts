// Lets a picture see what the program writes to its terminal, and keeps that back while a game has the screen.
//
// A docked picture needs no such help to keep out of the way. But most terminals forget that a full row is due to wrap
// when the cursor leaves it, so a frame must not come between a full row and the rest of its line.

import { builtin } from "./builtins.js";
import { wrap } from "./wrap.js";
import type { Output } from "./tty.js";

const CONSOLE_METHODS = ["log", "info", "debug", "warn", "error", "dir", "table", "trace", "assert"] as const;

export type Write = (bytes: Uint8Array) => void;

/** Writes without being watched. */
export function writerOf(stream: Output): Write {
  const write = stream.write.bind(stream);
  return (bytes) => {
    if (bytes.length > 0) write(bytes);
  };
}

export function asStream(print: Write): NodeJS.WritableStream {
  return new (builtin("node:stream").Writable)({
    write(chunk: Uint8Array, _, done) {
      print(chunk);
      done();
    },
  });
}

/** Calls `before` with all that standard output and error are about to write to a terminal, until the result is called. */
export function watchStreams(before: Write): () => void {
  const terminals = [process.stdout, process.stderr].filter((stream) => stream.isTTY);
  const unwraps = terminals.map((stream) =>
    wrap(stream, "write", (write, [chunk, encoding]) => {
      const bytes = bytesOfChunk(chunk, encoding);
      if (bytes) before(bytes);
      return write();
    }),
  );
  return () => {
    for (const unwrap of unwraps) unwrap();
  };
}

/** Gives `keep` all that standard output and error would write to a terminal, in their place, until the result is called. */
export function divertStreams(keep: Write): () => void {
  const terminals = [process.stdout, process.stderr].filter((stream) => stream.isTTY);
  const unwraps = terminals.map((stream) =>
    wrap(stream, "write", (write, words) => {
      const bytes = bytesOfChunk(words[0], words[1]);
      if (!bytes) return write();
      keep(Uint8Array.from(bytes));
      const done = words.find((word) => typeof word === "function");
      if (done) process.nextTick(done);
      return true;
    }),
  );
  // Bun's console goes past the streams.
  if (process.versions.bun) {
    const viaStreams = new (builtin("node:console").Console)(process.stdout, process.stderr);
    for (const name of CONSOLE_METHODS) {
      const write = viaStreams[name].bind(viaStreams);
      unwraps.push(wrap(console, name, (_, words) => Reflect.apply(write, undefined, words)));
    }
  }
  return () => {
    for (const unwrap of unwraps) unwrap();
  };
}

function bytesOfChunk(chunk: unknown, encoding: unknown): Uint8Array | undefined {
  if (typeof chunk !== "string") return chunk instanceof Uint8Array ? chunk : undefined;
  return Buffer.from(chunk, typeof encoding === "string" && Buffer.isEncoding(encoding) ? encoding : "utf8");
}
