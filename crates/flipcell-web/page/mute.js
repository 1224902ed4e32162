// The one switch for sound, which the page's button and the game's own key both work.

import { unlessRefused } from "./system.js";

const STORAGE_KEY = "flipcell-muted";

export class Mute {
  isOn = false;
  #button;

  /** @param {HTMLElement} button */
  constructor(button) {
    this.#button = button;
    this.isOn = unlessRefused(() => localStorage.getItem(STORAGE_KEY)) === "true";
    this.#show();
  }

  /** @param {boolean} isOn */
  set(isOn) {
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    this.#show();
    unlessRefused(() => localStorage.setItem(STORAGE_KEY, String(isOn)));
  }

  #show() {
    this.#button.textContent = this.isOn ? "Sound off" : "Sound on";
  }
}
