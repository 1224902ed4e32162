// A small process that ends a docked picture's scrolling region if this one goes without doing so.

import type { Socket } from "node:net";
import type { Writable } from "node:stream";

import script from "../../../../crates/flipcell-term/src/sys/unix/watchdog.sh";
import { builtin } from "./builtins.js";
import { startUnwatched } from "./children.js";

export class Watchdog {
  readonly #pipe: Writable & Partial<Pick<Socket, "unref">>;
  #line = "";

  constructor(terminal: number) {
    const shell = startUnwatched(() =>
      builtin("node:child_process").spawn("/bin/sh", ["-c", script], {
        stdio: ["pipe", terminal, "ignore"],
        cwd: "/",
        env: {},
        detached: true,
      }),
    );
    // Without it the picture still plays, and is still put away on every other way out.
    const ignore = (): void => undefined;
    shell.on("error", ignore).unref();
    this.#pipe = (shell.stdin as Socket).on("error", ignore);
    // Bun's pipe has no such method, and keeps no process alive.
    this.#pipe.unref?.();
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
