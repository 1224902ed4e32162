// Large text as a banner, and depth.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Font, open, rect, Show, text } from "flipcell";

const letters = Array.from({ length: 95 }, (_, index) => `<${String.fromCharCode(32 + index)}>\x7f\n`);
const TINY_FONT = `flf2a$ 1 1 4 -1 0\n${letters.join("")}`;
const bytes = (content) => new TextEncoder().encode(content);

test("a list of colours is a gradient", async () => {
  assert.match((await text("abc", { color: ["#ff0000", "#0000ff"] })).frame().ansi, /255;0;0ma.*0;0;255mc/);
});

test("a font is named by its path or its URL", async () => {
  const folder = mkdtempSync(join(tmpdir(), "flipcell "));
  try {
    const path = join(folder, "tiny.flf");
    writeFileSync(path, TINY_FONT);
    for (const font of [path, pathToFileURL(path)])
      assert.equal(String((await text("hi", { font })).frame()), "<h><i>\n");
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("large text fits a narrow window", async () => {
  const title = await text("All done", { font: "block" });
  assert.equal(new TextDecoder().decode(await title.toBytes("txt", { size: [8, 1] })), "All done\n");
});

test("the refusal of an SVG or a TrueType font names the way out", async () => {
  await assert.rejects(open(bytes('<svg xmlns="http://www.w3.org/2000/svg"/>'), { name: "a.svg" }), /-o banner\.mjs/);
  await assert.rejects(Font.open(bytes("OTTO")), /-o banner\.mjs/);
});

test("a picture turns", () => {
  const drawn = (picture) => String(new Show(picture, { size: [8, 2] }).frame());
  assert.notEqual(drawn(rect(8, 4).fill().extruded(1, { turn: 80 })), drawn(rect(8, 4).fill()));
});

test("styled text takes an effect as a show does", () => {
  assert.equal(String(text("hi").bold().withEffect("burn", { duration: 1 }).frame(1)), "hi\n");
});
