// Calls back in step with the screen, and sleeps in between.

/** A wait shorter than this is left to the next frame. */
const FRAME_SECONDS = 0.02;
/** Timers overflow after 24 days, and then ring at once. */
const LONGEST_SECONDS = 3600;

export class Alarm {
  #ring;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #frame = 0;

  /** @param {(milliseconds: number) => void} ring */
  constructor(ring) {
    this.#ring = ring;
  }

  /**
   * Rings once, after about so many seconds. A frame that has been asked for already still comes.
   * @param {number} seconds
   */
  set(seconds) {
    clearTimeout(this.#timer);
    if (seconds > FRAME_SECONDS) {
      this.#timer = setTimeout(() => this.set(0), Math.min(seconds, LONGEST_SECONDS) * 1000);
    } else {
      this.#frame ||= requestAnimationFrame((milliseconds) => {
        this.#frame = 0;
        this.#ring(milliseconds);
      });
    }
  }

  cancel() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
  }
}
