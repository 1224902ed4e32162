// The terminal's input, while a game or a show has the whole screen.

import type { ReadStream } from "node:tty";

import { builtin } from "./builtins.js";
import { HAS_JOBS, readBytes, stty } from "./tty.js";

/** The end of the terminal's reply to a fence, which the driver sends to learn that all before it has been obeyed. */
// eslint-disable-next-line no-control-regex
const FENCE_REPLY = /\x1b\[\?[\d;]*c/g;
/** No reply is longer than this. */
const LONGEST_REPLY = 64;
/** Every terminal answers, so only a broken one takes this long. */
const LONGEST_DRAIN_MS = 1000;

export class Keyboard {
  readonly #stream: ReadStream;
  readonly #onInput: (bytes: Uint8Array) => void;
  #wasRaw = false;
  #wasFlowing = false;
  #fencesHeard = 0;
  /** What may be the start of a reply. */
  #tail = "";

  constructor(onInput: (bytes: Uint8Array) => void) {
    const device = HAS_JOBS ? "/dev/tty" : "\\\\.\\CONIN$";
    const open = (): ReadStream => new (builtin("node:tty").ReadStream)(builtin("node:fs").openSync(device, "r+"));
    this.#stream = process.stdin.isTTY ? process.stdin : open();
    this.#onInput = onInput;
  }

  take(): void {
    this.#wasRaw = this.#stream.isRaw;
    this.#wasFlowing = this.#stream.readableFlowing ?? false;
    this.#fencesHeard = 0;
    this.#stream.setRawMode(true).on("data", this.#hear).resume();
    // Node leaves the system to look through all output, which takes longer than drawing it. Leaving raw mode undoes this.
    if (HAS_JOBS && !this.#wasRaw) stty("-opost");
  }

  /** First drops the input up to the reply to so many fences, which would otherwise reach the shell. */
  giveBack(fences: number): void {
    this.#stream.off("data", this.#hear);
    if (!this.#wasFlowing) this.#stream.pause();
    try {
      if (HAS_JOBS) this.#drain(fences);
      this.#stream.setRawMode(this.#wasRaw);
    } catch {
      // The terminal has gone away.
    }
  }

  close(): void {
    if (this.#stream !== process.stdin) this.#stream.destroy();
  }

  readonly #hear = (chunk: Buffer | string): void => {
    const bytes = Buffer.from(chunk);
    this.#countFences(bytes);
    this.#onInput(bytes);
  };

  #countFences(bytes: Buffer): void {
    const parts = (this.#tail + bytes.toString("latin1")).split(FENCE_REPLY);
    this.#fencesHeard += parts.length - 1;
    this.#tail = parts.at(-1)?.slice(-LONGEST_REPLY) ?? "";
  }

  #drain(fences: number): void {
    if (this.#fencesHeard >= fences) return;
    const { closeSync, constants, openSync } = builtin("node:fs");
    const device = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      readBytes(device, LONGEST_DRAIN_MS, (byte) => {
        this.#countFences(Buffer.from(byte));
        return this.#fencesHeard < fences;
      });
    } finally {
      closeSync(device);
    }
  }
}
