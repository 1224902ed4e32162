// Lets a picture see what the program writes to its terminal.
//
// A docked picture needs no such help to keep out of the way. But most terminals forget that a full row is due to wrap
// when the cursor leaves it, so a frame must not come between a full row and the rest of its line.

import { builtin } from "./builtins.js";
import { wrap } from "./wrap.js";
import type { Output } from "./tty.js";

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
      if (chunk instanceof Uint8Array) before(chunk);
      if (typeof chunk === "string") before(Buffer.from(chunk, isEncoding(encoding) ? encoding : "utf8"));
      return write();
    }),
  );
  return () => {
    for (const unwrap of unwraps) unwrap();
  };
}

function isEncoding(name: unknown): name is BufferEncoding {
  return typeof name === "string" && Buffer.isEncoding(name);
}
