import { type Platform, platform } from "./platform.js";

/** @internal The file of a replay. It is opened at the first tick, so a game that cannot start leaves the last one alone. */
export class RecordingFile {
  readonly #path: string | URL;
  #file: ReturnType<Platform["startFile"]> | undefined;
  #waiting = "";

  constructor(path: string | URL) {
    this.#path = path;
  }

  start(): void {
    if (this.#file) return;
    this.#file = platform().startFile(this.#path);
    this.#file.write(this.#waiting);
  }

  readonly write = (lines: string): void => {
    if (this.#file) this.#file.write(lines);
    else this.#waiting += lines;
  };

  end(): void {
    this.#file?.end();
  }
}
