// Plays a file inline, and takes its further arguments as steps, as the test kit's `scripted.rs` does.

import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { Inline, open } from "flipcell";

const [file, ...steps] = process.argv.slice(2);
const effect = steps.includes("--effect") ? "wipe" : undefined;
const inline = Inline.start(file, { asks: steps.includes("--asks"), effect });
if (!steps.includes("--hasty")) await inline.ready;

const actions = {
  send: (event) => inline.send(event),
  set: (rest) => inline.set(rest.split(" ", 1)[0], rest.slice(rest.indexOf(" ") + 1)),
  message: (text) => inline.setMessage(text),
  footer: (text) => inline.setFooter(text),
  print: (text) => inline.println(text),
  console: (text) => console.log(text),
  // Bun would colour `console.error`.
  log: (text) => process.stderr.write(`${text}\n`),
  write: (text) => inline.write(text),
  sleep: (seconds) => sleep(seconds * 1000),
  shell: (line) => inline.suspend(() => spawnSync("sh", ["-c", line], { stdio: "inherit" })),
  wait: () => inline.wait(),
  exit: () => process.exit(3),
  kill: () => process.kill(process.pid, "SIGKILL"),
  trap: () => open(new Uint8Array(200e6), { name: "a.gif" }).catch(() => undefined),
  clear: () => inline.clear(),
  finish: () => inline.finish(),
  handle: () => process.on("SIGINT", () => console.log("handled")),
  throw: (text) => {
    throw new Error(text);
  },
};
for (const step of steps.filter((step) => !step.startsWith("--"))) {
  const [word] = step.split(" ");
  await actions[word](step.slice(word.length + 1));
}
