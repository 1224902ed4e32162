// A mascot beside Ink's own text, which gets an event after a moment.

import { setTimeout as sleep } from "node:timers/promises";

import { Mascot } from "flipcell/ink";
import { Box, render, Text } from "ink";
import { createElement as element } from "react";

const row = (event) =>
  element(Box, { gap: 1 }, element(Mascot, { src: "pet.toml", event }), element(Text, null, "beside"));
const app = render(row("start"));
await sleep(600);
app.rerender(row("success"));
await sleep(600);
app.unmount();
