// A small process that ends a docked picture's scrolling region if this one goes without doing so.

import type { Socket } from "node:net";

import script from "../../../../crates/flipcell-term/src/sys/unix/watchdog.sh";
import { builtin } from "./builtins.js";
import { startUnwatched } from "./children.js";

export class Watchdog {
  readonly #pipe: Socket;
  #line = "";

  constructor(terminal: number) {
    const shell = startUnwatched(() =>
      builtin("node:child_process").spawn("/bin/sh", ["-c", `exec <&3 3<&-\n${script}`], {
        // Bun holds back what is written to a child's standard input until its next turn, which may never come.
        stdio: ["ignore", terminal, "ignore", "pipe"],
        cwd: "/",
        env: {},
        detached: true,
      }),
    );
    // Without it the picture still plays, and is still put away on every other way out.
    const ignore = (): void => undefined;
    shell.on("error", ignore).unref();
    this.#pipe = (shell.stdio[3] as Socket).on("error", ignore).unref();
  }

  /** Whether it would tidy up, if the process went now. */
  get hasUndo(): boolean {
    return this.#line !== "";
  }

  /** Says what to write, in place of what was said before. */
  setUndo(undo: Uint8Array): void {
    const line = Array.from(undo, (byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
    if (line !== this.#line) this.#pipe.write(`${line}\n`);
    this.#line = line;
  }

  end(): void {
    this.#pipe.end();
  }
}
