// OpenTUI as an external peer: `bun driver.ts DUMP SINK`. See ../README.md.
import { openSync, readFileSync, writeSync } from "node:fs";
import { Writable } from "node:stream";

import { RGBA } from "@opentui/core";
import { createTestRenderer } from "@opentui/core/testing";

const DEFAULT = 1 << 24;
const WORDS_PER_CELL = 3;
const HEADER_WORDS = 3;
const NANOS_PER_MICRO = 1000;
const DEFAULT_TEXT = RGBA.defaultForeground().buffer;
const DEFAULT_BACKGROUND = RGBA.defaultBackground().buffer;

const [dumpPath, sinkPath] = process.argv.slice(2);
const words = new Uint32Array(readFileSync(dumpPath).buffer);
const [width, height, frames] = words;
const cells = width * height;

const sink = openSync(sinkPath, "w");
let bytesSoFar = 0;
const stdout = new Writable({
  write(chunk: Buffer, _encoding: BufferEncoding, done: () => void): void {
    bytesSoFar += writeSync(sink, chunk);
    done();
  },
});

function setColor(plane: Uint16Array, cell: number, color: number, terminals: Uint16Array): void {
  const channels = color === DEFAULT ? terminals : [color >> 16, (color >> 8) & 255, color & 255, 255];
  plane.set(channels, cell * 4);
}

process.env.COLORTERM = "truecolor";
const { renderer, renderOnce, getNativeStats } = await createTestRenderer({
  width,
  height,
  stdout: Object.assign(stdout, { columns: width, rows: height, isTTY: true }) as unknown as NodeJS.WriteStream,
  bufferedOutput: "stdout",
  remote: false,
  gatherStats: true,
  nativeSceneVerify: false,
});

let frame = 0;
let fillNanos = 0;
renderer.addPostProcessFn((buffer): void => {
  const start = process.hrtime.bigint();
  const { char, fg, bg } = buffer.buffers;
  for (let cell = 0; cell < cells; cell++) {
    const at = HEADER_WORDS + (frame * cells + cell) * WORDS_PER_CELL;
    char[cell] = words[at];
    setColor(fg, cell, words[at + 1], DEFAULT_TEXT);
    setColor(bg, cell, words[at + 2], DEFAULT_BACKGROUND);
  }
  fillNanos = Number(process.hrtime.bigint() - start);
});

let report = "";
for (; frame < frames; frame++) {
  await renderOnce();
  await renderer.idle();
  // This is the native library's own figure for comparing and encoding, so no JavaScript is counted against it.
  const encodeNanos = Math.round((getNativeStats().nativeRenderTime ?? NaN) * NANOS_PER_MICRO);
  report += `${fillNanos} ${encodeNanos} ${bytesSoFar}\n`;
}
writeSync(1, report);
process.exit(0);
