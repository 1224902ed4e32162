// Opens what is typed as a scene file. The last good picture stays while there are mistakes.

import { FlipcellError, open } from "./web.js";

const DRAFT = "flipcell/playground";
const PAUSE_IN_TYPING_MS = 150;

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const source = /** @type {HTMLTextAreaElement} */ (part("source"));
const example = /** @type {HTMLSelectElement} */ (part("example"));
const picture = /** @type {import("./web.js").FlipCell} */ (part("picture"));

/** @type {(label: string, act: () => unknown) => HTMLButtonElement} */
function button(label, act) {
  const element = document.createElement("button");
  element.textContent = label;
  element.addEventListener("click", act);
  return element;
}

/** @type {(line: number, column: number) => void} */
function goTo(line, column) {
  const lines = source.value.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
  source.focus();
  source.setSelectionRange(before.length, before.length + 1);
  source.scrollTop = (source.scrollHeight * (line - 4)) / lines.length;
}

/** @type {(error: unknown) => void} */
function showMistakes(error) {
  const diagnostics = error instanceof FlipcellError ? error.diagnostics : [];
  const items = diagnostics.map(({ line, column, message }) => {
    const item = document.createElement("li");
    item.append(
      button(`Line ${line}`, () => goTo(line, column)),
      message,
    );
    return item;
  });
  part("mistakes").replaceChildren(...(items.length > 0 ? items : [error instanceof Error ? error.message : ""]));
}

/** @type {(name: string, value: import("./web.js").Value) => HTMLLabelElement} */
function field(name, value) {
  const input = document.createElement("input");
  input.value = String(value);
  input.addEventListener("input", () => {
    try {
      picture.show = picture.show?.withVars({ [name]: input.value });
      showMistakes(undefined);
    } catch (error) {
      showMistakes(error);
    }
  });
  const label = document.createElement("label");
  label.append(name, input);
  return label;
}

async function refresh() {
  const text = source.value;
  part("download").setAttribute("href", `data:application/toml,${encodeURIComponent(text.toWellFormed())}`);
  try {
    const show = await open(new TextEncoder().encode(text), { name: "scenes/scene.toml" });
    if (text !== source.value) return;
    picture.show = show;
    part("controls").replaceChildren(
      button("Restart", () => (picture.show = picture.show ?? show)),
      ...show.events.map((event) => button(event, () => picture.send(event))),
      ...Object.entries(show.vars).map(([name, value]) => field(name, value)),
    );
    showMistakes(undefined);
  } catch (error) {
    if (text === source.value) showMistakes(error);
  }
}

/** @type {(name: string) => Promise<void>} */
async function load(name) {
  source.value = await (await fetch(`scenes/${name}.toml`)).text();
  source.scrollTop = 0;
  await refresh();
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
source.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => void refresh(), PAUSE_IN_TYPING_MS);
  localStorage.setItem(DRAFT, source.value);
});
example.addEventListener("change", () => {
  if (example.value && (localStorage.getItem(DRAFT) === null || confirm("Replace what you have written?"))) {
    localStorage.removeItem(DRAFT);
    void load(example.value);
  }
  example.value = "";
});

source.value = localStorage.getItem(DRAFT) ?? "";
await (source.value ? refresh() : load("new-banner"));
