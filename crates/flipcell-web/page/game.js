// The page of a game that is a Rust program: loads that, starts it, and gives it replays.

import { GamePage } from "./page.js";
import { startProgram } from "./run.js";
import { download, loadSystem } from "./system.js";

/** @typedef {{ assets: string[], buttons: import("./buttons.js").Button[] }} Contents */
/** @typedef {{ module: WebAssembly.Module, system: import("./link.js").Answers }} Program */

/** No replay is this long, and reading a film that was dropped by mistake would stall the page. */
const MOST_REPLAY_BYTES = 1 << 28;

const page = new GamePage(document, play);
const contents = /** @type {Contents} */ (JSON.parse(page.part("contents").textContent));
/** @type {Program | undefined} */
let program;
/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @returns {Promise<Program>} */
async function load() {
  page.notice.show("Loading…");
  const compiling = download("game.wasm").then((bytes) => WebAssembly.compile(bytes));
  const [module, system] = await Promise.all([compiling, loadSystem(contents.assets)]);
  return { module, system };
}

/**
 * Starts the program afresh. The run before it is ended only once this one has begun.
 * @param {Uint8Array} [replay]
 */
async function start(replay) {
  program ??= await load();
  const giveReplay = () => {
    page.part("open").hidden = false;
    return replay;
  };
  const answers = { ...program.system, ...page.output, replay: giveReplay };
  page.begin(await startProgram(program.module, answers, (message) => page.end(message)), contents.buttons);
}

async function play() {
  try {
    await start();
  } catch (error) {
    page.notice.show(messageOf(error), { label: "Try again", act: play });
  }
}

/** @param {File | undefined} file */
async function openReplay(file) {
  if (!file || page.part("open").hidden) return;
  try {
    if (file.size > MOST_REPLAY_BYTES) throw new Error("it is too large to be a replay");
    await start(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    // The game pauses, if it can, while the player reads this.
    page.tell("blur");
    const isRunning = page.loop?.isRunning;
    const way = isRunning ? { label: "Back to the game", act: () => {} } : { label: "Play again", act: play };
    page.notice.show(`${file.name}: ${messageOf(error)}`, way);
  }
}

function offerReplays() {
  const chooser = /** @type {HTMLInputElement} */ (page.part("chooser"));
  page.onClick("open", () => chooser.click());
  chooser.addEventListener("change", () => {
    void openReplay(chooser.files?.[0]);
    // The same file can then be chosen again.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void openReplay(event.dataTransfer?.files[0]);
  });
}

offerReplays();
await play();
