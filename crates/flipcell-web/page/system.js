// What a game has in place of a disk: the files that came with the page, and local storage.

const SAVE_PREFIX = "flipcell/";

/**
 * @param {string} path
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(path) {
  const response = await fetch(path.split("/").map(encodeURIComponent).join("/")).catch(() => {
    throw new Error(`${path} could not be loaded; check the connection`);
  });
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status}); upload the whole folder`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Loads all the assets, since a game reads its files without waiting.
 * @param {string[]} names
 * @returns {Promise<import("./link.js").Answers>}
 */
export async function loadSystem(names) {
  const contents = await Promise.all(names.map((name) => download(`assets/${name}`)));
  const files = new Map(names.map((name, index) => [name, contents[index]]));
  // On Windows and macOS a game finds "hero.png" as "Hero.png", and must not stop doing so in a page.
  const inAnyCase = new Map(names.map((name, index) => [name.toLowerCase(), contents[index]]));
  return {
    file: (name) => files.get(name) ?? inAnyCase.get(name.toLowerCase()),
    folder: (folder) => {
      const within = names.filter((name) => name.toLowerCase().startsWith(`${folder.toLowerCase()}/`));
      const entries = new Set(within.map((name) => name.slice(folder.length + 1).split("/")[0]));
      return entries.size > 0 ? [...entries].join("\n") : undefined;
    },
    load: loadSave,
    store: (path, bytes) =>
      unlessRefused(() => {
        storeSave(path, bytes);
        return "kept";
      }),
    seed: () => String(crypto.getRandomValues(new Uint32Array(1))[0]),
  };
}

/** @param {string} path */
export function loadSave(path) {
  return unlessRefused(() => localStorage.getItem(SAVE_PREFIX + path));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function storeSave(path, bytes) {
  localStorage.setItem(SAVE_PREFIX + path, new TextDecoder().decode(bytes));
}

/**
 * Storage throws where it is full, or is barred, as it may be in a frame of another site.
 * @template T
 * @param {() => T} use
 */
export function unlessRefused(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
