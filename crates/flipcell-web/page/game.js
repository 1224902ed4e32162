// The page around a game: its picture, its buttons, and what is said when it ends.

import { actAsKey, chooseButtons } from "./buttons.js";
import { hearKeys, hearPointer, hearTyping } from "./input.js";
import { paint } from "./paint.js";
import { Run } from "./run.js";
import { Speaker } from "./speaker.js";
import { download, loadSystem } from "./system.js";

/** @typedef {{ assets: string[], buttons: import("./buttons.js").Button[] }} Contents */

/** No replay is this long, and reading a film that was dropped by mistake would stall the page. */
const MOST_REPLAY_BYTES = 1 << 28;

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (part("picture"));
const speaker = new Speaker();
/** @type {Run | undefined} */
let run;
/** @type {(line: string) => void} */
const tell = (line) => run?.tell(line);

/** @param {string} message */
function end(message) {
  run?.stop();
  part("message").textContent = message;
  part("notice").hidden = false;
  part("skip").hidden = true;
  part("again").hidden = !run;
  part("again").focus();
}

function measure() {
  tell(`width ${Math.round(canvas.clientWidth * devicePixelRatio)}`);
}

/** @param {import("./buttons.js").Button[]} buttons */
function showButtons(buttons) {
  const elements = buttons.map(({ key, label }) => {
    const element = document.createElement("div");
    element.className = "key";
    element.role = "button";
    element.textContent = label;
    actAsKey(element, key, tell);
    return element;
  });
  part("actions").replaceChildren(...elements);
}

/** @type {import("./link.js").Answers} */
const output = {
  paint: (about, rgba) => {
    paint(canvas, /** @type {import("./paint.js").Painting} */ (JSON.parse(about)), rgba);
    canvas.style.setProperty("--ratio", String(canvas.width / canvas.height));
  },
  sound: (_, samples) => speaker.play(samples),
  end: () => end("Thanks for playing."),
  verified: () => end("The replay is verified: it played out here just as it was recorded."),
};

/** @returns {Promise<(replay?: Uint8Array) => Promise<void>>} What starts the program afresh. */
async function load() {
  const contents = /** @type {Contents} */ (JSON.parse(part("contents").textContent));
  const compiling = download("game.wasm").then((bytes) => WebAssembly.compile(bytes));
  const [program, system] = await Promise.all([compiling, loadSystem(contents.assets)]);
  return async (replay) => {
    const giveReplay = () => {
      part("open").hidden = false;
      return replay;
    };
    run?.stop();
    run = new Run(end);
    part("notice").hidden = true;
    await run.start(program, { ...system, ...output, replay: giveReplay });
    part("skip").hidden = !run.game?.isReplay;
    showButtons(chooseButtons(contents.buttons, run.game?.actions ?? []));
    measure();
  };
}

/** @param {(replay?: Uint8Array) => Promise<void>} start */
function offerReplays(start) {
  /** @type {(file: File | undefined) => Promise<void>} */
  const open = async (file) => {
    if (!file || part("open").hidden) return;
    if (file.size > MOST_REPLAY_BYTES) return end(`${file.name} is too large to be a replay.`);
    await start(new Uint8Array(await file.arrayBuffer()));
  };
  const chooser = /** @type {HTMLInputElement} */ (part("chooser"));
  onClick("open", () => chooser.click());
  onClick("skip", () => tell("skip"));
  chooser.addEventListener("change", () => {
    void open(chooser.files?.[0]);
    // The same file can then be chosen again.
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files[0]);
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
  hearKeys(tell, (key) => run?.game?.actions.some(({ keys }) => keys.includes(key)) ?? false);
  hearPointer(canvas, tell, () => run?.game?.wantsMouse ?? false);
  hearTyping(/** @type {HTMLInputElement} */ (part("typing")), tell);
  for (const arrow of part("arrows").children) actAsKey(/** @type {HTMLElement} */ (arrow), arrow.id, tell);
  for (const type of ["keydown", "pointerup"]) addEventListener(type, () => speaker.allow());
  new ResizeObserver(measure).observe(canvas);
  onClick("keyboard", () => part("typing").focus());
  onClick("mute", () => {
    speaker.isMuted = !speaker.isMuted;
    part("mute").textContent = speaker.isMuted ? "Sound off" : "Sound on";
  });
  part("whole").hidden = !document.fullscreenEnabled;
  onClick("whole", () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()));
}

try {
  listen();
  const start = await load();
  onClick("again", () => start());
  offerReplays(start);
  await start();
} catch (error) {
  end(String(error));
}
