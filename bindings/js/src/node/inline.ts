import { call } from "../bridge.js";
import { FlipcellError } from "../error.js";
import type { DisplayOptions, OpenOptions, Terminal } from "../options.js";
import type { Source } from "../platform.js";
import { EngineValue } from "../program.js";
import type { Show, Showable, Value } from "../show.js";
import { type Call, Host } from "./host.js";
import { compile, openNow } from "./platform.js";
import { asStream, type Write, writerOf } from "./streams.js";
import { Tracker } from "./tracker.js";
import { environment, type Output } from "./tty.js";
import { type Steps, warmUpOpening, warmUpPlaying } from "./warm-up.js";

export interface InlineOptions extends OpenOptions, DisplayOptions {
  /** Text beside the picture, from the start. */
  readonly message?: string | undefined;
  /** An effect on all of it, by name. */
  readonly effect?: string | undefined;
  /**
   * By default it watches what `process.stdout` and `process.stderr` write, so as never to draw in the middle of an
   * escape sequence or at the end of a full row. With `false`, it leaves those objects as they are.
   */
  readonly capture?: boolean | undefined;
  /** Where it plays. By default that is `process.stdout`. */
  readonly stream?: Output | undefined;
  /** Asks the terminal once for its colours and about its pixels. It does not if a typed key could be lost. */
  readonly asks?: boolean | undefined;
  /** With `false`, it listens for no signals. */
  readonly signals?: boolean | undefined;
  /** Stays beside tall menus, and children that are given the terminal. By default it steps aside, in case they need the window. */
  readonly shared?: boolean | undefined;
}

/**
 * A show playing at the foot of the window, while the program gets on with its work.
 *
 * The program, its libraries and its children go on printing and prompting as they always have, above the picture.
 *
 * It never keeps the process alive, and finishes by itself at the end. Where there can be no motion it prints one
 * still and at the end its last message, and off a terminal it adds nothing.
 *
 * If the process ends with an error, its characters are sent `"failure"`.
 *
 * @example for (const file of Inline.start("pet:cat").track(files)) await convert(file);
 */
export class Inline {
  readonly #stream: Output;
  readonly #write: Write;
  readonly #source: Showable | Source;
  readonly #options: InlineOptions;
  readonly #ready: Promise<void>;
  /** The calls that came before the show was open, for as long as it is not. */
  #waiting: Call<unknown>[] | undefined = [];
  #show: Show | undefined;
  #host: Host | undefined;
  #failure: Error | undefined;
  #isAwaited = false;
  #borrowers = 0;
  #giveBack: (() => void) | undefined;
  #hasProgress = false;
  readonly #tracker = new Tracker(
    (event) => this.#change((driver, now) => driver.send(event, now)) !== false,
    // Whether it has the variable is known only once it is open.
    (share) => this.#change((driver, now) => this.#hasProgress && driver.set("progress", String(share), now)),
  );

  /** Starts a show, an animation, a file or a built-in such as `"pet:cat"`, and returns at once. A file is opened in the background; see {@link ready}. */
  static start(source: Showable | Source, options: InlineOptions = {}): Inline {
    return new Inline(source, options);
  }

  private constructor(source: Showable | Source, options: InlineOptions = {}) {
    if (typeof options !== "object") throw new TypeError('options are an object, as in { message: "Working" }');
    this.#stream = options.stream ?? process.stdout;
    this.#write = writerOf(this.#stream);
    this.#source = source;
    this.#options = options;
    if (options.message !== undefined) this.setMessage(options.message);
    if (source instanceof EngineValue) this.#begin();
    this.#ready = this.#load();
    this.#ready.catch((error: unknown) => {
      this.#failure = error as Error;
      this.#stop(false);
      if (!this.#isAwaited) process.emitWarning(this.#failure.message, "Flipcell");
    });
    process.on("exit", this.#finishAtExit);
  }

  /**
   * Settles once the picture has started. It is rejected if the file, an option's value or one that was set
   * meanwhile is bad. If you never look at it, that is a warning, and the program goes on without a picture.
   */
  get ready(): Promise<void> {
    this.#isAwaited = true;
    return this.#ready;
  }

  /** Sends an event to the show's characters. Returns false if it is open, and none knows the event. */
  send(event: string): boolean {
    return this.#tracker.send(String(event));
  }

  /**
   * Gives the items, to `for` or to `for await`, and shows how far through them the program is. It sends `"start"`, sets
   * the variable `progress` from 0 to 1, and after the last item sends `"success"`. If the loop is left early, it sends
   * `"idle"`. Of nested loops, it follows the outermost. `total` is for items that have no length.
   */
  track<Item>(items: Iterable<Item>, total?: number): Iterable<Item>;
  track<Item>(items: AsyncIterable<Item>, total?: number): AsyncIterable<Item>;
  track<Item>(items: Iterable<Item> | AsyncIterable<Item>, total?: number): Iterable<Item> | AsyncIterable<Item> {
    const sized = items as { length?: number; size?: number };
    const count = total ?? sized.length ?? sized.size ?? 0;
    const isAsync = !(Symbol.iterator in Object(items));
    return isAsync
      ? this.#tracker.followAsync(items as AsyncIterable<Item>, count)
      : this.#tracker.follow(items as Iterable<Item>, count);
  }

  /** Sets one of the show's variables, as in `pet.set("progress", 0.5)`. */
  set(name: string, value: Value): void {
    this.#change((driver, now) => driver.set(String(name), String(value), now));
  }

  /** Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped. */
  setMessage(message: string): void {
    this.#change((driver) => driver.setMessage(String(message)));
  }

  /** Shows lines of your own under the picture, written as a message is. */
  setFooter(lines: string): void {
    this.#change((driver) => driver.setFooter(String(lines)));
  }

  /** Skips a banner to its still. */
  skip(): void {
    this.#change((driver, now) => driver.skip(now));
  }

  /** Prints a line above the picture, where it stays. If a line is unfinished, it waits for that one's end. */
  println(line = ""): void {
    this.#print("log", `${line}\n`);
  }

  /** Prints text above the picture, as it is. An unfinished line shows as it grows. It works after the end too. */
  write(text: string | Uint8Array): void {
    this.#print("print", text);
  }

  /** A stream that prints above the picture, for a logger or a child's output. */
  writer(): NodeJS.WritableStream {
    return asStream((bytes) => {
      this.write(bytes);
    });
  }

  /** Puts the picture away while `work` has the whole window. */
  async suspend<T>(work: () => T): Promise<Awaited<T>> {
    this.#borrowers += 1;
    this.#giveBack ??= this.#host?.lend();
    try {
      return await work();
    } finally {
      this.#borrowers -= 1;
      if (this.#borrowers === 0) {
        this.#giveBack?.();
        this.#giveBack = undefined;
      }
    }
  }

  /** Waits until the show has ended, or its characters' clips have. A loop plays out its pass, and leaves its still. */
  async wait(): Promise<void> {
    // A missing picture is no reason to stop a program that has not asked about it.
    await this.#ready.catch(() => undefined);
    await this.#live?.wait(sleep);
  }

  /** Stops, and leaves the picture on screen with the cursor below it. An effect on the whole show is skipped to its end. */
  finish(): void {
    try {
      if (this.#stream.isTTY) this.#begin();
    } catch (error) {
      this.#failure = error as Error;
    }
    this.#stop(true);
  }

  /** Stops, and erases the picture. */
  clear(): void {
    this.#stop(false);
  }

  get #live(): Host | undefined {
    return this.#host?.hasEnded ? undefined : this.#host;
  }

  async #load(): Promise<void> {
    if (!this.#waiting) return;
    // Even reading the engine is left until the program has got under way.
    await nextTurn();
    await compile();
    // Whoever cannot wait may have begun it meanwhile.
    const steps = this.#stream.isTTY ? this.#warmUp() : undefined;
    while (this.#isWaiting() && steps?.next().done === false) await nextTurn();
    if (this.#failure) throw this.#failure;
    this.#begin(false);
    if (steps) await nextTurn();
    this.#live?.flush();
  }

  #isWaiting(): boolean {
    return this.#waiting !== undefined;
  }

  *#warmUp(): Steps {
    yield* warmUpOpening(this.#source as Source);
    const show = this.#open();
    yield;
    yield* warmUpPlaying(show, this.#terminal());
  }

  #open(): Show {
    if (this.#show) return this.#show;
    const source = this.#source;
    const options = this.#plainOptions();
    const opened =
      source instanceof EngineValue ? call<Show>("Show.with_options", source, options) : openNow(source, options);
    this.#hasProgress = "progress" in opened.vars;
    this.#show = options.effect === undefined ? opened : opened.withEffect(options.effect);
    return this.#show;
  }

  /** The options may be an instance of the user's own class, whose fields the engine would not read. */
  #plainOptions(): InlineOptions {
    return { ...this.#options, stream: undefined };
  }

  #terminal(): Terminal {
    return { variables: environment(), isTerminal: this.#stream.isTTY ?? false, display: this.#plainOptions() };
  }

  #begin(drawsAtOnce = true): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    this.#waiting = undefined;
    const { asks = false, signals = true, capture = true, shared = false } = this.#options;
    const host = new Host(this.#open(), {
      stream: this.#stream,
      write: this.#write,
      terminal: this.#terminal(),
      takesSignals: signals,
      watchesStreams: capture,
      isShared: shared,
      asks,
      warn: (problem) => {
        process.emitWarning(problem instanceof FlipcellError ? problem.message : String(problem), "Flipcell");
      },
    });
    this.#host = host;
    if (this.#borrowers > 0) this.#giveBack = host.lend();
    try {
      for (const early of waiting) host.call(early);
    } catch (error) {
      host.stop(false);
      throw error;
    }
    if (drawsAtOnce) host.flush();
  }

  #change<T>(call: Call<T>): T | undefined {
    this.#waiting?.push(call);
    return this.#live?.change(call);
  }

  #print(call: "print" | "log", text: string | Uint8Array): void {
    const bytes = typeof text === "string" ? Buffer.from(text) : text;
    const host = this.#live;
    if (host) host.print(call, bytes);
    else this.#write(bytes);
  }

  #stop(keepsPicture: boolean): void {
    this.#waiting = undefined;
    this.#host?.stop(keepsPicture, this.#tracker.hasUnseenOutcome);
    process.off("exit", this.#finishAtExit);
  }

  readonly #finishAtExit = (code: number): void => {
    this.#tracker.leaveLoop();
    if (code !== 0) this.#tracker.sendOutcome("failure");
    this.#stop(true);
  };
}

/** Lets the program's own tasks run. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

async function sleep(seconds: number): Promise<void> {
  const end = performance.now() + seconds * 1000;
  // A timer counts from the start of the event loop's turn, so it can be early.
  for (let left = seconds * 1000; left > 0; left = end - performance.now()) {
    await new Promise((resolve) => setTimeout(resolve, left));
  }
}
