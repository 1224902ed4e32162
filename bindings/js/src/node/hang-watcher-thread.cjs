// The thread that `hang-watcher.ts` starts.

const { spawnSync } = require("node:child_process");
const { closeSync, constants, openSync, readSync, writeSync } = require("node:fs");
const { parentPort, workerData } = require("node:worker_threads");

/** A game that is still in the same call after this long may be stuck. */
const LOOK_EVERY_MS = 400;
/** As a byte, and as the two protocols that report more keys have it. */
// eslint-disable-next-line no-control-regex
const CTRL_C = /\x03|\x1b\[(99[\d:]*;(5|69|133|197)[\d:;]*u|27;5;99~)/;
/** Time for the terminal to obey the undo, and to send its last replies. */
const SETTLING_MS = 100;
const STANDARD_OUTPUT = 1;
const FAREWELL = "flipcell: the game did not answer Ctrl-C, so it was ended; look for an endless loop in it\n";

/** @type {{ count: Int32Array, modes: string | undefined }} */
const { count, modes } = workerData;
/** @type {Uint8Array} */
let undo = new Uint8Array();
/** @type {Uint8Array[]} */
const printed = [];
let lastCount = 0;

/** What has been typed, or nothing if the terminal has gone away. */
function readTyped() {
  const bytes = Buffer.alloc(4096);
  try {
    const device = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      return bytes.subarray(0, readSync(device, bytes));
    } finally {
      closeSync(device);
    }
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === "EAGAIN" ? Buffer.alloc(0) : undefined;
  }
}

function endProcess() {
  try {
    writeSync(STANDARD_OUTPUT, undo);
    Atomics.wait(count, 0, lastCount, SETTLING_MS);
    readTyped();
    if (modes) spawnSync("sh", ["-c", "exec stty $0 </dev/tty", modes]);
    for (const bytes of printed) writeSync(STANDARD_OUTPUT, bytes);
    writeSync(STANDARD_OUTPUT, FAREWELL);
  } finally {
    // Any other signal would wait for the main thread's listener.
    process.kill(process.pid, "SIGKILL");
  }
}

parentPort?.on("message", (/** @type {import("./hang-watcher.js").WatcherNews} */ news) => {
  if ("undo" in news) undo = news.undo;
  else printed.push(news.printed);
});

setInterval(() => {
  const latest = Atomics.load(count, 0);
  const isStuck = latest === lastCount && latest % 2 !== 0;
  lastCount = latest;
  if (!isStuck) return;
  const typed = readTyped();
  if (!typed || CTRL_C.test(typed.toString("latin1"))) endProcess();
  else if (typed.length > 0) parentPort?.postMessage(Uint8Array.from(typed));
}, LOOK_EVERY_MS);
