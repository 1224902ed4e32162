// A tool that holds Node's event loop up: `blocking.mjs children`, or `blocking.mjs busy`. It goes on at the file `go`.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

import { Inline } from "flipcell";

const pet = Inline.start("pet:cat");
await pet.ready;
if (process.argv[2] === "busy") {
  console.log("now busy");
  while (!existsSync("go"));
} else {
  for (const step of ["build", "release"]) {
    pet.setMessage(`now ${step}`);
    spawnSync("sh", ["-c", "until [ -e go ]; do sleep .1; done"]);
    console.log("after", step);
  }
}
