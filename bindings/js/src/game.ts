import { call, register } from "./bridge.js";
import { numbersIn } from "./checksum.js";
import type { Size, Vec2 } from "./geometry.js";
import type { StageOptions, Theme } from "./options.js";
import { EngineValue } from "./program.js";
import type { Rng } from "./rng.js";
import type { Save } from "./save.js";
import type { Picture } from "./scene.js";
import type { Sound } from "./sound.js";

/**
 * Some state and two methods: `tick` changes the state, and `render` draws it. Give one to `run`, or to a `Session`.
 * All else is optional.
 *
 * @example
 * class Walker extends Game {
 *   x = 0;
 *   tick(tick) { this.x += 20 * tick.input.axis("left", "right") * tick.dt; }
 *   render(view) { return rect(2, 2).at(this.x, 0).fill("gold"); }
 * }
 */
export abstract class Game {
  /** Where it is drawn. By default that is the whole window. */
  declare stage?: Stage;
  /** The fewest columns and rows that it can be played in. In a smaller window it pauses. */
  declare leastSize?: readonly number[];
  /** Its names for keys. */
  declare actions?: readonly Action[];
  /** Whether it uses the mouse, which then cannot select text. A `Menu` takes clicks without this. */
  declare wantsMouse?: boolean;
  /** Whether `"Q"` is another key than `"q"`. By default it is not, so that Caps Lock cannot stop the game. */
  declare wantsCapitals?: boolean;
  /** The name of the folder that its save is kept in, in the user's data folder. `Tick.save` needs one. */
  declare saveName?: string;

  /** Takes one step. It is called 60 times for each second, even when drawing falls behind. */
  abstract tick(tick: Tick): void;

  /** Returns the picture of its state, and changes nothing. */
  abstract render(view: View): Picture;

  /** Takes back what an earlier run has saved. It is called before the first tick, if there is a save. */
  restore?(save: Save): void;

  /** Numbers that sum up its state, by which a replay notices that it has diverged. By default, those in its fields. */
  checksum(): readonly number[] {
    return numbersIn(this);
  }
}

/**
 * Where a game is drawn. One with a size is centred in the window, and shrinks if it must.
 *
 * `new Stage(60, 20)` is 60 units wide and 40 tall. Without a size, as in `new Stage({ background: "navy" })`, it is
 * the whole window.
 */
export class Stage extends EngineValue {
  declare private readonly isStage: true;

  constructor(cols: number, rows: number, options?: StageOptions);
  constructor(options?: StageOptions);
  constructor(cols?: number | StageOptions, rows?: number, options?: StageOptions) {
    const isWindow = typeof cols === "object" && !Array.isArray(cols);
    super(isWindow ? call("Stage.new", undefined, undefined, cols) : call("Stage.new", cols, rows, options));
  }
}

/** These help where the terminal reports no key releases. */
export interface ActionOptions {
  /** The actions whose keys end this one. */
  readonly endedBy?: readonly string[] | undefined;
  /** The seconds that it stays held once another key has stopped its repeats. The default is 1.1. */
  readonly carry?: number | undefined;
}

/**
 * A name for one or more keys, to list in a game's `actions`.
 *
 * Where the terminal reports key releases, an action is held exactly while one of its keys is down. Elsewhere a held
 * key is a press, a pause and then repeats, so each kind of action makes its own guess.
 */
export class Action extends EngineValue {
  declare private readonly isAction: true;

  /** Without releases, it is held until the repeats stop, and a tap lasts 0.7 s. It suits charging and scrolling. */
  static hold(name: string, keys: readonly string[], options?: ActionOptions): Action {
    return call("Action.hold", name, keys, options);
  }

  /** Without releases, it is held for `length` seconds after each press or repeat. It suits nudges and thrust. */
  static impulse(name: string, keys: readonly string[], length: number, options?: ActionOptions): Action {
    return call("Action.impulse", name, keys, length, options);
  }

  /** Without releases, it stays held until an action that ends it. It suits steering. */
  static latch(name: string, keys: readonly string[], options?: ActionOptions): Action {
    return call("Action.latch", name, keys, options);
  }
}
register("Action", Action);

/**
 * The keys and the mouse, in one tick.
 *
 * A name is that of one of the game's actions, or of a key: a character, "space", "enter", "esc", "tab", "backspace",
 * "up", "down", "left", "right", "f1", "ctrl-a", "mouse-left", "wheel-up" and so on.
 */
export class Input extends EngineValue {
  /** Whether it went down in this tick. Without releases, a repeat counts too. */
  pressed(name: string): boolean {
    return call("Input.pressed", this, name);
  }

  /** Whether it is down. */
  held(name: string): boolean {
    return call("Input.held", this, name);
  }

  /** Whether it came up in this tick. */
  released(name: string): boolean {
    return call("Input.released", this, name);
  }

  /** -1 while only the first is held, 1 while only the second is, and otherwise 0. */
  axis(negative: string, positive: string): number {
    return call("Input.axis", this, negative, positive);
  }

  /** Every press and repeat of this tick, in order. Turn-based games want these. */
  get keys(): string[] {
    return call("Input.keys", this);
  }

  /** The text that was typed in this tick, with its capitals. */
  get typed(): string {
    return call("Input.typed", this);
  }

  /** Where the mouse is on the stage, in units, once it has moved. The game must set `wantsMouse`. */
  get mouse(): Vec2 | undefined {
    return call("Input.mouse", this);
  }

  /** Whether the window lost the keyboard in this tick, which is a good time to pause. */
  get lostFocus(): boolean {
    return call("Input.lost_focus", this);
  }

  /** Whether the terminal reports key releases. It turns true at the first one. */
  get hasReleases(): boolean {
    return call("Input.has_releases", this);
  }
}
register("Input", Input);

/** What one step of a game may know and do. */
export class Tick {
  /** The keys and the mouse. */
  readonly input: Input;
  /** The seconds since the game began. */
  readonly time: number;
  /** The length of a tick in seconds, to multiply speeds by. */
  readonly dt = 1 / 60;
  /** The window's size. */
  readonly size: Size;
  /** Random numbers, which a replay repeats. */
  readonly rng: Rng;
  readonly #beforeSave: (version: number, data: unknown) => void;

  /** @internal */
  constructor(input: Input, time: number, size: Size, rng: Rng, beforeSave: (version: number, data: unknown) => void) {
    this.input = input;
    this.time = time;
    this.size = size;
    this.rng = rng;
    this.#beforeSave = beforeSave;
  }

  /** Ends the game after this tick. */
  quit(): void {
    call("Tick.quit", this.input);
  }

  /** Plays a sound, or a preset such as `"coin"`. Node and Bun are silent. */
  play(sound: Sound | string): void {
    call("Tick.play", this.input, sound);
  }

  /** Stops every sound of this name. */
  stop(name: string): void {
    call("Tick.stop", this.input, name);
  }

  /** Stops every sound. */
  hush(): void {
    call("Tick.hush", this.input);
  }

  /** Turns all sound off, or on again. */
  toggleMute(): void {
    call("Tick.toggle_mute", this.input);
  }

  /** Saves data in place of the last, with the version of its format. The next run's `restore` is given it. */
  save(version: number, data: unknown): void {
    this.#beforeSave(version, data);
    call("Tick.save", this.input, version, data);
  }
}

/** What drawing a game may know. */
export interface View {
  /** The seconds since the game began, which may lie between two ticks. */
  readonly time: number;
  /** The window's size. */
  readonly size: Size;
  /** Whether the terminal is dark or light. */
  readonly theme: Theme;
  /** How many frames were drawn in the last second. */
  readonly fps: number;
  /** How the latest save is getting on. */
  readonly saveStatus: "nothing" | "saving" | "saved" | "failed";
  /** Whether sound has been turned off. */
  readonly isMuted: boolean;
  /** Whether it is played by buttons on a touch screen, which hints can then name. */
  readonly isTouchScreen: boolean;
}
