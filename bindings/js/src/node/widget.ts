import type { DisplayOptions, Theme } from "../options.js";
import type { Show, Value } from "../show.js";
import { EngineWidget } from "../widget.js";
import { environment } from "./tty.js";

export interface WidgetOptions extends Omit<DisplayOptions, "graphics"> {
  /** With `false`, its lines are for a pipe or a file: they have no colour, and nothing moves. */
  readonly isTerminal?: boolean | undefined;
}

const MOST_COLUMNS = 2000;

/**
 * A show for another library to lay out and print. It starts when it is made, and never touches the terminal.
 *
 * Ask for its `lines` after each `send` or `set`, and again when `secondsUntilChange` have passed.
 *
 * @example new Widget(await open("pet:cat"), { rows: 1 }).lines();
 */
export class Widget {
  readonly #widget: EngineWidget;

  constructor(show: Show, { isTerminal = true, ...display }: WidgetOptions = {}) {
    this.#widget = new EngineWidget(show, { variables: environment(), isTerminal, display });
  }

  /** Sends an event to the show's characters. Returns false if none knows it. */
  send(event: string): boolean {
    return this.#widget.send(event);
  }

  /** Sets a variable. */
  set(name: string, value: Value): void {
    this.#widget.set(name, value);
  }

  /** Changes the theme that it is drawn for. */
  setTheme(theme: Theme): void {
    this.#widget.call((driver) => driver.setTheme(theme));
  }

  /** Its picture for now, in at most so many columns. The only escape sequences are for colours and styles. */
  lines(mostCols = 80): string[] {
    return this.#widget.call((driver, now) => driver.lines(Math.max(1, Math.min(mostCols, MOST_COLUMNS)), now));
  }

  /** The columns that its last lines were given. Each line ends with its last glyph, and so may be shorter. */
  get cols(): number {
    return this.#widget.call((driver) => driver.cols());
  }

  /** How long until the picture may change by itself, or `undefined` if it is at rest. */
  secondsUntilChange(): number | undefined {
    return this.#widget.secondsUntilChange();
  }
}
