// Sends what a program writes to its terminal above the picture.

import { builtin } from "./builtins.js";
import type { Output } from "./tty.js";

export type Write = (bytes: Uint8Array) => void;
type Done = (error?: Error | null) => void;

/** Writes past any capture that comes later. */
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

/** Captures standard output and error, where they are terminals, until the function that it returns is called. */
export function capture(print: Write): () => void {
  const releases = [process.stdout, process.stderr]
    .filter((stream) => stream.isTTY)
    .map((stream) => {
      const write = (chunk: string | Uint8Array, encoding?: BufferEncoding | Done, done?: Done): boolean => {
        print(typeof chunk === "string" ? Buffer.from(chunk, typeof encoding === "string" ? encoding : "utf8") : chunk);
        const callback = typeof encoding === "function" ? encoding : done;
        if (callback) process.nextTick(callback);
        return true;
      };
      return replace(stream, "write", write);
    });
  // Bun's console does not write through the streams.
  if ("bun" in process.versions) {
    const throughStreams = new console.Console(process.stdout, process.stderr);
    for (const name of ["log", "info", "debug", "warn", "error", "dir", "table", "trace"] as const) {
      releases.push(replace(console, name, throughStreams[name].bind(throughStreams)));
    }
  }
  return () => {
    for (const release of releases) release();
  };
}

/** The old one is put back only if nobody has replaced ours since. Ours then stays, and prints plainly. */
function replace<Owner, Name extends keyof Owner>(owner: Owner, name: Name, ours: Owner[Name]): () => void {
  const old = owner[name];
  owner[name] = ours;
  return () => {
    if (owner[name] === ours) owner[name] = old;
  };
}
