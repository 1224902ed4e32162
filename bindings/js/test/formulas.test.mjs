// Paths, and paints that have formulas.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Paint, path, rect, Show } from "flipcell";

const row = (picture) => String(new Show(picture, { size: [8, 1] }).frame());

test("a path is filled", () => {
  assert.equal(row(path("M0 0 H3 V2 H0 Z").at(1, 0).fill()), " ███\n");
});

test("a path is drawn bit by bit", () => {
  assert.equal(row(path("M0.5 0.5 h6").reveal(0.5).outline()), "▀▀▀▀\n");
});

test("a stroke has a width", () => {
  assert.equal(row(path("M1 1 H4").stroke(2).fill()), "█████\n");
});

test("a path is measured", () => {
  const route = path("M0 0 H4 V4");
  assert.deepEqual([route.length, route.pointAt(0.75).y, route.angleAt(0.75)], [8, 2, 90]);
});

test("a mistake in a path is thrown at once", () => {
  assert.throws(() => path("M0 0 X"), /character 6/);
});

test("values give a formula's names", () => {
  assert.equal(
    row(rect(8, 2).fill(Paint.formula("(x + t) % 4 < 2", ["transparent", "default"], { t: 1 }))),
    "█  ██  █\n",
  );
});

test("a formula picks glyphs", () => {
  assert.equal(row(rect(8, 2).fill(Paint.glyphs("x / w", ".:*#", "green", { w: 8 }))), "..::**##\n");
});

test("a misspelt name is corrected", () => {
  assert.throws(() => Paint.formula("x * sped", ["red"], { speed: 2 }), /did you mean "speed"/);
});
