// Hosts the inline driver on a stream: its clock, its timer, and when the terminal is ours.

import { InlineDriver } from "../../generated/engine.js";
import { consume, type Engine } from "../engine.js";
import { FlipcellError } from "../error.js";
import type { Terminal } from "../options.js";
import { platform } from "../platform.js";
import type { Show } from "../show.js";
import { watchChildren } from "./children.js";
import { askTerminal } from "./question.js";
import { listenForSignals } from "./signals.js";
import { watchStreams, type Write } from "./streams.js";
import { isStdinRaw, isTallMenu } from "./tall-menu.js";
import { after } from "./timer.js";
import { givesSingleKeys, HAS_JOBS, job, type Output, outputOf, refreshSize, reserveDock, windowOf } from "./tty.js";
import { Watchdog } from "./watchdog.js";

/** Nothing tells that a job has come to the foreground, or that a child has left the keys, so it looks this often. */
const LOOK_EVERY_SECONDS = 0.5;
/** A pager or an editor has taken the screen within this time of its start. */
const CHILD_START_SECONDS = 0.3;
/** How long a pager is given to start before it is asked to draw again. While it is drawing, `less` misses that. */
const BEFORE_REPAINT_MS = 200;
/** Beside a child, each frame needs a look at the terminal's modes, which takes milliseconds. */
const FRAME_BESIDE_CHILD_SECONDS = 0.1;
/** How often a picture that moves is painted whole, in case something unseen has erased it. */
const REPAIR_EVERY_SECONDS = 2;
const NOTHING = new Uint8Array();

/** Something to do with the driver, given the time on its clock. */
export type Call<T> = (driver: InlineDriver, now: number) => T;

/** What the engine reads as it starts a driver. */
export interface InlineStart {
  readonly terminal: Terminal;
  readonly seed: number;
  readonly showsCursor: boolean;
  askTmux(question: string): string | undefined;
}

interface Undo {
  readonly keeping: Uint8Array;
  readonly erasing: Uint8Array;
}

interface DriverOutput {
  readonly bytes: Uint8Array;
  /** It changes only with output. */
  readonly undo: Undo | undefined;
  readonly wake: number | undefined;
  readonly isDocked: boolean;
}

export interface Setup {
  readonly stream: Output;
  readonly write: Write;
  readonly terminal: Terminal;
  readonly takesSignals: boolean;
  readonly watchesStreams: boolean;
  /** It stays beside children and menus that may want the whole window. */
  readonly isShared: boolean;
  readonly asks: boolean;
  /** Hears why it does not move, or has stopped. */
  readonly warn: (problem: unknown) => void;
}

export class Host {
  /** The one that is drawing. Two would draw over each other. */
  static #mover: Host | undefined;
  readonly #setup: Setup;
  readonly #engine: Engine;
  #driver: InlineDriver;
  /** What to do at the end. */
  readonly #cleanups: (() => void)[] = [];
  #watchdog: Watchdog | undefined;
  #timer: NodeJS.Timeout | undefined;
  #releaseSignals: (() => void) | undefined;
  #undo: Undo = { keeping: NOTHING, erasing: NOTHING };
  /** The show's time stands still while the terminal is not ours. */
  #secondsBefore = 0;
  #enteredAt: number | undefined;
  #repairedAt = 0;
  #borrowers = 0;
  /** How many children are running that were given the terminal. */
  #children = 0;
  /** A child switched screens before the picture was erased, which is then still on the main one. */
  #mayHaveLeftPicture = false;
  #hasTallMenu = false;
  #hasEnded = false;
  /** The driver is in a call, and so may be in one of the show's own functions. */
  #isBusy = false;

  constructor(show: Show, setup: Setup) {
    this.#setup = setup;
    this.#engine = platform().engine();
    this.#driver = this.#startDriver(show, setup.terminal);
    if (!this.call((driver) => driver.isMoving())) return;

    const releaseDock = Host.#mover ? undefined : reserveDock(setup.stream);
    if (!releaseDock) {
      setup.warn("this picture cannot move: the terminal is in use by another flipcell session; finish that first");
      this.call((driver) => driver.free());
      this.#driver = this.#startDriver(show, {
        ...setup.terminal,
        display: { ...setup.terminal.display, motion: "off" },
      });
      return;
    }
    Host.#mover = this;
    this.#cleanups.push(releaseDock);
    if (setup.asks) this.#ask();
    this.#watchOthers();
    this.call((driver) => driver.suspend());
    this.#enter();
  }

  get hasEnded(): boolean {
    return this.#hasEnded;
  }

  call<T>(call: Call<T>): T {
    if (this.#isBusy) throw new FlipcellError("invalid", "a picture's own function cannot change its mascot");
    this.#isBusy = true;
    try {
      return this.#engine.run(() => call(this.#driver, this.#now()));
    } finally {
      this.#isBusy = false;
    }
  }

  /** Calls the driver, and has the picture drawn again soon. */
  change<T>(call: Call<T>): T | undefined {
    const value = this.#unlessBroken(() => this.call(call));
    this.#wakeSoon();
    return value;
  }

  /** Prints by way of the driver or, if that has broken, plainly. */
  print(call: "print" | "log", bytes: Uint8Array): void {
    this.#unlessBroken(() => this.call((driver) => driver[call](bytes)));
    if (this.#hasEnded) this.#setup.write(bytes);
    else this.flush();
  }

  /** Has `sleep` pass the seconds that the show has left. */
  async wait(sleep: (seconds: number) => Promise<void>): Promise<void> {
    const end = this.change((driver, now) => driver.beginWait(now)) ?? 0;
    await sleep(end - this.#now());
    if (this.#hasEnded) return;
    // Its clock has stood still if it stepped aside meanwhile, and it must not be left half played.
    this.#secondsBefore += Math.max(0, end - this.#now());
    this.change((driver, now) => driver.endWait(now));
    this.flush();
  }

  /** Writes what the driver has to write. */
  flush(): void {
    if (this.#hasEnded) return;
    refreshSize(this.#setup.stream);
    if (this.#enteredAt !== undefined && this.#isScreenTaken()) this.#yieldScreen();
    const output = this.#unlessBroken(() => this.#draw());
    if (!output) return;

    const { bytes, undo, wake, isDocked } = output;
    if (undo) {
      this.#undo = undo;
      const { fd } = this.#setup.stream;
      if (HAS_JOBS && fd !== undefined && this.#enteredAt !== undefined) this.#watchdog ??= new Watchdog(fd);
      // The watchdog writes after the shell has, when only the dock is still where it was.
      this.#watchdog?.setUndo(isDocked ? undo.erasing : NOTHING);
      this.#setup.write(bytes);
    }
    if (this.#enteredAt === undefined) return;
    const untilWake = wake === undefined ? undefined : wake - this.#now();
    if (this.#children === 0) this.#sleep(untilWake);
    else this.#sleep(Math.max(Math.min(untilWake ?? Infinity, LOOK_EVERY_SECONDS), FRAME_BESIDE_CHILD_SECONDS));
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

  /** With `skipsToRest`, the picture that is kept is the one that waiting would have left. */
  stop(keepsPicture: boolean, skipsToRest = false): void {
    if (this.#hasEnded) return;
    // One drawn now would cover a prompt, or repeat the one that a signal has left.
    const isAway = Host.#mover === this && (this.#borrowers > 0 || job().isInBackground || this.#isScreenTaken());
    this.change((driver, now) => {
      if (keepsPicture && !isAway) driver.finish(skipsToRest ? driver.beginWait(now) : now);
      else driver.clear();
    });
    this.flush();
    this.#end();
  }

  #startDriver(show: Show, terminal: Terminal): InlineDriver {
    const { stream, takesSignals } = this.#setup;
    const start: InlineStart = {
      terminal,
      seed: Math.floor(Math.random() * 2 ** 32),
      showsCursor: !takesSignals,
      askTmux: (question) => outputOf("tmux", ["display-message", "-p", question]),
    };
    return this.#engine.run(() => new InlineDriver(show, start, ...windowOf(stream)));
  }

  /** If one of the show's own functions throws, the picture ends before that is passed on. */
  #draw(): DriverOutput {
    try {
      return this.call(this.#takeOutput);
    } catch (error) {
      if (!this.#engine.isBroken && !this.#isBusy) this.#abandon();
      throw error;
    }
  }

  #abandon(): void {
    this.#hasEnded = true;
    this.#leave(true);
    this.#end();
  }

  readonly #takeOutput: Call<DriverOutput> = (driver, now) => {
    if (this.#children > 0) {
      driver.noteUnseenOutput(now);
    } else if (now > this.#repairedAt + REPAIR_EVERY_SECONDS) {
      this.#repairedAt = now;
      driver.repair(now);
    }
    const bytes = driver.output(...windowOf(this.#setup.stream), now);
    const undo =
      bytes.length > 0 ? consume(driver.undo(), ({ keeping, erasing }) => ({ keeping, erasing })) : undefined;
    return { bytes, undo, wake: driver.nextWake(), isDocked: driver.isDocked() };
  };

  #ask(): void {
    if (!job().ownsTerminal || !this.call((driver) => driver.hasQuestions())) return;
    askTerminal({
      ask: () => this.#setup.write(this.call((driver) => driver.ask())),
      feed: (byte) =>
        this.call((driver, now) => {
          driver.feed(byte, now);
          return driver.awaitsReply();
        }),
      typed: () => this.call((driver) => driver.takeTyped()),
    });
  }

  #watchOthers(): void {
    const { stream, watchesStreams, isShared } = this.#setup;
    const onResize = (): void => {
      this.flush();
    };
    stream.prependListener("resize", onResize);
    this.#cleanups.push(() => stream.off("resize", onResize));
    const onTerminal = isShared ? undefined : this.#onChildStart;
    this.#cleanups.push(watchChildren({ onTerminal, onBlocking: this.#onBlockingChild }));
    if (watchesStreams) this.#cleanups.push(watchStreams(this.#beforeText));
  }

  readonly #beforeText = (text: Uint8Array): void => {
    if (this.#isBusy) return;
    if (!this.#setup.isShared && isTallMenu(text, this.#setup.stream)) {
      this.#hasTallMenu = true;
      this.#stepAside(LOOK_EVERY_SECONDS);
    }
    const bytes = this.#unlessBroken(() => this.call((driver) => driver.prepareFor(text)));
    if (bytes) this.#setup.write(bytes);
    this.#wakeSoon();
  };

  readonly #onChildStart = (): (() => void) => {
    this.#children += 1;
    this.#stepAside(CHILD_START_SECONDS);
    return () => {
      this.#children -= 1;
      this.#eraseLeftPicture();
      this.#wakeSoon();
    };
  };

  /**
   * No listener runs while the program waits, so Ctrl-C would end only the child, and the program would go on to its next
   * step. Meanwhile, then, signals have their usual effect, and the watchdog tidies up.
   */
  readonly #onBlockingChild = (): (() => void) => {
    if (!this.#isBusy && this.#enteredAt !== undefined) {
      // The picture will stay a while, so it must be the latest.
      this.change((driver) => driver.skipFrameGap());
      this.flush();
    }
    if (!this.#watchdog?.hasUndo) return () => undefined;
    this.#releaseSignals?.();
    return () => {
      this.#takeSignals();
    };
  };

  /** The program's own use of the screen is seen by its text, and a child's by the terminal's modes. */
  #isScreenTaken(): boolean {
    this.#hasTallMenu &&= isStdinRaw();
    return this.#hasTallMenu || (this.#children > 0 && givesSingleKeys());
  }

  #yieldScreen(): void {
    this.#stepAside(LOOK_EVERY_SECONDS);
    this.#mayHaveLeftPicture = true;
    // A pager has drawn its first screen by now, within the region. It draws again for this.
    const askToRepaint = (): void => {
      if (HAS_JOBS && this.#children > 0) process.kill(0, "SIGWINCH");
    };
    setTimeout(askToRepaint, BEFORE_REPAINT_MS).unref();
  }

  #eraseLeftPicture(): void {
    if (!this.#mayHaveLeftPicture || this.#hasEnded || this.#isScreenTaken()) return;
    this.#mayHaveLeftPicture = false;
    this.#setup.write(this.#unlessBroken(() => this.call(() => InlineDriver.eraserOfLeftPicture())) ?? NOTHING);
  }

  #stepAside(seconds: number): void {
    this.#leave(true);
    this.#sleep(seconds);
  }

  /** A fault in the engine ends the picture, and nothing else. Other errors are the caller's. */
  #unlessBroken<T>(work: () => T): T | undefined {
    if (this.#hasEnded) return undefined;
    try {
      return work();
    } catch (error) {
      if (!this.#engine.isBroken) throw error;
      this.#abandon();
      this.#setup.warn(error);
      return undefined;
    }
  }

  #end(): void {
    this.#hasEnded = true;
    this.#leave(false);
    clearTimeout(this.#timer);
    this.#watchdog?.end();
    this.#watchdog = undefined;
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    if (Host.#mover === this) Host.#mover = undefined;
    if (!this.#engine.isBroken) this.call((driver) => driver.free());
  }

  #enter(): void {
    if (Host.#mover !== this || this.#enteredAt !== undefined || this.#borrowers > 0) return;
    if (job().isInBackground || this.#isScreenTaken()) {
      this.#sleep(LOOK_EVERY_SECONDS);
      return;
    }
    this.#eraseLeftPicture();
    this.#enteredAt = performance.now();
    this.#takeSignals();
    this.change((driver) => driver.resume());
    this.#sleep(0);
  }

  #takeSignals(): void {
    if (!this.#setup.takesSignals) return;
    // One synchronous function may call another, and two of our listeners would each leave a signal to the other.
    this.#releaseSignals?.();
    this.#releaseSignals = listenForSignals({
      leave: (erases) => {
        this.#leave(erases);
      },
      enter: () => {
        this.#enter();
      },
    });
  }

  #leave(erases: boolean): void {
    if (this.#enteredAt === undefined) return;
    this.#secondsBefore = this.#now();
    this.#enteredAt = undefined;
    clearTimeout(this.#timer);
    this.#setup.write(erases ? this.#undo.erasing : this.#undo.keeping);
    this.#undo = { keeping: NOTHING, erasing: NOTHING };
    this.#watchdog?.setUndo(NOTHING);
    this.#releaseSignals?.();
    this.change((driver) => driver.suspend());
  }

  readonly #wakeSoon = (): void => {
    // Beside a child the timer is always set, and a steady log must not keep putting it off.
    if (this.#enteredAt !== undefined && this.#children === 0) this.#sleep(0);
  };

  #sleep(seconds: number | undefined): void {
    clearTimeout(this.#timer);
    if (seconds === undefined) return;
    const wake = (): void => {
      if (this.#enteredAt === undefined) this.#enter();
      else this.flush();
    };
    this.#timer = after(seconds, wake).unref();
  }

  #now(): number {
    return this.#secondsBefore + (this.#enteredAt === undefined ? 0 : (performance.now() - this.#enteredAt) / 1000);
  }
}
