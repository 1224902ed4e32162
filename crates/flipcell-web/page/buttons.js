// Keys for a touch screen.

/** @typedef {{ key: string, label: string }} Button */
/** @typedef {{ name: string, keys: string[] }} Action */

const ARROWS = ["up", "left", "right", "down"];
/** Menus need these. */
const USUAL = [
  { key: "esc", label: "Esc" },
  { key: "enter", label: "Enter" },
];
/** A finger, or the left button. */
const MAIN_BUTTON = 1;
const REPEAT_AFTER_MS = 350;
const REPEAT_EVERY_MS = 70;

/**
 * The buttons beside the arrows: those asked for, one for each action that they leave out, and the usual ones.
 * @param {Button[]} asked
 * @param {Action[]} actions
 * @returns {Button[]}
 */
export function chooseButtons(asked, actions) {
  const buttons = [...asked];
  /** @type {(key: string) => boolean} */
  const has = (key) => buttons.some((button) => button.key === key);
  for (const { name, keys } of actions) {
    const [key] = keys;
    const isSteering = ARROWS.includes(name) && keys.includes(name);
    if (key && !isSteering && !keys.some(has) && !ARROWS.includes(key)) buttons.push({ key, label: name });
  }
  if (buttons.length === 0) buttons.push({ key: "space", label: "Space" });
  return [...USUAL.filter(({ key }) => !has(key)), ...buttons];
}

/**
 * A button, with the name of its key under any other label, so that a hint which names either leads to it.
 * @param {Button} button
 * @param {import("./input.js").Tell} tell
 */
export function makeButton({ key, label }, tell) {
  const element = document.createElement("div");
  element.className = "key";
  element.role = "button";
  element.ariaLabel = label;
  element.textContent = label;
  if (label.toLowerCase() !== key)
    element.dataset.key = key.length > 1 ? key.charAt(0).toUpperCase() + key.slice(1) : key;
  actAsKey(element, key, tell);
  return element;
}

/**
 * Makes an element act as a key, which repeats while it is held.
 * @param {HTMLElement} element
 * @param {string} key
 * @param {import("./input.js").Tell} tell
 */
export function actAsKey(element, key, tell) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** @type {(wait: number) => void} */
  const press = (wait) => {
    tell(`press ${key}`);
    timer = setTimeout(() => press(REPEAT_EVERY_MS), wait);
  };
  element.addEventListener("pointerenter", (event) => {
    if (event.buttons === MAIN_BUTTON) element.dispatchEvent(new PointerEvent("pointerdown"));
  });
  element.addEventListener("pointerdown", (event) => {
    // A thumb can then slide from one key to the next.
    if (element.hasPointerCapture(event.pointerId)) element.releasePointerCapture(event.pointerId);
    if (timer !== undefined) return;
    element.classList.add("held");
    press(REPEAT_AFTER_MS);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    element.addEventListener(type, () => {
      if (timer === undefined) return;
      clearTimeout(timer);
      timer = undefined;
      element.classList.remove("held");
      tell(`release ${key}`);
    });
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
}
