// Puts the one question that an inline picture may ask, and hears the reply so that nobody else does.
//
// That is done before the program goes on, so it never meets the modes that hearing needs. A key that is typed before
// the reply comes has to be read to get at it, so nothing is asked where keys cannot be put back.

import { builtin } from "./builtins.js";
import { outputOf, readBytes, stty } from "./tty.js";

/** Every terminal answers, so only a broken one takes this long. */
const LONGEST_WAIT_MS = 1000;
/** The request that puts a byte into a terminal's input. Node cannot make it, but Perl can. */
const TIOCSTI = process.platform === "linux" ? "0x5412" : "0x80017472";
const OPEN_TERMINAL = 'open(my $terminal, "+<", "/dev/tty") or exit 1;';
/** The system checks the permission first, so a bad address means that it is allowed. */
const CAN_PUT_BACK = `${OPEN_TERMINAL} ioctl($terminal, ${TIOCSTI}, 0); exit($! != 14)`;
const PUT_BACK = `${OPEN_TERMINAL} ioctl($terminal, ${TIOCSTI}, $_) for split //, pack("H*", $ARGV[0])`;

export interface Asker {
  ask(): void;
  /** Takes a byte, and returns whether more are to come. */
  feed(byte: Uint8Array): boolean;
  /** Those of the bytes that were no reply. */
  typed(): Uint8Array;
}

/** Asks, unless the input is not free for a reply. */
export function askTerminal(asker: Asker): void {
  const { closeSync, constants, openSync } = builtin("node:fs");
  if (process.stdin.readableFlowing || process.stdin.isRaw) return;
  if (outputOf("perl", ["-e", CAN_PUT_BACK]) === undefined) return;
  const device = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
  const modes = stty("-g");
  try {
    if (modes !== undefined && stty("-echo -icanon min 1 time 0") !== undefined) {
      asker.ask();
      readBytes(device, LONGEST_WAIT_MS, (byte) => asker.feed(byte));
    }
  } finally {
    closeSync(device);
    if (modes !== undefined) stty(modes);
  }
  const typed = Buffer.from(asker.typed());
  if (typed.length > 0) outputOf("perl", ["-e", PUT_BACK, typed.toString("hex")]);
}
