// Hosts the inline driver on a stream: its clock, its timer, and the terminal's modes.

import type { Engine, Reply } from "../engine.js";
import type { Show } from "../show.js";
import type { Wishes } from "../widget.js";
import type { Write } from "./capture.js";
import { Question } from "./question.js";
import { listenForSignals } from "./signals.js";
import { job, Modes, type Output, outputOf } from "./tty.js";

/** Nothing tells a running job that it has been brought to the foreground, so it looks this often. */
const BACKGROUND_POLL_SECONDS = 0.5;
/** Timers overflow after 24 days, and then ring at once. */
const LONGEST_SLEEP_SECONDS = 3600;

export interface Setup {
  readonly stream: Output;
  readonly write: Write;
  readonly wishes: Wishes;
  readonly takesSignals: boolean;
  readonly isShared: boolean;
  readonly asks: boolean;
  /** Hears of a fault in the background, after which nothing is drawn. */
  readonly onFault: (error: unknown) => void;
}

export class Host {
  /** The one that is drawing. Two would draw over each other. */
  static #mover: Host | undefined;
  readonly #setup: Setup;
  readonly #engine: Engine;
  readonly #id: number;
  readonly #modes = new Modes();
  #question: Question | undefined;
  #timer: NodeJS.Timeout | undefined;
  #releaseSignals: (() => void) | undefined;
  #undo: readonly Uint8Array[] = [];
  /** The show's time stands still while the terminal is not ours. */
  #secondsBefore = 0;
  #enteredAt: number | undefined;
  #borrowers = 0;
  #hidesTyping = false;
  #isEchoing = true;
  #hasEnded = false;

  constructor(show: Show, setup: Setup) {
    const { stream, takesSignals, isShared } = setup;
    const wishes = Host.#mover ? { ...setup.wishes, motion: "off" } : setup.wishes;
    const seed = Math.floor(Math.random() * 2 ** 32);
    const start = { wishes, window: windowOf(stream), seed, isShared, showsCursor: !takesSignals };
    const tmux = (question: string): string | undefined => outputOf("tmux", ["display-message", "-p", question]);
    this.#setup = setup;
    this.#engine = show.engine;
    this.#id = show.engine.ask<number>({ startInline: { id: show.id, start } }, { tmux }).value;
    if (this.call<boolean>("isMoving").value) {
      Host.#mover = this;
      stream.on("resize", this.#wakeSoon);
      this.call("suspend");
      this.#enter();
    }
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  /** Draws for the first time. */
  begin(): void {
    if (this.#setup.asks && this.#enteredAt !== undefined && job().ownsTerminal && this.call("hasQuestions").value) {
      this.#question = Question.open((bytes) => this.change<boolean>("feed", bytes));
      if (this.#question) this.call("ask");
    }
    this.flush();
  }

  call<T>(call: object | string, payload?: Uint8Array): Reply<T> {
    return this.#engine.ask<T>({ inline: { id: this.#id, now: this.#now(), call } }, { payload: () => payload });
  }

  /** Calls the driver, and has the picture drawn again soon. */
  change<T>(call: object | string, payload?: Uint8Array): T {
    const { value } = this.call<T>(call, payload);
    this.#wakeSoon();
    return value;
  }

  secondsLeft(): number {
    return this.call<number>("settles").value - this.#now();
  }

  /** Writes what the driver has to write. */
  flush(): void {
    try {
      this.call({ resize: windowOf(this.#setup.stream) });
      const { value, bytes } = this.call<{ wake: number | null; awaitsAnswer: boolean }>("output");
      this.#undo = bytes.slice(1);
      if (bytes[0]) this.#setup.write(bytes[0]);
      this.#setEcho(value.awaitsAnswer);
      if (this.#enteredAt !== undefined) this.#sleep(value.wake === null ? undefined : value.wake - this.#now());
    } catch (error) {
      this.#end();
      this.#setup.onFault(error);
    }
  }

  /** Gives the terminal back until the function that it returns is called. */
  lend(): () => void {
    this.#borrowers += 1;
    this.#leave(true);
    return () => {
      this.#borrowers -= 1;
      this.#enter();
    };
  }

  stop(keepsPicture: boolean): void {
    if (this.#hasEnded) return;
    this.#question?.settle();
    // One drawn now would cover a prompt, or repeat the one that a signal has left.
    const isAway = Host.#mover === this && this.#enteredAt === undefined;
    this.call(keepsPicture && !isAway ? "finish" : "clear");
    this.#isEchoing = true;
    this.#hidesTyping = false;
    this.flush();
    this.#end();
  }

  #end(): void {
    this.#hasEnded = true;
    this.#leave(false);
    clearTimeout(this.#timer);
    this.#setup.stream.off("resize", this.#wakeSoon);
    if (Host.#mover === this) Host.#mover = undefined;
    this.#engine.free(this.#id);
  }

  #enter(): void {
    if (Host.#mover !== this || this.#enteredAt !== undefined || this.#borrowers > 0) return;
    const { ownsTerminal, isInBackground } = job();
    if (isInBackground) {
      this.#sleep(BACKGROUND_POLL_SECONDS);
      return;
    }
    this.#enteredAt = performance.now();
    this.#hidesTyping = ownsTerminal && this.#setup.takesSignals && !this.#setup.isShared;
    if (this.#setup.takesSignals) {
      this.#releaseSignals = listenForSignals({
        leave: (erases) => {
          this.#leave(erases);
        },
        enter: () => {
          this.#enter();
        },
      });
    }
    this.change("resume");
  }

  #leave(erases: boolean): void {
    if (this.#enteredAt === undefined) return;
    this.#secondsBefore = this.#now();
    this.#enteredAt = undefined;
    clearTimeout(this.#timer);
    const undo = this.#undo[erases ? 1 : 0];
    this.#undo = [];
    if (undo) this.#setup.write(undo);
    this.#question?.settle();
    this.#modes.restore();
    this.#hidesTyping = false;
    this.#isEchoing = true;
    this.#releaseSignals?.();
    if (!this.#hasEnded) this.call("suspend");
  }

  /** Typing is kept unseen for whoever reads next, except after a prompt. */
  #setEcho(isOn: boolean): void {
    if (!this.#hidesTyping || isOn === this.#isEchoing || this.#question?.isOpen) return;
    this.#isEchoing = isOn;
    if (isOn) this.#modes.restore();
    else this.#modes.change("-echo");
  }

  readonly #wakeSoon = (): void => {
    if (this.#enteredAt !== undefined) this.#sleep(0);
  };

  #sleep(seconds: number | undefined): void {
    clearTimeout(this.#timer);
    if (seconds === undefined) return;
    const wake = (): void => {
      if (this.#enteredAt === undefined) this.#enter();
      else this.flush();
    };
    this.#timer = setTimeout(wake, Math.ceil(Math.min(Math.max(seconds, 0), LONGEST_SLEEP_SECONDS) * 1000)).unref();
  }

  #now(): number {
    return this.#secondsBefore + (this.#enteredAt === undefined ? 0 : (performance.now() - this.#enteredAt) / 1000);
  }
}

function windowOf(stream: Output): [number, number] {
  return [stream.columns ?? 0, stream.rows ?? 0];
}
