// Goes through a tracked loop in the way that its argument names.

import { Inline } from "flipcell";

const way = process.argv[2];
const numbers = [0, 1, 2, 3, 4];

async function* slowly() {
  yield* numbers;
}

const pet = Inline.start("pet:cat", { rows: 1 });
await pet.ready;
if (way === "async") {
  for await (const number of pet.track(slowly(), 5)) if (number > 4) break;
} else {
  for (const number of pet.track(numbers)) {
    if (way === "nested") Array.from(pet.track("abc"));
    if (number === 2 && way === "exit") process.exit(1);
    if (number === 2 && way !== "whole") break;
  }
}
