// Turns the keyboard and the pointer into the lines that `src/page/input.rs` reads.

/** @typedef {(line: string) => void} Tell */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "enter",
  Escape: "esc",
  Tab: "tab",
  Backspace: "backspace",
  Delete: "delete",
  Insert: "insert",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
};
const MOUSE_BUTTONS = ["mouse-left", "mouse-middle", "mouse-right"];

/** @type {(key: string) => boolean} */
const isCharacter = (key) => /^.$/u.test(key);

/**
 * Shortcuts and function keys stay the browser's. So does Tab, unless the game has an action for it.
 * @param {Tell} tell
 * @param {(key: string) => boolean} isBound
 */
export function hearKeys(tell, isBound) {
  /**
   * What each key was when it went down. With Shift let go first, it comes up as something else.
   * @type {Map<string, string>}
   */
  const held = new Map();
  addEventListener("keydown", (event) => {
    const key = isCharacter(event.key) ? event.key : KEYS[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isForControl = event.target instanceof HTMLButtonElement && (key === "enter" || key === " ");
    if (!key || isShortcut || isForControl || (event.altKey && !isCharacter(key))) return;
    if (key !== "tab" || isBound(key)) event.preventDefault();
    held.set(event.code, key);
    tell(isCharacter(key) ? `type ${key}` : `press ${key}`);
  });
  addEventListener("keyup", (event) => {
    const key = held.get(event.code);
    if (key) tell(`release ${key}`);
    held.delete(event.code);
  });
  addEventListener("blur", () => tell("blur"));
}

/**
 * A phone's keyboard names no keys, and only changes a field. That holds one space, for Backspace to delete.
 * @param {HTMLInputElement} field
 * @param {Tell} tell
 */
export function hearTyping(field, tell) {
  field.value = " ";
  field.addEventListener("input", () => {
    for (const character of field.value.slice(1)) {
      tell(`type ${character}`);
      tell(`release ${character}`);
    }
    if (field.value === "") {
      tell("press backspace");
      tell("release backspace");
    }
    field.value = " ";
  });
}

/**
 * A finger counts as the left button.
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 * @param {() => boolean} isWanted
 */
export function hearPointer(canvas, tell, isWanted) {
  let held = 0;
  /** @type {(event: PointerEvent) => void} */
  const follow = (event) => {
    if (!isWanted()) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    tell(`pointer ${(event.clientX - left) / width} ${(event.clientY - top) / height}`);
    // A second button comes as a move. In `buttons`, the right one has the second bit and the middle one the third.
    for (const [index, bit] of [1, 4, 2].entries()) {
      if ((event.buttons ^ held) & bit)
        tell(`${event.buttons & bit ? "press" : "release"} ${MOUSE_BUTTONS[index] ?? ""}`);
    }
    held = event.buttons;
    if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
  };
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow);
  }
  canvas.addEventListener("contextmenu", (event) => {
    if (isWanted()) event.preventDefault();
  });
  canvas.addEventListener("wheel", (event) => {
    if (!isWanted() || event.deltaY === 0) return;
    event.preventDefault();
    tell(event.deltaY < 0 ? "press wheel-up" : "press wheel-down");
  });
}
