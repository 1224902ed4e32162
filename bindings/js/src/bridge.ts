// Calls of the engine's functions, which `bindings/bridge` has, and the wrapping of what they return.

import { evaluate } from "../generated/engine.js";
import { Familiar } from "./familiar.js";
import { platform } from "./platform.js";
import { type Argument, argumentOf, Deferred, EngineValue, Program, RecordArgument, Slot } from "./program.js";

/** Calls that are nested deeper than this are made at once, so that writing them cannot overflow the stack. */
const MOST_DEPTH = 64;
/** Queued calls are made once they take this many words. */
const MOST_QUEUED = 1 << 20;

const prototypes = new Map<string, object>();
const familiar = new Familiar();
let currentProgram: Program | undefined;
let makePoint: (x: number, y: number) => unknown;

const collector = new FinalizationRegistry<readonly [Program, number]>(([owner, slot]) => {
  owner.release(slot);
});

/** Has the engine's objects of this name come back as instances of a class. */
export function register(name: string, kind: { readonly prototype: object }): void {
  prototypes.set(name, kind.prototype);
}

export function registerPoint(make: typeof makePoint): void {
  makePoint = make;
}

/** Calls one of the engine's functions. */
export function call<Result = void>(name: string, ...args: unknown[]): Result {
  return run(deferredOf(name, args)) as Result;
}

/** Gives an instance of the engine's class that stands for a call, which is made only when it is needed. */
export function defer<Result extends EngineValue>(className: string, name: string, ...args: unknown[]): Result {
  const deferred = deferredOf(name, args);
  if (platform().isReady()) {
    if (!isFamiliar(name, args)) tryOut(deferred, args);
    if (deferred.depth > MOST_DEPTH) keep(deferred);
  }
  return wrap(className, deferred) as Result;
}

/** Makes a call that has no result, but perhaps only just before the next. */
export function enqueue(name: string, ...args: unknown[]): void {
  const deferred = deferredOf(name, args);
  const waiting = program();
  if (isFamiliar(name, args) && waiting.length < MOST_QUEUED) {
    waiting.add(deferred);
    waiting.dropResult();
  } else {
    tryOut(deferred, args);
  }
}

function program(): Program {
  const engine = platform().engine();
  if (currentProgram?.engine !== engine) {
    forgetResults();
    currentProgram = new Program(engine);
  }
  return currentProgram;
}

function deferredOf(name: string, args: readonly unknown[]): Deferred {
  const given = new Array<Argument>(args.length);
  let deepest = 0;
  for (let index = 0; index < args.length; index++) {
    const argument = argumentOf(args[index]);
    given[index] = argument;
    deepest = Math.max(deepest, depthOf(argument));
  }
  return new Deferred(name, given, deepest + 1);
}

function depthOf(value: Argument): number {
  if (typeof value !== "object") return 0;
  if (value instanceof Deferred) return value.depth;
  const items = value instanceof RecordArgument ? value.values : value;
  let deepest = 0;
  if (Array.isArray(items)) for (const item of items as Argument[]) deepest = Math.max(deepest, depthOf(item));
  return deepest;
}

function isFamiliar(name: string, args: readonly unknown[], learns = false): boolean {
  const parameters = familiar.part(name);
  for (let index = 0; index < args.length; index++) {
    if (!parameters.part(index).knows(args[index], learns)) return false;
  }
  return true;
}

/** Makes a call for the sake of its errors. */
function tryOut(deferred: Deferred, args: readonly unknown[]): void {
  run(deferred, false);
  isFamiliar(deferred.name, args, true);
}

function keep(deferred: Deferred): void {
  deferred.slot ??= (run(deferred) as EngineValue).source as Slot;
  deferred.args = [];
  deferred.depth = 0;
}

function run(deferred: Deferred, wantsResult = true): unknown {
  const waiting = program();
  waiting.add(deferred);
  if (!wantsResult) waiting.dropResult();
  const { words, extras } = waiting.take();
  return waiting.engine.runFunction((): unknown => evaluate(words, extras));
}

function wrap(className: string, source: Argument): EngineValue {
  const value = Object.create(prototypes.get(className) ?? EngineValue.prototype) as EngineValue;
  value.source = source;
  return value;
}

/** The engine calls this to read a value. */
export function programOf(value: unknown): { words: Float64Array; extras: unknown[] } {
  const argument = argumentOf(value);
  const waiting = program();
  waiting.add(argument);
  return waiting.take();
}

/** The engine calls this when a program has failed. */
export function forgetResults(): void {
  currentProgram?.cache.clear();
}

/** The engine calls this for each object that it returns. */
export function objectIn(number: number, className: string): EngineValue {
  const owner = program();
  const slot = new Slot(owner.engine, number);
  collector.register(slot, [owner, number]);
  return wrap(className, slot);
}

/** The engine calls this for each point that it returns. */
export function pointAt(x: number, y: number): unknown {
  return makePoint(x, y);
}

/** The engine calls this to call one of the user's functions. */
export function callFunction(target: (...args: unknown[]) => unknown, args: unknown[]): unknown {
  return target(...args);
}

/** The engine calls this to say in an error what it was given. */
export function describeValue(value: unknown): string {
  if (value instanceof Promise) return "a promise, which has not been awaited";
  if (typeof value === "function") return "a function or a class, which has not been called";
  return value instanceof Object ? `an instance of ${value.constructor.name}` : `a ${typeof value}`;
}

/** Any iterable as an array. The engine says what is wrong with anything else. */
export function listed(items: unknown): unknown {
  const isIterable = typeof items === "object" && items !== null && Symbol.iterator in items;
  return isIterable && !Array.isArray(items) ? [...(items as Iterable<unknown>)] : items;
}
