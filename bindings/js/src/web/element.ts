/**
 * The element `<flip-cell>`. This module also exports all of `flipcell` that works in a page.
 *
 * @module flipcell/web
 */

import { Alarm } from "../../../../crates/flipcell-web/page/alarm.js";
import { type Letter, paint } from "../../../../crates/flipcell-web/page/paint.js";
import { consume } from "../engine.js";
import type { Theme } from "../options.js";
import { open, type Show, type Value } from "../show.js";
import { EngineWidget } from "../widget.js";
import { themeOf } from "./theme.js";

const VARIABLE = "var-";
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{P}]+/gu;
const OPENERS = ["src", "clip", "grid", "effect"];
/** Inheriting another colour starts a transition, which is the only way to hear of a theme however a page sets it. */
const STYLE = `
  :host { display: inline-block; max-width: 100%; }
  :host([hidden]), [hidden] { display: none; }
  canvas { display: block; width: 100%; height: 100%; object-fit: contain; transition: color 1ms; }`;

/** Where there is no page, as on a server, importing this does nothing. */
const Base = (typeof HTMLElement === "undefined" ? Object : HTMLElement) as typeof HTMLElement;

/**
 * `<flip-cell src="pet.toml" alt="A robot">`: a show on a canvas.
 *
 * Its other attributes are `event`, `var-NAME`, `effect`, `clip`, `grid` and `theme`. It fires `load` and `error`.
 */
export class FlipCell extends Base {
  readonly #canvas = document.createElement("canvas");
  /** The text alternative, which shows if the file does not open. */
  readonly #fallback = document.createElement("span");
  readonly #sizing = new CSSStyleSheet();
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #alarm = new Alarm(() => {
    this.#draw();
  });
  readonly #visibilityObserver = new IntersectionObserver((changes) => {
    this.#isVisible = changes.at(-1)?.isIntersecting ?? false;
    this.#wake();
  });
  readonly #resizeObserver = new ResizeObserver(() => {
    this.#wake();
  });
  /** Values outlive a show, and events wait for one. */
  readonly #values = new Map<string, Value>();
  #events: string[] = [];
  #show: Show | undefined;
  #widget: EngineWidget | undefined;
  #words: string | undefined;
  #isVisible = false;
  #hasOpened = false;
  /** Counts what has been asked for, so that a slow file cannot replace a later one. */
  #requests = 0;

  constructor() {
    super();
    const style = new CSSStyleSheet();
    style.replaceSync(STYLE);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [style, this.#sizing];
    shadow.append(this.#canvas, this.#fallback);
    this.#canvas.hidden = true;
    this.#canvas.addEventListener("transitionend", this.#wake);
    new MutationObserver((changes) => {
      this.#applyAttributes(changes.map((change) => change.attributeName ?? ""));
    }).observe(this, { attributes: true });
  }

  /** The show that is playing. Set it to play one that you have opened yourself. */
  get show(): Show | undefined {
    return this.#show;
  }

  set show(show: Show | undefined) {
    this.#requests += 1;
    this.#hasOpened = true;
    this.#play(show);
  }

  /**
   * Plays another show from where this one has got to, as an editor would after a change. The clock, the variables that
   * were set and the characters' states carry over, as far as the new show has them.
   */
  replace(show: Show): void {
    const before = this.#widget;
    const names = Object.keys(show.vars).map((name) => name.toLowerCase());
    for (const name of this.#values.keys()) {
      if (!names.includes(name.toLowerCase())) this.#values.delete(name);
    }
    this.show = show;
    if (before) this.#widget?.goOnFrom(before);
  }

  /** Sends an event to the show's characters. Returns false if it is open, and none knows the event. */
  send(event: string): boolean {
    if (!this.#widget) this.#events.push(event);
    this.#wake();
    return this.#widget?.send(event) ?? true;
  }

  /** Sets a variable. */
  set(name: string, value: Value): void {
    this.#widget?.set(name, value);
    this.#values.set(name, value);
    this.#wake();
  }

  /** @internal */
  connectedCallback(): void {
    this.#visibilityObserver.observe(this);
    this.#resizeObserver.observe(this);
    this.#reducedMotion.addEventListener("change", this.#wake);
    if (!this.#hasOpened) this.#applyAttributes(this.getAttributeNames());
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#visibilityObserver.disconnect();
    this.#resizeObserver.disconnect();
    this.#reducedMotion.removeEventListener("change", this.#wake);
    this.#isVisible = false;
    this.#alarm.cancel();
  }

  #applyAttributes(attributes: readonly string[]): void {
    if (this.hasAttribute("src") && attributes.some((name) => OPENERS.includes(name))) void this.#open();
    this.#describe();
    this.#wake();
    for (const name of new Set(attributes)) {
      const value = this.getAttribute(name);
      if (value === null) continue;
      this.#reporting(() => {
        if (name === "event") this.send(value);
        if (name.startsWith(VARIABLE)) this.set(this.#variableNamed(name.slice(VARIABLE.length)), value);
      });
    }
  }

  /** HTML has no capitals in the names of attributes. */
  #variableNamed(name: string): string {
    const known = Object.keys(this.#show?.vars ?? {});
    return known.includes(name) ? name : (known.find((own) => own.toLowerCase() === name) ?? name);
  }

  async #open(): Promise<void> {
    const request = (this.#requests += 1);
    const option = (name: string): string | undefined => this.getAttribute(name) ?? undefined;
    this.#hasOpened = true;
    this.#widget = undefined;
    try {
      const show = await open(option("src") ?? "", { clip: option("clip"), grid: option("grid") });
      const effect = option("effect");
      if (request !== this.#requests) return;
      this.#play(effect === undefined ? show : show.withEffect(effect));
      this.dispatchEvent(new Event("load"));
    } catch (error) {
      if (request !== this.#requests) return;
      this.#play(undefined);
      this.#report(error);
    }
  }

  #play(show: Show | undefined): void {
    const widget =
      show && new EngineWidget(show, { variables: [], isTerminal: true, display: { motion: this.#motion() } });
    this.#show = show;
    this.#widget = widget;
    this.#canvas.hidden = !widget;
    this.#fallback.hidden = Boolean(widget);
    this.#fallback.textContent = this.getAttribute("alt");
    this.#sizing.replaceSync("");
    if (!widget) return;

    const { width, height } = widget.call((driver) =>
      consume(driver.naturalSize(), ({ width, height }) => ({ width, height })),
    );
    this.#sizing.replaceSync(`:host { width: ${String(width)}px; aspect-ratio: ${String(width / height)}; }`);
    for (const [name, value] of this.#values) {
      this.#reporting(() => {
        widget.set(this.#variableNamed(name), value);
      });
    }
    for (const event of this.#events) widget.send(event);
    this.#events = [];
    this.#words = String(show.frame(show.duration)).match(WORD)?.join(" ");
    this.#describe();
    this.#wake();
  }

  /** Without `alt`, it is the words in the picture, or else the file's name. An empty one marks a decoration. */
  #describe(): void {
    const alt = this.getAttribute("alt");
    this.#canvas.role = alt === "" ? "none" : "img";
    this.#canvas.ariaLabel = alt ?? this.#words ?? this.getAttribute("src");
  }

  #motion(): "full" | "off" {
    return this.#reducedMotion.matches ? "off" : "full";
  }

  #theme(): Theme {
    const chosen = this.getAttribute("theme");
    if (chosen === "dark" || chosen === "light") return chosen;
    return themeOf(this);
  }

  readonly #wake = (): void => {
    if (this.#isVisible) this.#alarm.set(0);
    else this.#alarm.cancel();
  };

  #draw(): void {
    const widget = this.#widget;
    if (!widget) return;
    this.#reporting(() => {
      const theme = this.#theme();
      const wanted = Math.round(this.clientWidth * devicePixelRatio);
      const { width, letters, rgba } = widget.call((driver, now) => {
        driver.setTheme(theme);
        driver.setMotion(this.#motion(), now);
        return consume(driver.painting(wanted, now), ({ width, letters, rgba }) => ({ width, letters, rgba }));
      });
      paint(this.#canvas, { width, letters: JSON.parse(letters) as Letter[] }, rgba);
      const seconds = widget.secondsUntilChange();
      if (seconds !== undefined) this.#alarm.set(seconds);
    });
  }

  #reporting(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#report(error);
    }
  }

  #report(error: unknown): void {
    const { message } = error as Error;
    const isUnheeded = this.dispatchEvent(new ErrorEvent("error", { error, message, cancelable: true }));
    if (isUnheeded) console.error(`flip-cell: ${message}`);
  }
}

if (typeof customElements !== "undefined" && !customElements.get("flip-cell"))
  customElements.define("flip-cell", FlipCell);

declare global {
  interface HTMLElementTagNameMap {
    "flip-cell": FlipCell;
  }
}
