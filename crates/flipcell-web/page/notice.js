// What the page says over the picture, with one button that goes on from there.

/** @typedef {{ label: string, act: () => unknown }} Way */

export class Notice {
  #box;
  #message;
  #button;
  /** @type {Way | undefined} */
  #way;

  /** @param {HTMLElement} box It holds a paragraph and a button. */
  constructor(box) {
    this.#box = box;
    this.#message = /** @type {HTMLElement} */ (box.querySelector("p"));
    this.#button = /** @type {HTMLElement} */ (box.querySelector("button"));
    // The page's own handler is for when this script fails to load.
    this.#button.onclick = () => {
      this.hide();
      this.#way?.act();
    };
  }

  /**
   * @param {string} message
   * @param {Way} [way]
   */
  show(message, way) {
    this.#way = way;
    this.#message.textContent = message;
    this.#button.textContent = way?.label ?? "";
    this.#button.hidden = !way;
    this.#box.hidden = false;
    this.#button.focus();
  }

  hide() {
    this.#button.blur();
    this.#box.hidden = true;
  }
}
