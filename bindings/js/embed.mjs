// Writes the engine's files into dist a second time, as scripts, so that a bundler takes them along with nothing to copy.
//
// Bundlers follow a call of `require`, and run what it names only when it is called. Where nothing has been bundled it
// is never called, so these scripts cost no time.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";

const names = readdirSync("dist").filter((name) => name.endsWith(".wasm"));
mkdirSync("dist/embedded");
for (const name of names) {
  const packed = brotliCompressSync(readFileSync(`dist/${name}`)).toString("base64");
  writeFileSync(`dist/embedded/${name}.cjs`, `module.exports = "${packed}";\n`);
}

const cases = names.map((name) => `  if (name === "${name}") return require("./embedded/${name}.cjs");\n`);
writeFileSync("dist/embedded.js", `export function readEmbedded(name) {\n${cases.join("")}}\n`);
