// Hears of children that are given the terminal, since any of them may take the whole screen, and of those that the
// program waits for.
//
// Node cannot read the terminal's modes without starting a program, which is too dear to do for every frame, and it
// runs nothing at all while it waits for a synchronous child.

import type { ChildProcess } from "node:child_process";

import { builtin } from "./builtins.js";
import { wrap } from "./wrap.js";

const SYNCHRONOUS = ["spawnSync", "execSync", "execFileSync"];

let isStartingOwn = false;

/** Starts a child of flipcell's own, which will never take the screen. */
export function startUnwatched<T>(start: () => T): T {
  isStartingOwn = true;
  try {
    return start();
  } finally {
    isStartingOwn = false;
  }
}

/** It is called just before a child starts, and what it returns when that has ended. */
type OnStart = () => () => void;

export interface ChildWatcher {
  /** For a child that is given the terminal. */
  readonly onTerminal: OnStart | undefined;
  /** For any other that is synchronous. */
  readonly onBlocking: OnStart;
}

/** Watches until the function that it returns is called. */
export function watchChildren({ onTerminal, onBlocking }: ChildWatcher): () => void {
  const children = builtin("node:child_process");
  const unwraps = SYNCHRONOUS.map((name) =>
    wrap(children, name, (run, words) => {
      if (isStartingOwn) return run();
      const onEnd = onTerminal && words.some(givesTerminal) ? onTerminal() : onBlocking();
      try {
        return run();
      } finally {
        onEnd();
      }
    }),
  );
  // Every other way to start a child ends in this method.
  const unwrapSpawn = wrap(children.ChildProcess.prototype, "spawn", (spawn, [options], self) => {
    if (isStartingOwn || !onTerminal || !givesTerminal(options)) return spawn();
    const child = self as ChildProcess;
    const onEnd = onTerminal();
    try {
      return spawn();
    } finally {
      if (child.pid === undefined) onEnd();
      else child.prependOnceListener("exit", onEnd);
    }
  });
  // Modules that have imported the functions by name get the new ones too.
  builtin("node:module").syncBuiltinESMExports();
  return () => {
    for (const unwrap of [...unwraps, unwrapSpawn]) unwrap();
    builtin("node:module").syncBuiltinESMExports();
  };
}

function givesTerminal(options: unknown): boolean {
  const stdio = (options as { stdio?: unknown } | null | undefined)?.stdio;
  const standard: unknown[] = Array.isArray(stdio) ? stdio.slice(0, 3) : [stdio];
  return standard.some((end) => {
    const descriptor = typeof end === "object" ? (end as { fd?: unknown } | null)?.fd : end;
    return end === "inherit" || (typeof descriptor === "number" && builtin("node:tty").isatty(descriptor));
  });
}
