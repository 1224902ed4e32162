// The WebAssembly, which `engine/src` makes. It answers requests in JSON, and knows what it has made by a number.

import { importsFor } from "../../../crates/flipcell/page/link.js";
import { type Diagnostic, type ErrorKind, FlipcellError } from "./error.js";

/** What the engine may ask for in the course of one request. It is given some text, and may throw. */
export type Helpers = Record<string, (text: string) => string | Uint8Array | undefined>;

export interface Reply<T> {
  readonly value: T;
  readonly bytes: readonly Uint8Array[];
}

interface Failure {
  readonly kind: ErrorKind;
  readonly message: string;
  readonly path: string | null;
  readonly diagnostics: Diagnostic[];
}

interface Exchange {
  request: string;
  helpers: Helpers;
  bytes: Uint8Array[];
  reply?: string;
  error?: string;
  panic?: string;
  cause?: string;
}

const HELPERS = ["size", "read", "list", "resolve", "payload", "tmux"];

export class Engine {
  static #current: Engine | undefined;
  readonly #answer: () => void;
  readonly #collector = new FinalizationRegistry<number>((id) => {
    this.free(id);
  });
  #exchange: Exchange = { request: "", helpers: {}, bytes: [] };
  #isBroken = false;

  /** One serves everything, until a fault breaks it. */
  static of(module: WebAssembly.Module): Engine {
    if (!Engine.#current || Engine.#current.#isBroken) Engine.#current = new Engine(module);
    return Engine.#current;
  }

  private constructor(module: WebAssembly.Module) {
    const answers: Parameters<typeof importsFor>[0] = {
      request: () => this.#exchange.request,
      cause: () => this.#exchange.cause,
      bytes: (_, bytes) => this.#exchange.bytes.push(bytes.slice()),
    };
    for (const outcome of ["reply", "error", "panic"] as const) {
      answers[outcome] = (text) => void (this.#exchange[outcome] = text);
    }
    for (const name of HELPERS) answers[name] = (text) => this.#help(name, text);
    const instance: WebAssembly.Instance = new WebAssembly.Instance(
      module,
      importsFor(answers, () => instance),
    );
    this.#answer = instance.exports.flipcell_answer as () => void;
  }

  /** Whether it has trapped. All that it had made is then lost. */
  get isBroken(): boolean {
    return this.#isBroken;
  }

  ask<T>(request: object, helpers: Helpers = {}): Reply<T> {
    if (this.#isBroken) throw new FlipcellError("internal", "this was lost to an earlier fault; open it again");
    const exchange: Exchange = { request: JSON.stringify(request, asSound), helpers, bytes: [] };
    this.#exchange = exchange;
    try {
      this.#answer();
    } catch (trap) {
      this.#isBroken = true;
      const cause = exchange.panic ?? `it ran out of memory or stack (${String(trap)})`;
      throw new FlipcellError("internal", `flipcell could not go on: ${cause}`);
    } finally {
      this.#exchange = { request: "", helpers: {}, bytes: [] };
    }
    if (exchange.error !== undefined) {
      const { kind, message, path, diagnostics } = JSON.parse(exchange.error) as Failure;
      throw new FlipcellError(kind, message, path ?? undefined, diagnostics);
    }
    return { value: JSON.parse(exchange.reply ?? "null") as T, bytes: exchange.bytes };
  }

  /** Frees what has this number once its owner has been collected. */
  keepFor(owner: object, id: number): void {
    this.#collector.register(owner, id);
  }

  free(id: number): void {
    if (!this.#isBroken) this.ask({ free: id });
  }

  /** An exception must not pass through the engine, which would be left halfway. It asks for the cause instead. */
  #help(name: string, text: string): string | Uint8Array | undefined {
    try {
      return this.#exchange.helpers[name]?.(text);
    } catch (error) {
      const { code, message } = error as { code?: string; message?: string };
      this.#exchange.cause = code ?? message ?? String(error);
      return undefined;
    }
  }
}

/** Rust's text cannot hold half a surrogate pair, and JSON would pass NaN off as nothing. */
function asSound(name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new FlipcellError("invalid", `${name} is ${String(value)}; give a finite number`);
  }
  return typeof value === "string" ? value.toWellFormed() : value;
}
