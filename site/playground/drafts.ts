// Keeps every scene that has been edited, in the browser's storage.
//
// Each is a draft of its own, so opening another replaces nothing. A tab writes over a draft only if that is as the tab
// last saw it. Otherwise another tab has been at it, and this one's changes become a new draft.

import { fromJson, textFromJson, toJson, type Work, workOf } from "./work.js";

const PREFIX = "flipcell/playground/";
/** Where release 0.2 kept its only draft, as plain text. */
const FIRST_KEY = "flipcell/playground";

export interface Draft {
  readonly id: string;
  readonly work: Work;
  /** Exactly what the storage has, by which a change from elsewhere is noticed. */
  readonly stored: string;
}

/** What a list shows of a draft. */
export interface ListedDraft {
  readonly id: string;
  readonly text: string;
  readonly savedAt: number;
}

/** Those that the storage has refused. They last as long as the page. */
const unstored = new Map<string, string>();

export function hasUnstoredDrafts(): boolean {
  return unstored.size > 0;
}

/** The latest is first. */
export function listDrafts(): ListedDraft[] {
  const keys = tryStorage((storage) => Object.keys(storage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const drafts = [...new Set([...ids, ...unstored.keys()])].flatMap(
    (id) => readStored(id, (json, savedAt) => ({ id, text: textFromJson(json), savedAt })) ?? [],
  );
  return drafts.sort((one, other) => other.savedAt - one.savedAt);
}

export function readDraft(id: string): Draft | undefined {
  return readStored(id, (json, _savedAt, stored) => ({ id, work: fromJson(json), stored }));
}

export function readLatestDraft(): Draft | undefined {
  const [latest] = listDrafts();
  return latest && readDraft(latest.id);
}

/** What is stored is the time, on a line of its own, and then the work. */
function readStored<T>(id: string, read: (json: string, savedAt: number, stored: string) => T): T | undefined {
  const stored = storedFor(id);
  if (stored === undefined) return undefined;
  const lineEnd = stored.indexOf("\n");
  try {
    return read(stored.slice(lineEnd + 1), Number(stored.slice(0, lineEnd)), stored);
  } catch {
    // It stays where it is, for the version that can read it.
    return undefined;
  }
}

/** Saves work that began as the draft `from`, if it did. */
export function saveDraft(work: Work, from: Draft | undefined): Draft {
  const isOurs = from !== undefined && storedFor(from.id) === from.stored;
  const id = isOurs ? from.id : crypto.getRandomValues(new BigUint64Array(1)).toString();
  const stored = `${String(Date.now())}\n${toJson(work)}`;
  const isStored = tryStorage((storage) => {
    storage.setItem(PREFIX + id, stored);
    return true;
  });
  if (isStored) unstored.delete(id);
  else unstored.set(id, stored);
  return { id, work, stored };
}

export function hasChangedElsewhere({ id, stored }: Draft): boolean {
  const now = storedFor(id);
  return now !== undefined && now !== stored;
}

export function deleteDraft({ id }: Draft): void {
  unstored.delete(id);
  tryStorage((storage) => storage.removeItem(PREFIX + id));
}

export function migrateFirstDraft(): void {
  const text = tryStorage((storage) => storage.getItem(FIRST_KEY));
  if (!text) return;
  const { id } = saveDraft(workOf(text), undefined);
  if (!unstored.has(id)) tryStorage((storage) => storage.removeItem(FIRST_KEY));
}

function storedFor(id: string): string | undefined {
  return unstored.get(id) ?? tryStorage((storage) => storage.getItem(PREFIX + id)) ?? undefined;
}

/** The storage may be blocked or full, and then even naming it throws. */
function tryStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
