// Notices a menu of the program's own that needs the picture's rows.
//
// Prompt libraries size a list by the window, and redraw it by moving the cursor up. Above a docked picture its top
// would scroll away, and each redrawing would leave a copy behind. Shorter prompts fit, and the picture stays.

import type { Output } from "./tty.js";

const LINE_FEED = 0x0a;

/** Whether this text is over half a window tall, and is written while keys are read one by one. */
export function isTallMenu(text: Uint8Array, { rows = Infinity }: Output): boolean {
  const isTall = text.reduce((lines, byte) => lines + Number(byte === LINE_FEED), 1) > rows / 2;
  // Node opens stdin when it is first looked at, so that comes last.
  return isTall && isStdinRaw();
}

export function isStdinRaw(): boolean {
  return process.stdin.isTTY && process.stdin.isRaw;
}
