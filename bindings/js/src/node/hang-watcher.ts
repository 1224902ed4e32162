// A thread that lets Ctrl-C end a game that is stuck in an endless loop.
//
// In raw mode Ctrl-C is only a key, which the main thread cannot read while it is busy.

import type { Worker } from "node:worker_threads";

import { builtin } from "./builtins.js";
import script from "./hang-watcher-thread.cjs?text";
import { stty } from "./tty.js";

/** What the thread is to write before it ends the process. */
export type WatcherNews = { readonly undo: Uint8Array } | { readonly printed: Uint8Array };

export class HangWatcher {
  readonly #worker: Worker;
  /** It counts up as the game's own code is entered and left, so it is odd while that runs. */
  readonly #count = new Int32Array(new SharedArrayBuffer(4));

  /** `onInput` is given the other keys that the thread has had to read. */
  constructor(onInput: (bytes: Uint8Array) => void) {
    const workerData = { count: this.#count, modes: stty("-g") };
    // The program's own flags, such as `--input-type`, are not meant for this script.
    this.#worker = new (builtin("node:worker_threads").Worker)(script, { eval: true, execArgv: [], workerData });
    // Without the thread, the game still plays.
    this.#worker
      .on("message", onInput)
      .on("error", () => undefined)
      .unref();
  }

  watch<T>(work: () => T): T {
    Atomics.add(this.#count, 0, 1);
    try {
      return work();
    } finally {
      Atomics.add(this.#count, 0, 1);
    }
  }

  tell(news: WatcherNews): void {
    this.#worker.postMessage(news);
  }

  end(): void {
    void this.#worker.terminate();
  }
}
