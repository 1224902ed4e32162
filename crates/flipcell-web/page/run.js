// One run of a game's program, from `main` until it quits. The other end is `src/page`.

import { Alarm } from "./alarm.js";
import { importsFor } from "./link.js";

/** @typedef {{ actions: import("./buttons.js").Action[], isReplay: boolean }} Game */
/** @typedef {{ flipcell_prepare(): void, main(count: number, words: number): number, flipcell_step(now: number, work: number): number }} Exports */

/** What is thrown through `main` once it has handed its game over. */
class Started extends Error {}

export class Run {
  /** @type {Game | undefined} */
  game;
  /** @type {Exports | undefined} */
  #exports;
  /** @type {string[]} */
  #news = [];
  #lastLog = "";
  #lastWork = 0;
  /** @type {number | undefined} */
  #firstFrame;
  #alarm = new Alarm((milliseconds) => this.#step(milliseconds));
  #fail;

  /** @param {(message: string) => void} fail */
  constructor(fail) {
    this.#fail = fail;
  }

  /**
   * Runs `main` until it hands over its game.
   * @param {WebAssembly.Module} program
   * @param {import("./link.js").Answers} answers
   * @throws If it ends without doing so.
   */
  async start(program, answers) {
    /** @type {import("./link.js").Answers} */
    const own = {
      fail: this.#fail,
      news: () => this.#news.splice(0).join("\n"),
      log: (line) => {
        this.#lastLog = line;
        console.log(line);
      },
      start: (description) => {
        this.game = /** @type {Game} */ (JSON.parse(description));
        throw new Started();
      },
    };
    /** @type {WebAssembly.Instance} */
    const instance = await WebAssembly.instantiate(
      program,
      importsFor({ ...answers, ...own }, () => instance),
    );
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    try {
      exports.flipcell_prepare();
      exports.main(0, 0);
    } catch (error) {
      if (!(error instanceof Started)) throw new Error(this.#explain(error), { cause: error });
      this.#exports = exports;
      this.#alarm.set(0);
      return;
    }
    throw new Error(this.#lastLog || "The program ended before it began a game. Run it in a terminal to see why.");
  }

  get isRunning() {
    return this.#exports !== undefined;
  }

  /** @param {string} line */
  tell(line) {
    if (!this.#exports) return;
    this.#news.push(line);
    this.#alarm.set(0);
  }

  stop() {
    this.#exports = undefined;
    this.#alarm.cancel();
  }

  /** @param {number} milliseconds */
  #step(milliseconds) {
    // Ticks then fall between a 60 Hz screen's frames, so that each frame has one however its time wobbles.
    const HALF_A_TICK = 1 / 120;
    this.#firstFrame ??= milliseconds;
    const now = (milliseconds - this.#firstFrame) / 1000 + HALF_A_TICK;
    try {
      const start = performance.now();
      const wake = this.#exports?.flipcell_step(now, this.#lastWork) ?? -1;
      this.#lastWork = (performance.now() - start) / 1000;
      if (wake >= 0) this.#alarm.set(wake - now);
    } catch (error) {
      this.#fail(this.#explain(error));
    }
  }

  /** @param {unknown} error What the program crashed with. */
  #explain(error) {
    console.error(error);
    return this.#lastLog.startsWith("panicked") ? `The game ${this.#lastLog}` : String(error);
  }
}
