// Hears of children that are given the terminal, since any of them may take the whole screen.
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

/** Calls `onStart` just before each such child starts, and what that returns when it has ended. */
export function watchChildren(onStart: () => () => void): () => void {
  const children = builtin("node:child_process");
  const unwraps = SYNCHRONOUS.map((name) =>
    wrap(children, name, (run, words) => {
      if (!words.some(givesTerminal)) return run();
      const onEnd = onStart();
      try {
        return run();
      } finally {
        onEnd();
      }
    }),
  );
  // Every other way to start a child ends in this method.
  const unwrapSpawn = wrap(children.ChildProcess.prototype, "spawn", (spawn, [options], self) => {
    if (isStartingOwn || !givesTerminal(options)) return spawn();
    const child = self as ChildProcess;
    const onEnd = onStart();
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
