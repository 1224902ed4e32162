// Steps a game in time with the screen, and gives it the page's events. The other end is `src/game_host`.

import { Alarm } from "./alarm.js";

/** @typedef {{ actions: import("./buttons.js").Action[], isReplay: boolean }} Game */
/**
 * Takes the events since the last step, the seconds since the start, and those that the last step took. Gives the time
 * of the next step, or nothing to wait for an event.
 * @typedef {(lines: string, now: number, work: number) => number | undefined} Step
 */

/** Ticks then fall between a 60 Hz screen's frames, so that each frame has one however its time wobbles. */
const HALF_A_TICK = 1 / 120;

export class GameLoop {
  /** @type {Game} */
  game;
  isRunning = true;
  #step;
  /** @type {string[]} */
  #news = [];
  #lastWork = 0;
  /** @type {number | undefined} */
  #firstFrame;
  #alarm = new Alarm((milliseconds) => this.#ring(milliseconds));

  /**
   * @param {string} description The game's, as JSON.
   * @param {Step} step
   */
  constructor(description, step) {
    this.game = /** @type {Game} */ (JSON.parse(description));
    this.#step = step;
    this.#alarm.set(0);
  }

  /** @param {string} line */
  tell(line) {
    if (!this.isRunning) return;
    this.#news.push(line);
    this.#alarm.set(0);
  }

  stop() {
    this.isRunning = false;
    this.#alarm.cancel();
  }

  /** @param {number} milliseconds */
  #ring(milliseconds) {
    this.#firstFrame ??= milliseconds;
    const now = (milliseconds - this.#firstFrame) / 1000 + HALF_A_TICK;
    const start = performance.now();
    const wake = this.#step(this.#news.splice(0).join("\n"), now, this.#lastWork);
    this.#lastWork = (performance.now() - start) / 1000;
    if (wake !== undefined && this.isRunning) this.#alarm.set(wake - now);
  }
}
