// The page around a game: its picture, its buttons, and what is said when it ends.

import { actAsKey, chooseButtons, makeButton } from "./buttons.js";
import { hearKeys, hearPointer } from "./input.js";
import { Mute } from "./mute.js";
import { Notice } from "./notice.js";
import { paint } from "./paint.js";
import { Run } from "./run.js";
import { Speaker } from "./speaker.js";
import { download, loadSystem } from "./system.js";
import { hearTyping } from "./typing.js";

/** @typedef {{ assets: string[], buttons: import("./buttons.js").Button[] }} Contents */
/** @typedef {{ needsMouse: boolean, needsText: boolean, isMuted: boolean, cols: number }} State */
/** @typedef {{ module: WebAssembly.Module, system: import("./link.js").Answers }} Program */

/** No replay is this long, and reading a film that was dropped by mistake would stall the page. */
const MOST_REPLAY_BYTES = 1 << 28;
/** A phone has more pixels than this to a CSS pixel, but painting them costs more than it shows. */
const MOST_PIXEL_RATIO = 2;
/** In a cell that is fewer CSS pixels wide than this, letters are hard to read. */
const NARROWEST_CELL = 6.5;

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const contents = /** @type {Contents} */ (JSON.parse(part("contents").textContent));
const canvas = /** @type {HTMLCanvasElement} */ (part("picture"));
const field = /** @type {HTMLInputElement} */ (part("typing"));
const touchScreen = matchMedia("(pointer: coarse)");
const speaker = new Speaker();
const mute = new Mute(part("mute"));
const notice = new Notice(part("notice"));
/** @type {Program | undefined} */
let program;
/** @type {Run | undefined} */
let run;
/** @type {State | undefined} */
let state;
/** @type {(line: string) => void} */
const tell = (line) => run?.tell(line);
/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} message */
function end(message) {
  run?.stop();
  part("skip").hidden = true;
  notice.show(message, { label: "Play again", act: play });
}

function measure() {
  const ratio = touchScreen.matches ? Math.min(devicePixelRatio, MOST_PIXEL_RATIO) : devicePixelRatio;
  tell(`width ${Math.round(canvas.clientWidth * ratio)}`);
  tell(`room ${part("room").clientWidth} ${part("room").clientHeight}`);
  part("turn").hidden = !state || canvas.clientWidth / state.cols >= NARROWEST_CELL;
}

/** @param {State} latest */
function follow(latest) {
  if (state?.needsText && !latest.needsText) field.blur();
  const hasOtherWindow = latest.cols !== state?.cols;
  state = latest;
  // The keys in a replay must not change what its viewer has chosen.
  if (!run?.game?.isReplay) mute.set(latest.isMuted);
  if (hasOtherWindow) measure();
}

/** @type {import("./link.js").Answers} */
const output = {
  paint: (about, rgba) => {
    paint(canvas, /** @type {import("./paint.js").Painting} */ (JSON.parse(about)), rgba);
    canvas.style.setProperty("--ratio", String(canvas.width / canvas.height));
  },
  sound: (_, samples) => {
    if (!mute.isOn) speaker.play(samples);
  },
  state: (about) => follow(/** @type {State} */ (JSON.parse(about))),
  end: () => end("Thanks for playing."),
  verified: () => end("The replay is verified: it played out here just as it was recorded."),
};

/** @returns {Promise<Program>} */
async function load() {
  notice.show("Loading…");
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
    part("open").hidden = false;
    return replay;
  };
  const next = new Run(end);
  await next.start(program.module, { ...program.system, ...output, replay: giveReplay });
  run?.stop();
  run = next;
  notice.hide();
  part("skip").hidden = !run.game?.isReplay;
  const buttons = chooseButtons(contents.buttons, run.game?.actions ?? []);
  part("actions").replaceChildren(...buttons.map((button) => makeButton(button, tell)));
  tell(`touch ${touchScreen.matches}`);
  tellMute();
  measure();
}

async function play() {
  try {
    await start();
  } catch (error) {
    notice.show(messageOf(error), { label: "Try again", act: play });
  }
}

function tellMute() {
  if (!run?.game?.isReplay) tell(`mute ${mute.isOn}`);
}

/** @param {File | undefined} file */
async function openReplay(file) {
  if (!file || part("open").hidden) return;
  try {
    if (file.size > MOST_REPLAY_BYTES) throw new Error("it is too large to be a replay");
    await start(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    // The game pauses, if it can, while the player reads this.
    tell("blur");
    const way = run?.isRunning ? { label: "Back to the game", act: () => {} } : { label: "Play again", act: play };
    notice.show(`${file.name}: ${messageOf(error)}`, way);
  }
}

function offerReplays() {
  const chooser = /** @type {HTMLInputElement} */ (part("chooser"));
  onClick("open", () => chooser.click());
  onClick("skip", () => tell("skip"));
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

/**
 * @param {string} id
 * @param {() => unknown} act
 */
function onClick(id, act) {
  part(id).addEventListener("click", () => {
    // Otherwise the next Space would press it again, and not reach the game.
    part(id).blur();
    act();
  });
}

function listen() {
  hearKeys(tell);
  hearPointer(canvas, tell, () => state?.needsMouse ?? false);
  hearTyping(field, tell);
  for (const arrow of part("arrows").children) actAsKey(/** @type {HTMLElement} */ (arrow), arrow.id, tell);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => speaker.allow());
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  observer.observe(part("room"));
  touchScreen.addEventListener("change", () => tell(`touch ${touchScreen.matches}`));
  // A phone opens its keyboard only in answer to a tap.
  onClick("picture", () => state?.needsText && field.focus());
  onClick("keyboard", () => field.focus());
  onClick("mute", () => {
    mute.set(!mute.isOn);
    tellMute();
  });
  part("whole").hidden = !document.fullscreenEnabled;
  onClick("whole", () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()));
}

listen();
offerReplays();
await play();
