// A tool that gains a pet in three lines. Its third step waits for the file `go`, and fails.

import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { intro, log, outro } from "@clack/prompts";
import { Inline } from "flipcell";

intro("deploy");
const pet = Inline.start("pet:cat");
for (const step of pet.track(["one", "two", "three", "four"])) {
  await sleep(300);
  if (step === "three") {
    while (!existsSync("go")) await sleep(100);
    throw new Error("three is broken");
  }
  log.step(step);
}
outro("done");
