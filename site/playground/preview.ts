// The picture, with a button for each of its events and a field for each of its variables.

import { button, messageOf } from "./dom.js";
import { FlipCell, type Show, type Value } from "./web.js";

export class Preview {
  readonly #frame: HTMLElement;
  readonly #controls: HTMLElement;
  #picture = new FlipCell();
  /** The variables that the user has set. */
  readonly #values = new Map<string, string>();
  /** What the controls were made for. They are made again only if that changes, so that they keep the focus. */
  #signature = "";
  #hasSentEvents = false;

  constructor(frame: HTMLElement, controls: HTMLElement) {
    this.#frame = frame;
    this.#controls = controls;
  }

  /** The show with the variables as they have been set. */
  get show(): Show | undefined {
    return this.#picture.show?.withVars(Object.fromEntries(this.#values));
  }

  /** Whether the picture may be in a state that the show does not reach by itself. */
  get hasSentEvents(): boolean {
    return this.#hasSentEvents;
  }

  /** Makes way for another scene. */
  clear(): void {
    this.#values.clear();
    this.#signature = "";
    this.#controls.replaceChildren();
    this.#startPicture();
  }

  /** Plays a show from where the last had got to. */
  update(show: Show): void {
    const { events, vars } = show;
    for (const [name, value] of this.#values) {
      if (!takes(show, name, value)) this.#values.delete(name);
    }
    this.#picture.replace(show);
    // The element has the stage's own shape, so that its border shows where the stage ends.
    const { cols, rows } = show.frame();
    this.#frame.style.setProperty("--shape", String(cols / (2 * rows)));
    const signature = JSON.stringify([events, vars]);
    if (signature === this.#signature) return;
    this.#signature = signature;
    this.#controls.replaceChildren(
      button("Restart", () => this.#restart()),
      ...events.map((event) => button(event, () => this.#send(event))),
      ...Object.entries(vars).map(([name, value]) => this.#field(name, value)),
    );
  }

  #send(event: string): void {
    this.#hasSentEvents = true;
    this.#picture.send(event);
  }

  #startPicture(): void {
    this.#hasSentEvents = false;
    this.#picture = new FlipCell();
    this.#picture.setAttribute("alt", "The scene, playing");
    this.#frame.replaceChildren(this.#picture);
  }

  #restart(): void {
    const { show } = this.#picture;
    this.#startPicture();
    this.#picture.show = show;
    for (const [name, value] of this.#values) this.#picture.set(name, value);
  }

  #field(name: string, own: Value): HTMLElement {
    const input = document.createElement("input");
    const complaint = document.createElement("small");
    input.value = this.#values.get(name) ?? String(own);
    input.addEventListener("input", () => {
      try {
        this.#picture.set(name, input.value);
        this.#values.set(name, input.value);
        complaint.textContent = "";
      } catch (error) {
        complaint.textContent = messageOf(error);
      }
      input.ariaInvalid = String(complaint.textContent !== "");
    });
    const label = document.createElement("label");
    label.append(name, input);
    complaint.role = "alert";
    const field = document.createElement("span");
    field.append(label, complaint);
    return field;
  }
}

/** An edit may have removed a variable, or changed its kind. */
function takes(show: Show, name: string, value: string): boolean {
  try {
    show.withVars({ [name]: value });
    return true;
  } catch {
    return false;
  }
}
