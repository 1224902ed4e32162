// One run of a game's program, from `main` until it quits. The other end is `src/page`.

import { importsFor } from "./link.js";
import { GameLoop } from "./loop.js";

/** @typedef {{ flipcell_prepare(): void, main(count: number, words: number): number, flipcell_step(now: number, work: number): number }} Exports */

/** What is thrown through `main` once it has handed its game over. Its message is the game's description. */
class Started extends Error {}

/**
 * Runs `main` until it hands over its game.
 * @param {WebAssembly.Module} program
 * @param {import("./link.js").Answers} answers
 * @param {(message: string) => void} fail Hears why the game has stopped.
 * @throws If it ends without doing so.
 */
export async function startProgram(program, answers, fail) {
  let news = "";
  let lastLog = "";
  /** @type {import("./link.js").Answers} */
  const own = {
    fail,
    news: () => news,
    log: (line) => {
      lastLog = line;
      console.log(line);
    },
    start: (description) => {
      throw new Started(description);
    },
  };
  /** @type {WebAssembly.Instance} */
  const instance = await WebAssembly.instantiate(
    program,
    importsFor({ ...answers, ...own }, () => instance),
  );
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));

  /** @param {unknown} error What the program crashed with. */
  const explain = (error) => {
    console.error(error);
    return lastLog.startsWith("panicked") ? `The game ${lastLog}` : String(error);
  };
  /** @type {import("./loop.js").Step} */
  const step = (lines, now, work) => {
    news = lines;
    try {
      const wake = exports.flipcell_step(now, work);
      return wake < 0 ? undefined : wake;
    } catch (error) {
      fail(explain(error));
      return undefined;
    }
  };

  try {
    exports.flipcell_prepare();
    exports.main(0, 0);
  } catch (error) {
    if (error instanceof Started) return new GameLoop(error.message, step);
    throw new Error(explain(error), { cause: error });
  }
  throw new Error(lastLog || "The program ended before it began a game. Run it in a terminal to see why.");
}
