// What is around a game: its picture, its buttons, its sound, and what is said when it ends.

import { actAsKey, chooseButtons, makeButton } from "./buttons.js";
import { hearKeys, hearPointer } from "./input.js";
import { Mute } from "./mute.js";
import { Notice } from "./notice.js";
import { paint } from "./paint.js";
import { Speaker } from "./speaker.js";
import { hearTyping } from "./typing.js";

/** @typedef {{ needsMouse: boolean, needsText: boolean, isMuted: boolean, cols: number }} State */

/** A phone has more pixels than this to a CSS pixel, but painting them costs more than it shows. */
const MOST_PIXEL_RATIO = 2;
/** In a cell that is fewer CSS pixels wide than this, letters are hard to read. */
const NARROWEST_CELL = 6.5;

export class GamePage {
  notice;
  /** @type {import("./loop.js").GameLoop | undefined} */
  loop;
  #root;
  #box;
  #canvas;
  #field;
  #mute;
  #playAgain;
  #touchScreen = matchMedia("(pointer: coarse)");
  #speaker = new Speaker();
  /** @type {State | undefined} */
  #state;

  /**
   * @param {Document | ShadowRoot} root It holds the body of `index.html`.
   * @param {() => unknown} playAgain
   */
  constructor(root, playAgain) {
    this.#root = root;
    this.#box = root instanceof ShadowRoot ? /** @type {HTMLElement} */ (root.host) : root.body;
    this.#canvas = /** @type {HTMLCanvasElement} */ (this.part("picture"));
    this.#field = /** @type {HTMLInputElement} */ (this.part("typing"));
    this.#mute = new Mute(this.part("mute"));
    this.#playAgain = playAgain;
    this.notice = new Notice(this.part("notice"));
    this.#listen();
  }

  /** @param {string} id */
  part(id) {
    return /** @type {HTMLElement} */ (this.#root.getElementById(id));
  }

  /** @type {import("./input.js").Tell} */
  tell = (line) => this.loop?.tell(line);

  /**
   * What a game may tell the page.
   * @type {import("./link.js").Answers}
   */
  output = {
    paint: (about, rgba) => {
      paint(this.#canvas, /** @type {import("./paint.js").Painting} */ (JSON.parse(about)), rgba);
      this.#canvas.style.setProperty("--ratio", String(this.#canvas.width / this.#canvas.height));
    },
    sound: (_, samples) => {
      if (!this.#mute.isOn) this.#speaker.play(samples);
    },
    state: (about) => this.#follow(/** @type {State} */ (JSON.parse(about))),
    end: () => this.end("Thanks for playing."),
    verified: () => this.end("The replay is verified: it played out here just as it was recorded."),
  };

  /**
   * Shows a game, in place of the last.
   * @param {import("./loop.js").GameLoop} loop
   * @param {import("./buttons.js").Button[]} askedButtons
   */
  begin(loop, askedButtons) {
    this.loop?.stop();
    this.loop = loop;
    this.notice.hide();
    this.part("skip").hidden = !loop.game.isReplay;
    const buttons = chooseButtons(askedButtons, loop.game.actions);
    this.part("actions").replaceChildren(...buttons.map((button) => makeButton(button, this.tell)));
    this.tell(`touch ${this.#touchScreen.matches}`);
    this.#tellMute();
    this.#measure();
    this.#box.focus({ preventScroll: true });
  }

  /** @param {string} message */
  end(message) {
    this.loop?.stop();
    this.part("skip").hidden = true;
    this.notice.show(message, { label: "Play again", act: this.#playAgain });
  }

  /**
   * @param {string} id
   * @param {() => unknown} act
   */
  onClick(id, act) {
    this.part(id).addEventListener("click", () => {
      // Otherwise the next Space would press it again, and not reach the game.
      this.part(id).blur();
      this.#box.focus({ preventScroll: true });
      act();
    });
  }

  #measure() {
    const ratio = this.#touchScreen.matches ? Math.min(devicePixelRatio, MOST_PIXEL_RATIO) : devicePixelRatio;
    const width = this.#canvas.clientWidth;
    this.tell(`width ${Math.round(width * ratio)}`);
    this.tell(`room ${this.part("room").clientWidth} ${this.part("room").clientHeight}`);
    this.part("turn").hidden = !this.#state || width / this.#state.cols >= NARROWEST_CELL;
  }

  /** @param {State} latest */
  #follow(latest) {
    if (this.#state?.needsText && !latest.needsText) {
      this.#field.blur();
      this.#box.focus({ preventScroll: true });
    }
    const hasOtherWindow = latest.cols !== this.#state?.cols;
    this.#state = latest;
    // The keys in a replay must not change what its viewer has chosen.
    if (!this.loop?.game.isReplay) this.#mute.set(latest.isMuted);
    if (hasOtherWindow) this.#measure();
  }

  #tellMute() {
    if (!this.loop?.game.isReplay) this.tell(`mute ${this.#mute.isOn}`);
  }

  #listen() {
    // A game among other content takes keys only while it has the focus.
    const keyTarget = this.#root instanceof ShadowRoot ? this.#box : window;
    hearKeys(keyTarget, this.tell);
    hearPointer(this.#canvas, this.tell, () => this.#state?.needsMouse ?? false);
    hearTyping(this.#field, this.tell);
    for (const arrow of this.part("arrows").children) actAsKey(/** @type {HTMLElement} */ (arrow), arrow.id, this.tell);
    for (const type of ["keydown", "pointerup"]) keyTarget.addEventListener(type, () => this.#speaker.allow());
    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(this.#canvas);
    observer.observe(this.part("room"));
    this.#touchScreen.addEventListener("change", () => this.tell(`touch ${this.#touchScreen.matches}`));
    // A phone opens its keyboard only in answer to a tap.
    this.onClick("picture", () => this.#state?.needsText && this.#field.focus());
    this.onClick("keyboard", () => this.#field.focus());
    this.onClick("skip", () => this.tell("skip"));
    this.onClick("mute", () => {
      this.#mute.set(!this.#mute.isOn);
      this.#tellMute();
    });
    this.part("whole").hidden = !document.fullscreenEnabled;
    this.onClick("whole", () =>
      document.fullscreenElement ? document.exitFullscreen() : this.#box.requestFullscreen(),
    );
  }
}
