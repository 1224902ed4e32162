// Hears the reply to the one question that an inline picture may ask, so that nobody else does.

import { builtin } from "./builtins.js";
import { Modes } from "./tty.js";

/** Every terminal answers, so only a broken one takes this long. */
const LONGEST_WAIT_MS = 1000;
const LOOK_EVERY_MS = 4;

export class Question {
  readonly #modes: Modes;
  readonly #deadline = performance.now() + LONGEST_WAIT_MS;
  /** Takes a byte, and returns whether more are to come. */
  readonly #feed: (bytes: Uint8Array) => boolean;
  readonly #timer: NodeJS.Timeout;
  #device: number | undefined;

  /** Makes ready for a reply, unless the input is not free for one. */
  static open(feed: (bytes: Uint8Array) => boolean): Question | undefined {
    const { constants, openSync } = builtin("node:fs");
    if (process.stdin.readableFlowing) return undefined;
    const modes = new Modes();
    try {
      const device = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
      const question = new Question(modes, device, feed);
      if (modes.change("-echo -icanon min 1 time 0")) return question;
      question.#close();
    } catch {
      // A process without a terminal of its own has nobody to hear.
    }
    return undefined;
  }

  private constructor(modes: Modes, device: number, feed: (bytes: Uint8Array) => boolean) {
    this.#modes = modes;
    this.#device = device;
    this.#feed = feed;
    this.#timer = setInterval(() => {
      this.#listen();
    }, LOOK_EVERY_MS).unref();
  }

  get isOpen(): boolean {
    return this.#device !== undefined;
  }

  /** Waits for the rest of the reply, which would otherwise reach the shell. */
  settle(): void {
    const nothing = new Int32Array(new SharedArrayBuffer(4));
    for (this.#listen(); this.isOpen; this.#listen()) Atomics.wait(nothing, 0, 0, LOOK_EVERY_MS);
  }

  #listen(): void {
    // What follows the reply is not ours, so no read may take more than it must.
    const byte = new Uint8Array(1);
    try {
      while (this.#device !== undefined) {
        if (builtin("node:fs").readSync(this.#device, byte) === 0 || !this.#feed(byte)) this.#close();
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN" || performance.now() > this.#deadline) this.#close();
    }
  }

  #close(): void {
    clearInterval(this.#timer);
    if (this.#device !== undefined) builtin("node:fs").closeSync(this.#device);
    this.#device = undefined;
    this.#modes.restore();
  }
}
