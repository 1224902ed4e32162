// VS Code's terminal without a window. Each line of input is a request in JSON, and gets a line in reply.

import { createInterface } from "node:readline";

import headless from "@xterm/headless";

const terminal = new headless.Terminal({ cols: 80, rows: 24, scrollback: 10000, allowProposedApi: true });

function text() {
  const buffer = terminal.buffer.active;
  let whole = "";
  for (let row = 0; row < buffer.length; row++) {
    const line = buffer.getLine(row);
    whole += (line.isWrapped || row === 0 ? "" : "\n") + line.translateToString(true);
  }
  return whole;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { write, resize, read } = JSON.parse(line);
  if (write) await new Promise((resolve) => terminal.write(Buffer.from(write, "hex"), resolve));
  if (resize) terminal.resize(...resize);
  console.log(JSON.stringify(read ? text() : null));
}
