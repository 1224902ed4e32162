// The terminal device. Node can set no mode but the raw one, which would take Ctrl-C away, so `stty` does that.

import { builtin } from "./builtins.js";

/** A stream that may be a terminal, such as `process.stdout`. */
export type Output = NodeJS.WritableStream & Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns" | "rows">>;

/** These programs take a few milliseconds, unless something is stuck. */
const LONGEST_WAIT_MS = 300;
export const HAS_JOBS = process.platform !== "win32";

export function environment(): [string, string][] {
  return Object.entries(process.env).map(([name, value]) => [name, value ?? ""]);
}

/** What a program prints, if it succeeds. */
export function outputOf(program: string, words: string[]): string | undefined {
  const { spawnSync } = builtin("node:child_process");
  const run = spawnSync(program, words, {
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
    timeout: LONGEST_WAIT_MS,
  });
  return run.status === 0 ? run.stdout.trim() : undefined;
}

export interface Job {
  /** Changing the terminal's modes is ours to do. Otherwise that would stop the process. */
  readonly ownsTerminal: boolean;
  /** A shell's job leads its group. A program under `timeout` is outside the foreground too, but is meant to show. */
  readonly isInBackground: boolean;
}

export function job(): Job {
  if (!HAS_JOBS) return { ownsTerminal: false, isInBackground: false };
  const [group, foreground] = groups().map(Number);
  const ownsTerminal = group === foreground || !(Number(foreground) > 0);
  return { ownsTerminal, isInBackground: !ownsTerminal && group === process.pid };
}

/** This process's group, and the terminal's. */
function groups(): (string | undefined)[] {
  if (process.platform !== "linux") {
    return outputOf("ps", ["-o", "pgid=", "-o", "tpgid=", "-p", String(process.pid)])?.split(/\s+/) ?? [];
  }
  const status = builtin("node:fs").readFileSync("/proc/self/stat", "utf8");
  const [, , group, , , foreground] = status.slice(status.lastIndexOf(") ") + 2).split(" ");
  return [group, foreground];
}

/** Changes to the modes of this process's terminal, and the way back. */
export class Modes {
  #asFound: string | undefined;

  /** Takes words for `stty`, and returns whether they took effect. */
  change(words: string): boolean {
    const before = outputOf("sh", ["-c", `exec </dev/tty && stty -g && stty ${words}`]);
    this.#asFound ??= before;
    return before !== undefined;
  }

  restore(): void {
    if (this.#asFound !== undefined) outputOf("sh", ["-c", 'exec stty "$0" </dev/tty', this.#asFound]);
    this.#asFound = undefined;
  }
}
