import { call, defer } from "./bridge.js";
import type { Color } from "./color.js";
import type { Input } from "./game.js";
import { EngineValue } from "./program.js";
import type { Scene } from "./scene.js";

export interface MenuOptions {
  /** Those of its words, of its heading and selection, and of its background. */
  readonly colors?: readonly [Color, Color, Color] | undefined;
}

/**
 * A list of anything that prints, to choose from, in a box in the middle of the view. It takes the arrows, Enter, Space
 * and clicks. Its title may have several lines.
 *
 * @example if (this.menu.update(tick.input) === "Quit") tick.quit();
 */
export class Menu<T> extends EngineValue {
  readonly #items: readonly T[];

  constructor(title: string, items: Iterable<T>, options?: MenuOptions) {
    if (typeof items === "string")
      throw new TypeError(`Menu: items must be an array, as in ${JSON.stringify([items])}`);
    const all = [...items];
    super(call("Menu.new", title, all.map(String), options));
    this.#items = all;
  }

  /** The item that Enter would choose. */
  get selected(): T | undefined {
    return this.#item(call("Menu.selected", this));
  }

  /** Whether Esc was pressed in the last `update`. */
  get isCancelled(): boolean {
    return call("Menu.is_cancelled", this);
  }

  /** Takes one tick's input, and gives the item that was chosen, if one was. */
  update(input: Input): T | undefined {
    return this.#item(call("Menu.update", this, input));
  }

  /** Its picture. */
  render(): Scene {
    return defer("Scene", "Menu.render", call("copy", this));
  }

  #item(index: number | undefined): T | undefined {
    return index === undefined ? undefined : this.#items[index];
  }
}

export interface TextFieldOptions extends MenuOptions {
  /** What it starts with. */
  readonly text?: string | undefined;
}

/**
 * A line of so many columns to type in, in a box in the middle of the view. It keeps what was typed, so make a new one
 * for each question.
 */
export class TextField extends EngineValue {
  constructor(title: string, cols: number, options?: TextFieldOptions) {
    super(call("TextField.new", title, cols, options));
  }

  /** What has been typed. */
  get text(): string {
    return call("TextField.text", this);
  }

  /** Whether Esc was pressed in the last `update`. */
  get isCancelled(): boolean {
    return call("TextField.is_cancelled", this);
  }

  /** Takes one tick's input, and gives the text if Enter was pressed. */
  update(input: Input): string | undefined {
    return call("TextField.update", this, input);
  }

  /** Its picture. */
  render(): Scene {
    return defer("Scene", "TextField.render", call("copy", this));
  }
}
