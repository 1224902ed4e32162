// Hosts the driver of the whole screen on this process's terminal.

import { ScreenDriver } from "../../generated/engine.js";
import { consume, type Engine } from "../engine.js";
import { FlipcellError } from "../error.js";
import type { ScreenOptions, Terminal } from "../options.js";
import { platform, type Playable } from "../platform.js";
import { HangWatcher } from "./hang-watcher.js";
import { Keyboard } from "./keyboard.js";
import { listenForSignals } from "./signals.js";
import { divertStreams, type Write, writerOf } from "./streams.js";
import { after } from "./timer.js";
import { environment, HAS_JOBS, outputOf, windowOf } from "./tty.js";

/** How long a signal may take to have its effect. */
const SIGNAL_SECONDS = 0.05;
const NO_UNDO = { bytes: new Uint8Array() as Uint8Array, fences: 0 };

/** Two would draw over each other. */
let isTaken = false;

export async function playOnScreen(
  { value, isShow, onExit = () => undefined }: Playable,
  options: ScreenOptions,
): Promise<void> {
  if (isTaken) throw new FlipcellError("io", "the terminal is in use by another flipcell session; await that first");
  const engine = platform().engine();
  const { stdout } = process;
  const display = { ...options, parent: undefined };
  const terminal: Terminal = { variables: environment(), isTerminal: stdout.isTTY ?? false, display };
  const still = isShow && engine.run(() => ScreenDriver.stillOf(value, terminal, ...windowOf(stdout)));
  if (still) {
    stdout.write(still);
    return;
  }
  const question = engine.run(() => ScreenDriver.tmuxQuestion(terminal));
  const tmuxAnswer = question === undefined ? undefined : outputOf("tmux", ["display-message", "-p", question]);
  const start = isShow ? "ofShow" : "ofSession";
  const driver = engine.run(() => ScreenDriver[start](value, terminal, tmuxAnswer, ...windowOf(stdout)));

  isTaken = true;
  process.on("exit", onExit);
  let isInterrupted: boolean;
  try {
    await new Promise<void>((resolve, reject) => new ScreenHost(engine, driver, resolve, reject));
    isInterrupted = engine.run(() => driver.isInterrupted());
    engine.run(() => driver.finish());
  } finally {
    isTaken = false;
    process.off("exit", onExit);
  }
  if (isInterrupted) await interrupt();
}

/** Does what Ctrl-C would have done. That ends the process, unless the program listens for it. */
async function interrupt(): Promise<void> {
  process.kill(process.pid, "SIGINT");
  await new Promise((resolve) => after(SIGNAL_SECONDS, () => resolve(undefined)));
}

class ScreenHost {
  readonly #engine: Engine;
  readonly #driver: ScreenDriver;
  readonly #resolve: () => void;
  readonly #reject: (error: unknown) => void;
  readonly #write: Write = writerOf(process.stdout);
  readonly #keyboard = new Keyboard((bytes) => this.#feed(bytes));
  readonly #watcher = HAS_JOBS ? new HangWatcher((bytes) => this.#feed(bytes)) : undefined;
  /** What the program has printed, to be shown afterwards. */
  readonly #printed: Uint8Array[] = [];
  /** What to do when the terminal is given back. */
  readonly #cleanups: (() => void)[] = [];
  #undo = NO_UNDO;
  #timer: NodeJS.Timeout | undefined;
  /** The game's time stands still while the terminal is not ours. */
  #secondsBefore = 0;
  #enteredAt: number | undefined;
  #lastWork = 0;
  #hasEnded = false;

  constructor(engine: Engine, driver: ScreenDriver, resolve: () => void, reject: (error: unknown) => void) {
    this.#engine = engine;
    this.#driver = driver;
    this.#resolve = resolve;
    this.#reject = reject;
    this.#enter();
  }

  #enter(): void {
    this.#keyboard.take();
    this.#enteredAt = performance.now();
    const keep = (printed: Uint8Array): void => {
      this.#printed.push(printed);
      this.#watcher?.tell({ printed });
    };
    this.#cleanups.push(divertStreams(keep), listenForSignals({ leave: this.#leave, enter: this.#resume }));
    this.#listen(process, "exit", this.#leave);
    // Bun prints an exception before it tells of the exit.
    this.#listen(process, "uncaughtExceptionMonitor", this.#leaveForException);
    this.#listen(process.stdout, "resize", this.#measure);
    this.#sleep(0);
  }

  #listen(emitter: NodeJS.EventEmitter, event: string, listener: () => void): void {
    emitter.prependListener(event, listener);
    this.#cleanups.push(() => emitter.off(event, listener));
  }

  /** This makes no call of the driver, which may be in the middle of one, as when a tick ends the process. */
  readonly #leave = (): void => {
    if (this.#enteredAt === undefined) return;
    this.#secondsBefore = this.#now();
    this.#enteredAt = undefined;
    clearTimeout(this.#timer);
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#write(this.#undo.bytes);
    this.#keyboard.giveBack(this.#undo.fences);
    this.#undo = NO_UNDO;
    this.#write(Buffer.concat(this.#printed.splice(0)));
    // A signal that the program lives through is followed by `resume`, for which the process must stay alive.
    this.#timer = after(Infinity, () => undefined);
  };

  /** The promise is left unsettled, since the process is ending. Bun ends it only once nothing keeps it alive. */
  readonly #leaveForException = (): void => {
    if (process.listenerCount("uncaughtException") === 0) this.#end(() => undefined);
  };

  readonly #resume = (): void => {
    if (this.#hasEnded || this.#enteredAt !== undefined) return;
    this.#enter();
    this.#call((driver) => driver.resume());
    this.#measure();
  };

  readonly #measure = (): void => {
    this.#call((driver, now) => driver.resize(...windowOf(process.stdout), now));
    this.#sleep(0);
  };

  #feed(bytes: Uint8Array): void {
    const wantsSuspend = this.#call((driver, now) => {
      driver.feed(bytes, now);
      return driver.wantsSuspend();
    });
    if (wantsSuspend) this.#suspend();
    else this.#step();
  }

  #suspend(): void {
    this.#leave();
    // This stops the whole job, as Ctrl-Z does, and returns once that has been continued.
    process.kill(0, "SIGTSTP");
    after(SIGNAL_SECONDS, this.#resume);
  }

  readonly #step = (): void => {
    const start = performance.now();
    const output = this.#call((driver, now) => {
      const bytes = driver.output(now, this.#lastWork);
      // It changes only with output.
      const undo = bytes.length > 0 ? consume(driver.undo(), ({ bytes, fences }) => ({ bytes, fences })) : undefined;
      return { bytes, undo, isOver: driver.isOver(), wake: driver.nextWake() ?? Infinity };
    });
    this.#lastWork = (performance.now() - start) / 1000;
    if (!output) return;
    if (output.isOver) {
      this.#end(this.#resolve);
      return;
    }
    if (output.undo) this.#noteUndo(output.undo);
    this.#write(output.bytes);
    this.#sleep(output.wake - this.#now());
  };

  #noteUndo(undo: typeof NO_UNDO): void {
    if (Buffer.compare(undo.bytes, this.#undo.bytes) !== 0) this.#watcher?.tell({ undo: undo.bytes });
    this.#undo = undo;
  }

  /** Whatever the game throws ends it, and is passed on once the terminal has been given back. */
  #call<T>(work: (driver: ScreenDriver, now: number) => T): T | undefined {
    if (this.#enteredAt === undefined) return undefined;
    const run = (): T => this.#engine.run(() => work(this.#driver, this.#now()));
    try {
      return this.#watcher ? this.#watcher.watch(run) : run();
    } catch (error) {
      this.#end(() => this.#reject(error));
      return undefined;
    }
  }

  #end(settle: () => void): void {
    this.#hasEnded = true;
    this.#leave();
    clearTimeout(this.#timer);
    this.#keyboard.close();
    this.#watcher?.end();
    settle();
  }

  #sleep(seconds: number): void {
    if (this.#enteredAt === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = after(seconds, this.#step);
  }

  #now(): number {
    return this.#secondsBefore + (this.#enteredAt === undefined ? 0 : (performance.now() - this.#enteredAt) / 1000);
  }
}
