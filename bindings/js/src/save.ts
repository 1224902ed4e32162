import { call, register } from "./bridge.js";
import { EngineValue } from "./program.js";

/**
 * What a game has saved: some data, and the version of its format. `Game.restore` is given one.
 *
 * The data is what JSON holds: finite numbers, text, booleans, `null`, arrays and plain objects.
 */
export class Save extends EngineValue {
  constructor(version: number, data: unknown) {
    super(call("Save.new", version, data));
  }

  /** The version of its format. When you change that, look at this and read each as what it was. */
  get version(): number {
    return call("Save.version", this);
  }

  /** Its data, which must be of this version. */
  read<Data = unknown>(version: number): Data {
    return JSON.parse(call<string>("Save.read", this, version)) as Data;
  }
}
register("Save", Save);
