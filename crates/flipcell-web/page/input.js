// Turns the keyboard and the pointer into the lines that `src/game_host/input.rs` reads.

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
 * Shortcuts and function keys stay the browser's. So does Shift-Tab, which is the way from the game to the page's buttons.
 * @param {GlobalEventHandlers} target
 * @param {Tell} tell
 */
export function hearKeys(target, tell) {
  /**
   * What each key was when it went down. With Shift let go first, it comes up as something else.
   * @type {Map<string, string>}
   */
  const held = new Map();
  target.addEventListener("keydown", (event) => {
    const key = isCharacter(event.key) ? event.key : KEYS[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (!key || isShortcut || isForPage(event, key) || (event.altKey && !isCharacter(key))) return;
    event.preventDefault();
    held.set(event.code, key);
    tell(isCharacter(key) ? `type ${key}` : `press ${key}`);
  });
  target.addEventListener("keyup", (event) => {
    const key = held.get(event.code);
    if (key) tell(`release ${key}`);
    held.delete(event.code);
  });
  const letGo = () => {
    held.clear();
    tell("blur");
  };
  target.addEventListener("blur", letGo);
  // A phone's browser may be put away with no blur.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) letGo();
  });
  // While the browser's own menu is open, no key is heard to come up.
  target.addEventListener("contextmenu", (event) => {
    if (!event.defaultPrevented) letGo();
  });
}

/**
 * Whether a key is for one of the page's own controls, or for an input method.
 * @param {KeyboardEvent} event
 * @param {string} key
 */
function isForPage(event, key) {
  if (event.isComposing || (key === "tab" && event.shiftKey)) return true;
  const [focused] = event.composedPath();
  if (focused instanceof HTMLButtonElement) return key === "enter" || key === " " || key === "tab";
  // `typing.js` hears of these when they have changed its field.
  return focused instanceof HTMLInputElement && (isCharacter(key) || key === "backspace");
}

/**
 * A finger counts as the left button.
 * @param {HTMLCanvasElement} canvas
 * @param {Tell} tell
 * @param {() => boolean} isWanted Whether the game has a use for the mouse now.
 */
export function hearPointer(canvas, tell, isWanted) {
  let held = 0;
  /** @type {(event: PointerEvent) => void} */
  const follow = (event) => {
    if (event.type === "pointermove" && event.buttons === held && !isWanted()) return;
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
    else held = 0;
  });
  canvas.addEventListener("wheel", (event) => {
    if (!isWanted() || event.deltaY === 0) return;
    event.preventDefault();
    tell(event.deltaY < 0 ? "press wheel-up" : "press wheel-down");
  });
}
