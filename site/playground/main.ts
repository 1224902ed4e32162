// The playground: a scene file beside its picture. The last good picture stays while there are mistakes.

import { button, byId, download, messageOf } from "./dom.js";
import {
  deleteDraft,
  type Draft,
  hasChangedElsewhere,
  hasUnstoredDrafts,
  listDrafts,
  migrateFirstDraft,
  readDraft,
  readLatestDraft,
  saveDraft,
} from "./drafts.js";
import { Editor } from "./editor.js";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.js";
import {
  checkSize,
  filesByPath,
  type GivenFile,
  isSheetData,
  linesFor,
  noteAbout,
  readGiven,
  withoutUnusedFiles,
} from "./files.js";
import { holdsScene, linkTo, workIn } from "./link.js";
import { Preview } from "./preview.js";
import { listProblems, mistakesOf, type Problem, warningsOf } from "./problems.js";
import { attachThemeSwitch, isDark } from "./theme.js";
import { open } from "./web.js";
import { titleOf, type Work, workOf } from "./work.js";

const PAUSE_IN_TYPING_MS = 150;
/** Chat programs cut off links that are longer. */
const LONGEST_SAFE_LINK = 8000;
/** A scene that is longer than this probably has milliseconds that were taken for seconds. */
const LONG_EXPORT_SECONDS = 60;
const NOT_STORED = "This browser is not keeping your work. Download it, or share it, before you leave.";
const WITHOUT_EVENTS =
  'The file plays from the start, without the events that you sent. To film one, add send = [["1s", "EVENT"]] to the character\'s [[draw]].';

const status = byId("status", HTMLElement);
const draftList = byId("drafts", HTMLSelectElement);
const editor = new Editor(byId("editor", HTMLElement), noteEdit);
const preview = new Preview(byId("picture", HTMLElement), byId("controls", HTMLElement));

let files: Work["files"] = new Map();
/** Where the scene is kept, once it has been edited. */
let draft: Draft | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;
/** Counts the changes, so that what was slow to open cannot replace something later. */
let revision = 0;
let hasMistakes = false;

function current(): Work {
  return { text: editor.text, files };
}

function start(work: Work, from?: Draft): void {
  files = work.files;
  draft = from;
  editor.load(work.text);
  preview.clear();
  status.replaceChildren();
  showFiles();
  void refresh();
}

/** A reload then finds this tab's own scene, whatever other tabs have done since. */
function startAndRemember(work: Work, from?: Draft): void {
  history.replaceState(from?.id, "", location.pathname);
  start(work, from);
}

function keep(): void {
  draft = saveDraft(current(), draft);
  if (history.state !== draft.id) history.replaceState(draft.id, "", location.pathname);
  status.textContent = hasUnstoredDrafts() ? NOT_STORED : "";
}

function noteEdit(): void {
  revision += 1;
  keep();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => void refresh(), PAUSE_IN_TYPING_MS);
}

async function refresh(): Promise<void> {
  clearTimeout(typingTimer);
  showDrafts();
  const own = (revision += 1);
  let problems: Problem[];
  try {
    const bytes = new TextEncoder().encode(editor.text);
    const show = await open(bytes, { name: "scene.toml", files: filesByPath(current()) });
    if (own !== revision) return;
    preview.update(show);
    problems = warningsOf(show);
  } catch (error) {
    if (own !== revision) return;
    problems = mistakesOf(error, [...files.keys()]);
  }
  hasMistakes = problems.some(({ severity }) => severity === "error");
  editor.mark(problems);
  listProblems(byId("problems", HTMLElement), problems, (line, column) => editor.goTo(line, column));
}

function showDrafts(): void {
  const drafts = listDrafts();
  const options = drafts.map(({ id, text, savedAt }) => {
    const when = new Date(savedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    return new Option(`${titleOf(text)} (${when})`, id);
  });
  draftList.replaceChildren(new Option("Your scenes", ""), ...options);
  draftList.value = draft?.id ?? "";
  byId("delete", HTMLButtonElement).disabled = !draft;
}

function showFiles(): void {
  const remove = (name: string): void => {
    if (!confirm(`Remove ${name} from this scene?`)) return;
    files = new Map([...files].filter(([other]) => other !== name));
    showFiles();
    noteEdit();
  };
  byId("files", HTMLElement).replaceChildren(
    ...[...files.keys()].map((name) => button(`Remove ${name}`, () => remove(name))),
  );
}

/** A scene file starts a new draft. Any other file is added to the scene. */
async function take(given: readonly File[]): Promise<void> {
  const scene = given.find((file) => /\.toml$/i.test(file.name));
  const text = scene ? await textOf(scene) : editor.text;
  const added = await Promise.all(given.filter((file) => file !== scene).map((file) => readGiven(file, text)));
  if (scene) startAndRemember(workOf(text));
  files = new Map([...files, ...added.map(({ name, bytes }) => [name, bytes] as const)]);
  // A scene file says for itself what is drawn. With a sheet's JSON, its picture is not one to draw whole.
  const sheets = added.filter(({ name }) => isSheetData(name));
  const pictures = sheets.length > 0 ? sheets : added;
  const drawn: GivenFile[] = [];
  for (const file of scene ? [] : pictures) {
    const lines = linesFor(file, editor.text);
    if (lines === "") continue;
    editor.append(lines);
    drawn.push(file);
  }
  showFiles();
  noteEdit();
  // What has been added may change the stage.
  await refresh();
  const stage = preview.show?.frame();
  status.prepend(...drawn.map((file) => `${noteAbout(file, stage)} `));
}

async function textOf(file: File): Promise<string> {
  checkSize(file.name, file);
  // UTF-16, as some editors save, would look like a page of mistakes.
  const text = await file.text();
  if (text.includes("\0")) throw new Error(`${file.name} is not UTF-8; save it as that`);
  return text;
}

async function share(): Promise<void> {
  const shared = withoutUnusedFiles(current());
  const link = await linkTo(shared);
  const field = Object.assign(document.createElement("input"), { value: link, readOnly: true, ariaLabel: "The link" });
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const contents = shared.files.size > 0 ? ` It holds ${[...shared.files.keys()].join(", ")}.` : "";
  const caution = link.length > LONGEST_SAFE_LINK ? " It is long, and some programs will cut it short." : "";
  const warning = hasMistakes ? " The scene has a mistake, so it will show no picture." : "";
  status.replaceChildren(
    (isCopied ? "This link has been copied." : "Copy this link.") + contents + caution + warning,
    field,
  );
  field.focus();
  field.select();
}

async function exportAs(format: "gif" | "svg"): Promise<void> {
  const { show } = preview;
  if (!show || hasMistakes) throw new Error("the scene has a mistake; fix that first");
  const question = `This scene lasts ${Math.round(show.duration)} seconds, so the file may be huge. Make it anyway?`;
  if (show.duration > LONG_EXPORT_SECONDS && !confirm(question)) return;
  status.textContent = `Making the ${format.toUpperCase()}…`;
  // Exporting holds the page up, so that is shown first.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const theme = isDark() ? "dark" : "light";
  const background = byId("transparent", HTMLInputElement).checked ? "transparent" : theme;
  await show.export(`scene.${format}`, { background });
  status.textContent = preview.hasSentEvents ? WITHOUT_EVENTS : "";
}

async function openLink(): Promise<void> {
  const own = (revision += 1);
  try {
    const work = await workIn(location.hash);
    if (own === revision) start(work);
  } catch (error) {
    if (editor.text === "") start(workOf(FIRST_EXAMPLE));
    throw new Error(`this link does not open: ${messageOf(error)}`);
  }
}

/** Says so, if it fails. */
function attempt(action: Promise<void>): void {
  action.catch((error: unknown) => {
    status.textContent = `Sorry, ${messageOf(error)}.`;
  });
}

function onClick(id: string, act: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", act);
}

const exampleList = byId("examples", HTMLSelectElement);
exampleList.append(...[...EXAMPLES.keys()].map((name) => new Option(name)));
exampleList.addEventListener("change", () => {
  const text = EXAMPLES.get(exampleList.value);
  if (text !== undefined) startAndRemember(workOf(text));
});
// Until then it keeps its place, so that the arrow keys can go through it.
exampleList.addEventListener("blur", () => (exampleList.value = ""));
draftList.addEventListener("focus", showDrafts);
draftList.addEventListener("change", () => {
  const chosen = readDraft(draftList.value);
  exampleList.value = "";
  if (chosen) startAndRemember(chosen.work, chosen);
});
onClick("delete", () => {
  if (!draft || !confirm(`Delete “${titleOf(draft.work.text)}” from this browser?`)) return;
  deleteDraft(draft);
  startAndRemember(workOf(FIRST_EXAMPLE));
});

const chooser = byId("chooser", HTMLInputElement);
onClick("open", () => chooser.click());
chooser.addEventListener("change", () => {
  attempt(take([...(chooser.files ?? [])]));
  chooser.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const dropped = [...(event.dataTransfer?.files ?? [])];
  if (dropped.length === 0) return;
  event.preventDefault();
  attempt(take(dropped));
});

onClick("share", () => attempt(share()));
onClick("gif", () => attempt(exportAs("gif")));
onClick("svg", () => attempt(exportAs("svg")));
onClick("toml", () => {
  download("scene.toml", editor.text);
  status.textContent = files.size > 0 ? "The scene file does not hold its pictures. Keep them beside it." : "";
});
attachThemeSwitch(byId("theme", HTMLButtonElement));
addEventListener("beforeunload", (event) => {
  if (hasUnstoredDrafts()) event.preventDefault();
});
addEventListener("storage", () => {
  // Another tab has edited the scene that this one shows, so this one's version becomes a draft of its own.
  if (draft && hasChangedElsewhere(draft)) keep();
  showDrafts();
});
addEventListener("hashchange", () => {
  if (holdsScene(location.hash)) attempt(openLink());
});

migrateFirstDraft();
if (holdsScene(location.hash)) {
  attempt(openLink());
} else {
  const last = readDraft(String(history.state)) ?? readLatestDraft();
  startAndRemember(last?.work ?? workOf(FIRST_EXAMPLE), last);
}
