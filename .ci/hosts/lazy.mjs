// An ordinary program that prints and prompts in every way. Given "mascot", it has one more line.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, writeSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { Inline } from "flipcell";
import pino from "pino";
import pretty from "pino-pretty";

const logger = pino(pretty({ ignore: "time,pid,hostname", sync: true }));

if (process.argv.includes("mascot")) Inline.start("pet.toml", { message: "Working" });

async function ask(question) {
  const prompt = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await prompt.question(question);
  prompt.close();
  return answer;
}

const run = (...words) => once(spawn("sh", words, { stdio: "inherit" }), "exit");

console.log("resize now");
const tty = openSync("/dev/tty", "w");
for (let number = 0; number < 40; number++) {
  for (const write of [
    () => console.log("console", number),
    () => logger.info(`pino ${number}`),
    () => writeSync(1, `descriptor ${number}\n`),
    () => writeSync(tty, `tty ${number}\n`),
  ]) {
    write();
    do await sleep(30);
    while (existsSync(`${process.env.HOME}/hold`));
  }
}
const fail = "printf 'fatal: ' >&2; sleep .03; echo $n >&2; sleep .03";
await run("-c", `for n in $(seq 12); do ${fail}; done`);
await ask("Steady? ");

for (let step = 0; step < 12; step++) {
  process.stdout.write("0123456789".repeat(2));
  await sleep(150);
}
console.log();
spawnSync("echo", ["synchronous"], { stdio: "inherit" });

console.log("got", await ask("Name: "));
await run("-c", "stty -echo; printf 'Password: '; read word; stty echo; echo; echo got ${#word}");
await run("ask.sh");
for (let number = 0; number < 8; number++) console.log("after the pager", number);
await sleep(1000);
