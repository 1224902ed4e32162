// The parts of the engine that are loaded only when they are used. They share its memory.

import { addPart, initSync } from "../generated/engine.js";
import { filesOfParts } from "../generated/parts.js";
import type { Engine } from "./engine.js";
import { platform } from "./platform.js";

export type Part = keyof typeof filesOfParts;

/** Each engine's files and parts, by name, so that none is loaded twice. */
const loadings = new WeakMap<Engine, Map<string, Promise<void>>>();

export async function loadPart(part: Part): Promise<void> {
  await platform().ready();
  const engine = platform().engine();
  await once(engine, `part ${part}`, async () => {
    for (const file of filesOfParts[part]) await once(engine, file, () => loadFile(file));
    engine.run(() => {
      addPart(part);
    });
  });
}

async function loadFile(name: string): Promise<void> {
  const bytes = await platform().readEngineFile(name);
  await WebAssembly.instantiate(bytes, { __wasm_split: mainExports() });
}

/** What has failed, as a download may, is tried again the next time. */
function once(engine: Engine, name: string, load: () => Promise<void>): Promise<void> {
  const known = loadings.get(engine) ?? new Map<string, Promise<void>>();
  const loading = known.get(name) ?? load();
  loadings.set(engine, known.set(name, loading));
  loading.catch(() => known.delete(name));
  return loading;
}

function mainExports(): WebAssembly.Exports {
  // Once the engine has started, this only gives what that exports.
  return initSync(undefined as never) as unknown as WebAssembly.Exports;
}

/** The engine asks for a part only once that has been loaded, so it is told at once that it has. */
function confirmLoaded(callback: number, data: number): void {
  const table = mainExports().__indirect_function_table as WebAssembly.Table;
  (table.get(callback) as (data: number, isLoaded: boolean) => void)(data, true);
}

export { confirmLoaded as __wasm_split_load_export, confirmLoaded as __wasm_split_load_maps };
