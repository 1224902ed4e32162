import { call, register } from "./bridge.js";
import { numbersIn } from "./checksum.js";
import { FlipcellError } from "./error.js";
import { exportBytes, exportFile, openFile } from "./files.js";
import { type Game, type Input, Tick, type View } from "./game.js";
import { sizeOf } from "./geometry.js";
import type { ExportFormat, ExportOptions, ScreenOptions, Theme } from "./options.js";
import { platform, type Source } from "./platform.js";
import { EngineValue } from "./program.js";
import { RecordingFile } from "./recording-file.js";
import { Rng } from "./rng.js";
import type { Save } from "./save.js";
import { type Frame, frameFrom } from "./show.js";

/** A seed that nobody chose is below this, so that it is short enough to pass on. */
const SEED_LIMIT = 1_000_000;

export interface RunOptions extends ScreenOptions {
  /** The seed of `tick.rng`. By default each run has another. */
  readonly seed?: number | undefined;
  /** Writes a replay to this file, as the game is played. A page downloads it at the end. */
  readonly record?: string | URL | undefined;
  /** Shows this replay, in place of taking keys. */
  readonly replay?: Replay | undefined;
}

/**
 * Runs a game on the whole screen, or in the page, until it quits, and gives it back.
 *
 * The terminal is always restored. An exception in the game then rejects the promise, and Ctrl-C raises SIGINT as usual.
 * What is printed meanwhile is shown afterwards.
 */
export async function run<G extends Game>(game: G, options: RunOptions = {}): Promise<G> {
  const { seed = Math.floor(Math.random() * SEED_LIMIT), record, replay, ...screen } = options;
  if (!platform().isReady()) await platform().ready();
  checkGame(game);
  const saveName = saveNameOf(game);
  const recording = record === undefined || replay ? undefined : new RecordingFile(record);
  // The engine writes a save when its tick has returned, which one that ends the process never does.
  let unwritten: Save | undefined;
  const hooks: Hooks = {
    onSave: (version, data) => (unwritten = call("Save.new", version, data)),
    afterTick: () => (unwritten = undefined),
    beforeTick: () => recording?.start(),
  };
  const onExit = (): void => {
    if (unwritten) call("Save.write", unwritten, saveName);
  };
  const session = replay
    ? call<EngineValue>("Session.replay", functionsOf(game, replay.seed), replay)
    : call<EngineValue>("Session.new", functionsOf(game, seed, hooks), { saveName });
  try {
    if (recording) call("Session.record", session, game.constructor.name, seed, recording.write);
    await platform().play({ value: session, isShow: false, onExit }, screen);
  } finally {
    recording?.end();
  }
  return game;
}

export interface SessionOptions {
  /** The window's columns and rows. The default is `[80, 24]`. */
  readonly size?: readonly [number, number] | undefined;
  /** The seed of `tick.rng`. The default is 0. */
  readonly seed?: number | undefined;
  /** What the game restores before it starts. A session never touches the game's own file. */
  readonly save?: Save | undefined;
  /** Takes its input, its seed and its window from this replay. */
  readonly replay?: Replay | undefined;
  /** The theme that it is drawn for. */
  readonly theme?: Theme | undefined;
}

/**
 * Runs a game with no terminal, for tests and films. Give it keys and time, and look at the game or its picture.
 *
 * @example
 * const session = new Session(new Walker(), { size: [8, 1] });
 * session.hold("d", 1);
 * console.log(session.frame());
 */
export class Session<G extends Game> extends EngineValue {
  /** The game. */
  readonly game: G;

  constructor(game: G, options: SessionOptions = {}) {
    const { seed = 0, replay, ...rest } = options;
    const functions = functionsOf(game, replay?.seed ?? seed);
    super(replay ? call("Session.replay", functions, replay) : call("Session.new", functions, rest));
    if (!replay) call("Session.record", this, game.constructor.name, seed);
    this.game = game;
  }

  /** The seconds since it began. */
  get time(): number {
    return call("Session.time", this);
  }

  /** Whether the game has quit, or the replay has ended. */
  get isOver(): boolean {
    return call("Session.is_over", this);
  }

  /** What the game has last saved. */
  get saved(): Save | undefined {
    return call("Session.saved", this);
  }

  /** Runs one tick. */
  step(): void {
    call("Session.step", this);
  }

  /** Runs every tick of so many seconds, at once. */
  runFor(seconds: number): void {
    call("Session.run_for", this, seconds);
  }

  /** Runs the rest of a replay, and throws if it diverges. */
  runToEnd(): void {
    call("Session.run_to_end", this);
  }

  /** Holds a key down while so many seconds run. The next tick hears of its release. */
  hold(key: string, seconds: number): void {
    call("Session.hold", this, key, seconds);
  }

  /** Strikes a key, which the next tick hears of. */
  tap(key: string): void {
    call("Session.tap", this, key);
  }

  /** Puts a key down until its `release`. */
  press(key: string): void {
    call("Session.press", this, key);
  }

  /** Lets a key up. */
  release(key: string): void {
    call("Session.release", this, key);
  }

  /** Types text, with its capitals. A newline is Enter. */
  typeText(text: string): void {
    call("Session.type_text", this, text);
  }

  /** Moves the mouse to a cell of the window. */
  moveMouse(col: number, row: number): void {
    call("Session.move_mouse", this, col, row);
  }

  /** Clicks the left button on a cell of the window. */
  click(col: number, row: number): void {
    call("Session.click", this, col, row);
  }

  /** Changes the window's size. */
  resize(cols: number, rows: number): void {
    call("Session.resize", this, [cols, rows]);
  }

  /** Draws the game as it is now. */
  frame(): Frame {
    return frameFrom("Session.frame", this);
  }

  /** The names of the sounds that the game has played since the last call. */
  takeSounds(): string[] {
    return call("Session.take_sounds", this);
  }

  /** A replay of all that it has run so far. */
  recording(): Replay {
    return call("Session.recording", this);
  }
}

/**
 * The seed and the input of one run of a game, from which that can be run again exactly. As a string it is its file.
 *
 * @example await (await Replay.open("last.replay")).export(Flappy, "flappy.gif");
 */
export class Replay extends EngineValue {
  constructor(text: string) {
    super(call("Replay.parse", text));
  }

  /** Opens a file that `run` has recorded. */
  static open(source: Source): Promise<Replay> {
    return openFile("Replay.open", source);
  }

  /** The seed of `tick.rng`. */
  get seed(): number {
    return call("Replay.seed", this);
  }

  /** Its length in seconds. */
  get duration(): number {
    return call("Replay.duration", this);
  }

  /** Films it, with the formats and options of `Show.export`. */
  async export(newGame: NewGame, path: string | URL, options?: ExportOptions): Promise<void> {
    await exportFile("Replay.export", filming(this, newGame, options), path);
  }

  /** The bytes of the file that `export` would write. */
  async toBytes(newGame: NewGame, format: ExportFormat, options?: ExportOptions): Promise<Uint8Array> {
    return await exportBytes("Replay.export", filming(this, newGame, options), format);
  }

  /** The text of its file. */
  override toString(): string {
    return call("Replay.text", this);
  }
}
register("Replay", Replay);

/** A game's class, or any function that makes a new one. A film runs its game more than once. */
export type NewGame = (new () => Game) | (() => Game);

function filming(replay: Replay, newGame: NewGame, options: ExportOptions | undefined): unknown[] {
  if (typeof newGame !== "function") {
    throw new FlipcellError(
      "invalid",
      "Replay.export: newGame must be the game's class, or a function that makes a new game",
    );
  }
  const isClass = typeof (newGame.prototype as Partial<Game> | undefined)?.tick === "function";
  const start = (): unknown =>
    functionsOf(isClass ? new (newGame as new () => Game)() : (newGame as () => Game)(), replay.seed);
  return [replay, start(), start, options];
}

/** One of a game's settings, which may be written as a method too. */
function declared(game: Game, name: keyof Game): unknown {
  const value: unknown = Reflect.get(game, name);
  return typeof value === "function" ? value.call(game) : value;
}

function saveNameOf(game: Game): unknown {
  const name = declared(game, "saveName");
  // It would start afresh each time, and its first save would replace all that had been kept.
  if (name !== undefined && typeof game.restore !== "function") {
    const advice = "add the method restore(save), in which save.read(1) gives the data";
    throw new FlipcellError("invalid", `this game has a saveName, but never reads its save; ${advice}`);
  }
  return name;
}

type Cells = readonly [number, number];
type ViewFacts = readonly [number, Cells, Theme, number, View["saveStatus"], boolean, boolean];

/** What `run` must hear of. */
interface Hooks {
  beforeTick(): void;
  onSave(version: number, data: unknown): void;
  afterTick(): void;
}

/** A game as the engine runs it. */
function functionsOf(game: Game, seed: number, hooks?: Hooks): EngineValue {
  checkGame(game);
  const rng = new Rng(seed);
  const layout = (): unknown => [declared(game, "stage"), declared(game, "leastSize")];
  const saveName = declared(game, "saveName");
  const beforeSave = (version: number, data: unknown): void => {
    if (saveName === undefined) {
      const advice = 'name a folder in its class, as in: saveName = "my-game"';
      throw new FlipcellError("invalid", `this game has nowhere to save; ${advice}`);
    }
    hooks?.onSave(version, data);
  };
  const tick = (time: number, size: Cells): unknown => {
    hooks?.beforeTick();
    const outcome: unknown = game.tick(new Tick(input, time, sizeOf(size), rng, beforeSave));
    hooks?.afterTick();
    if (outcome instanceof Promise)
      throw new FlipcellError("invalid", "tick cannot be async; do the waiting before the game runs");
    return layout();
  };
  const render = ([time, size, theme, fps, saveStatus, isMuted, isTouchScreen]: ViewFacts): unknown =>
    game.render({ time, size: sizeOf(size), theme, fps, saveStatus, isMuted, isTouchScreen });
  const restore = (save: Save): unknown => {
    game.restore?.(save);
    return layout();
  };
  // A plain object with the two methods is a game too.
  const checksum = (): unknown => (typeof game.checksum === "function" ? game.checksum() : numbersIn(game));
  const actions = declared(game, "actions") ?? [];
  const wishes = [declared(game, "wantsMouse") ?? false, declared(game, "wantsCapitals") ?? false];
  const [input, functions] = call<[Input, EngineValue]>(
    "Game.new",
    tick,
    render,
    restore,
    checksum,
    layout(),
    actions,
    ...wishes,
  );
  return functions;
}

function checkGame(game: unknown): void {
  if (typeof game === "function")
    throw new FlipcellError("invalid", `this is a class; make a game of it, as in new ${game.name}()`);
  for (const method of ["tick", "render"] as const) {
    if (typeof (game as Partial<Game> | undefined)?.[method] === "function") continue;
    throw new FlipcellError(
      "invalid",
      `a game needs the methods tick(tick) and render(view), and this has no ${method}`,
    );
  }
}
