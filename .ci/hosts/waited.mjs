// Waits for a short effect: `waited.mjs`, or `waited.mjs child` to start a child on the terminal meanwhile.

import children from "node:child_process";

import { Inline, text } from "flipcell";

const banner = Inline.start(text("hello world").effect("decrypt", { duration: 0.4 }));
await banner.ready;

let looks = 0;
const { spawnSync } = children;
children.spawnSync = (program, ...rest) => {
  looks += 1;
  return spawnSync(program, ...rest);
};
if (process.argv[2] === "child") children.spawn("true", { stdio: "inherit" });
await banner.wait();
banner.finish();
console.log(`${looks} looks at the terminal`);
