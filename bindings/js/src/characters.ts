import type { Animation } from "./animation.js";
import { call, listed, register } from "./bridge.js";
import type { Sheet } from "./clips.js";
import { openFile } from "./files.js";
import type { Source } from "./platform.js";
import { EngineValue } from "./program.js";
import type { Scene } from "./scene.js";

export type Facing = "left" | "right";
/** For each event, the state that it leads to. */
export type Transitions = Readonly<Record<string, Transition | string>>;

export interface TransitionOptions {
  /** Waits for the end of the current clip's cycle. */
  readonly atCycleEnd?: boolean | undefined;
  /** Starts as far through the new clip as it was through the old, as when a walk breaks into a run. */
  readonly keepPhase?: boolean | undefined;
  /** Starts the state again if it is the current one, as for a second hit. */
  readonly restart?: boolean | undefined;
  /** Of the transitions for one event, the highest wins. The default is 0. */
  readonly priority?: number | undefined;
}

/** A move to another state. Where it has no options, the state's name will do. */
export class Transition extends EngineValue {
  declare private readonly isTransition: true;

  constructor(to: string, options?: TransitionOptions) {
    super(call("Transition.new", to, options));
  }
}

export interface StateOptions {
  /** The clip that it plays. By default that has the state's name. */
  readonly clip?: string | undefined;
  /** Plays one cycle, and holds the last frame. */
  readonly once?: boolean | undefined;
  /** Holds the first frame. */
  readonly still?: boolean | undefined;
  /** Plays backwards. */
  readonly reverse?: boolean | undefined;
  /** Plays so many times as fast. */
  readonly speed?: number | undefined;
  /** Names for moments, each with the index of its frame. `Animator.markers` tells of them. */
  readonly markers?: Readonly<Record<string, number>> | undefined;
  readonly on?: Transitions | undefined;
  /** The state that follows when its clip has played. */
  readonly then?: string | undefined;
  /** When its clip has played, it goes back to the state that it interrupted. */
  readonly thenReturn?: boolean | undefined;
  /** Once it is entered, every event is ignored. */
  readonly isFinal?: boolean | undefined;
}

/** One state of a {@link Character}. Where it has no options, its name will do. */
export class State extends EngineValue {
  declare private readonly isState: true;

  constructor(name: string, options?: StateOptions) {
    super(call("State.new", name, options));
  }
}

export interface CharacterOptions {
  /** The transitions that are taken from any state. */
  readonly on?: Transitions | undefined;
  /** The first state. By default it is the first in the list. */
  readonly start?: string | undefined;
  /** Which way the art looks. The default is `"right"`. */
  readonly facing?: Facing | undefined;
}

/**
 * A sheet with states, between which events move it. It never changes: each actor has an {@link Animator} of it.
 *
 * @example new Character(sheet, [new State("idle", { on: { go: "walk" } }), "walk", "die"], { on: { hit: "die" } })
 */
export class Character extends EngineValue {
  constructor(sheet: Sheet, states: Iterable<State | string>, options?: CharacterOptions) {
    super(call("Character.new", sheet, listed(states), options));
  }

  /** Opens a pet pack, or a scene file's character, which needs a `name` if the file has more. */
  static open(source: Source, options?: { readonly name?: string | undefined }): Promise<Character> {
    return openFile("Character.open", source, options);
  }

  /** The names of its states. */
  get states(): string[] {
    return call("Character.states", this);
  }

  /** The events that it knows. */
  get events(): string[] {
    return call("Character.events", this);
  }

  /** A new actor, which enters the first state at the time `start`. The seed varies any random delays. */
  animator(options?: { readonly start?: number | undefined; readonly seed?: number | undefined }): Animator {
    return call("Character.animator", this, options);
  }

  /** An animation of it, in which each event is sent at its time. */
  script(events: Iterable<readonly [time: number, event: string]>): Animation<Scene> {
    return call("Character.script", this, listed(events));
  }
}
register("Character", Character);

/** One actor of a {@link Character}: which state it is in, and since when. It needs no update on each tick. */
export class Animator extends EngineValue {
  /** Sends an event. Returns whether the current state has a transition for it. */
  send(event: string, now: number): boolean {
    return call("Animator.send", this, event, now);
  }

  /** Goes to a state, unless it is in that one or a final one. So it can be called on every tick. */
  setState(state: string, now: number): boolean {
    return call("Animator.set_state", this, state, now);
  }

  /** The name of its state. */
  state(now: number): string {
    return call("Animator.state", this, now);
  }

  /** The markers that it has passed since the last call, in order. */
  markers(now: number): string[] {
    return call("Animator.markers", this, now);
  }

  /** Turns it. If the art looks the other way, it is drawn flipped. */
  face(facing: Facing): void {
    call("Animator.face", this, facing);
  }

  /** Its picture. */
  render(now: number): Scene {
    return call("Animator.render", this, now);
  }
}
register("Animator", Animator);
