// Starts a mascot in short steps, so that none holds the program up.
//
// Node compiles each of the engine's functions on the main thread, when that is first called. For opening a file and
// drawing it, that adds up to a pause that can be felt. So the same code is first run on small things, a part at a time.

import { InlineDriver } from "../../generated/engine.js";
import { call } from "../bridge.js";
import type { Terminal } from "../options.js";
import { platform, type Source } from "../platform.js";
import type { Show } from "../show.js";
import { builtin } from "./builtins.js";
import { openNow } from "./platform.js";

/** Work that can be put off at each `yield`. */
export type Steps = Generator<void, void, void>;

/** Each adds a little to what the reader of scene files has done. */
const SAMPLE_SCENES = [
  `version = 1\ndraw = [{ text = "a" }]`,
  `version = 1\nsheet.dot = { ink = { a = "#fff" }, pixels = ['a', 'a'], fps = 8, clip.both = [0, 1] }`,
  `version = 1\nsheet.dot = { frames = ["a"], clip.rest = [0] }\ncharacter.dot = { sheet = "dot", state.rest = {} }`,
  `version = 1\nvars.a = 1\ndraw = [{ if = "a", group = [{ text = "a", color = "red", at = ["= a", 0] }] }]`,
];
const SAMPLE_WINDOW = [80, 24] as const;

export function* warmUpOpening(source: Source): Steps {
  platform().engine();
  yield;
  call("faded", "#fff", 1);
  yield;
  const name = typeof source === "string" || source instanceof URL ? String(source) : "";
  if (!name.endsWith(".toml") && !name.startsWith("pet:")) return;
  for (const text of SAMPLE_SCENES) {
    openNow(new TextEncoder().encode(text), { name: "sample.toml" });
    yield;
  }
}

export function* warmUpPlaying(show: Show, terminal: Terminal): Steps {
  const engine = platform().engine();
  const start = { terminal, seed: 0, showsCursor: false, askTmux: () => undefined };
  const driver = engine.run(() => new InlineDriver(show, start, ...SAMPLE_WINDOW));
  yield;
  // Drawing alone is a step, so that the next has only the encoder to compile.
  show.frame();
  yield;
  engine.run(() => driver.output(...SAMPLE_WINDOW, 0));
  yield;
  engine.run(() => {
    driver.setMessage("a");
    driver.suspend();
    driver.resume();
    driver.output(...SAMPLE_WINDOW, 0);
    driver.undo().free();
    driver.free();
  });
  yield;
  builtin("node:child_process");
  yield;
}
