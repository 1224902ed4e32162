/** Tells a mascot how a loop, and then the program, is getting on. Of nested loops it follows the outermost. */
export class Tracker {
  /** An outcome that the program did not send itself, and so does not know to wait for. */
  hasUnseenOutcome = false;
  readonly #send: (event: string) => boolean;
  readonly #setProgress: (share: number) => void;
  #lastEvent: string | undefined;
  #isInLoop = false;

  constructor(send: (event: string) => boolean, setProgress: (share: number) => void) {
    this.#send = send;
    this.#setProgress = setProgress;
  }

  send(event: string): boolean {
    this.#lastEvent = event;
    this.hasUnseenOutcome = false;
    return this.#send(event);
  }

  sendOutcome(event: "success" | "failure"): void {
    // The program may have told of a failure itself.
    if (this.#lastEvent !== "failure" && this.#lastEvent !== event) this.hasUnseenOutcome = this.send(event);
  }

  *follow<Item>(items: Iterable<Item>, count: number): Generator<Item, void, undefined> {
    if (this.#isInLoop) {
      yield* items;
      return;
    }
    this.#enterLoop();
    try {
      let done = 0;
      for (const item of items) {
        yield item;
        this.#advance(++done, count);
      }
      this.sendOutcome("success");
    } finally {
      this.leaveLoop();
    }
  }

  async *followAsync<Item>(items: AsyncIterable<Item>, count: number): AsyncGenerator<Item, void, undefined> {
    if (this.#isInLoop) {
      yield* items;
      return;
    }
    this.#enterLoop();
    try {
      let done = 0;
      for await (const item of items) {
        yield item;
        this.#advance(++done, count);
      }
      this.sendOutcome("success");
    } finally {
      this.leaveLoop();
    }
  }

  /** A loop that is left early has no outcome, but the work is over. */
  leaveLoop(): void {
    if (this.#isInLoop && this.#lastEvent === "start") this.send("idle");
    this.#isInLoop = false;
  }

  #enterLoop(): void {
    this.#isInLoop = true;
    this.send("start");
    this.#setProgress(0);
  }

  #advance(done: number, count: number): void {
    if (count > 0) this.#setProgress(Math.min(done / count, 1));
  }
}
