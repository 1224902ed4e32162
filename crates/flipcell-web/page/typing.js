// A phone's keyboard, which names no keys, and only changes the text of a field.

/** The field always starts with this, so that Backspace has something to delete. */
const START = " ";

/** @type {(text: string) => string[]} */
const lettersOf = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/**
 * Tells of each change to a hidden field as the keys that would make it.
 *
 * A keyboard that composes writes its whole word again for each letter, and may correct it. So the field is left alone
 * while it does, and only what differs from the text before is told.
 * @param {HTMLInputElement} field
 * @param {import("./input.js").Tell} tell
 */
export function hearTyping(field, tell) {
  let before = [START];
  const reset = () => {
    field.value = START;
    before = [START];
  };
  /** @type {(verb: string, key: string) => void} */
  const strike = (verb, key) => {
    tell(`${verb} ${key}`);
    tell(`release ${key}`);
  };
  field.addEventListener("input", (event) => {
    const now = lettersOf(field.value);
    const changed = before.findIndex((letter, index) => letter !== now[index]);
    const kept = changed < 0 ? before.length : changed;
    before.slice(kept).forEach(() => strike("press", "backspace"));
    for (const character of now.slice(kept).join("")) strike("type", character);
    before = now;
    if (now.length === 0 && !(event instanceof InputEvent && event.isComposing)) reset();
  });
  field.addEventListener("blur", reset);
  reset();
}
