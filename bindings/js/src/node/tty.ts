// The terminal device. Node cannot read its modes or lock it, so small programs do that.

import { builtin } from "./builtins.js";
import { startUnwatched } from "./children.js";

/** A stream that may be a terminal, such as `process.stdout`. */
export type Output = NodeJS.WritableStream &
  Partial<Pick<typeof process.stdout, "isTTY" | "columns" | "rows">> & { readonly fd?: number };

/** These programs take a few milliseconds, unless something is stuck. */
const LONGEST_WAIT_MS = 300;
const LOOK_EVERY_MS = 1;
/** What `flock` ends with then. */
const LOCK_IS_HELD = 1;
export const HAS_JOBS = process.platform !== "win32";

export function environment(): string[] {
  return Object.entries(process.env).map(([name, value]) => `${name}=${value ?? ""}`);
}

/** Its columns and rows, which are zero where they are not known. */
export function windowOf(stream: Output): [number, number] {
  return [stream.columns ?? 0, stream.rows ?? 0];
}

/** On Windows, Node hears of a resize only while it reads single keys. This has it ask, and announce any change. */
export function refreshSize(stream: Output): void {
  if (!HAS_JOBS) (stream as { _refreshSize?: () => void })._refreshSize?.();
}

/** What a program prints, if it succeeds. */
export function outputOf(program: string, words: string[]): string | undefined {
  const { spawnSync } = builtin("node:child_process");
  const run = startUnwatched(() =>
    spawnSync(program, words, { stdio: ["ignore", "pipe", "ignore"], encoding: "utf8", timeout: LONGEST_WAIT_MS }),
  );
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

/** Runs `stty` on this process's terminal, and gives what it prints if it succeeds. */
export function stty(words: string): string | undefined {
  return outputOf("sh", ["-c", "exec stty $0 </dev/tty", words]);
}

/** Reads a device that does not block, for as long as `take` wants more. What follows is not ours, so each read is of one byte. */
export function readBytes(device: number, longestMs: number, take: (byte: Uint8Array) => boolean): void {
  const deadline = performance.now() + longestMs;
  const nothing = new Int32Array(new SharedArrayBuffer(4));
  const byte = new Uint8Array(1);
  while (performance.now() < deadline) {
    try {
      if (builtin("node:fs").readSync(device, byte) === 0 || !take(byte)) return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(nothing, 0, 0, LOOK_EVERY_MS);
    }
  }
}

/** Whether someone has turned line editing off, as editors, pagers and menus do. Where that cannot be seen, they may have. */
export function givesSingleKeys(): boolean {
  return !HAS_JOBS || (stty("-a")?.includes("-icanon") ?? false);
}

/** Takes the lock that a docked picture holds on its terminal, and gives what releases it, unless another process has it. */
export function reserveDock(stream: Output): (() => void) | undefined {
  const nothingToRelease = (): void => undefined;
  if (process.platform !== "linux" || stream.fd === undefined) return nothingToRelease;
  const { closeSync, constants, openSync } = builtin("node:fs");
  let terminal: number;
  try {
    // A lock belongs to one opening of a file, and the stream's own may be shared with other processes.
    terminal = openSync(`/dev/fd/${String(stream.fd)}`, constants.O_WRONLY | constants.O_NOCTTY);
  } catch {
    // It is another user's, as it is after `su`.
    return nothingToRelease;
  }
  const release = (): void => {
    closeSync(terminal);
  };
  const { status } = builtin("node:child_process").spawnSync("flock", ["-n", "3"], {
    stdio: ["ignore", "ignore", "ignore", terminal],
    timeout: LONGEST_WAIT_MS,
  });
  if (status !== LOCK_IS_HELD) return release;
  release();
  return undefined;
}
