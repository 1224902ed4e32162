// The built-in pets, as widgets.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, Widget } from "flipcell";

test("a pet opens by its name", async () => {
  assert.deepEqual(Object.keys((await open("pet:mimic")).vars).sort(), ["accent", "progress"]);
});

test("an unknown pet names the others", async () => {
  await assert.rejects(open("pet:dog"), /choose from cat, frog/);
});

test("a widget gives its lines and the time of its next change", async () => {
  const pet = new Widget(await open("pet:cat"), { rows: 1, color: "none", motion: "full" });
  pet.send("start");
  assert.match(pet.lines()[0], /^\(=o\.o=\)[.:]+$/);
  assert.ok(pet.secondsUntilChange() <= 0.18);
});

test("without motion a widget shows what an event leads to", async () => {
  const pet = new Widget(await open("pet:cat"), { rows: 1, color: "none", motion: "off" });
  pet.send("failure");
  assert.deepEqual([pet.lines(), pet.secondsUntilChange()], [["(=TnT=)"], undefined]);
});
