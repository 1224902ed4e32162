// Gives a game or a show the page that a Rust game has, in the shadow of one element.

import styles from "../../../../crates/flipcell-web/page/game.css";
import template from "../../../../crates/flipcell-web/page/index.html";
import { GameLoop } from "../../../../crates/flipcell-web/page/loop.js";
import { GamePage } from "../../../../crates/flipcell-web/page/page.js";
import { PageDriver } from "../../generated/engine.js";
import type { ScreenOptions } from "../options.js";
import { platform, type Playable, withPage } from "../platform.js";

const OVER_WINDOW = ":host { position: fixed; inset: 0; outline: none; }";
const IN_PARENT = ":host { height: 100%; min-height: 240px; }";

/** The element of the last game in each parent. It stays to say how that ended, until the next begins. */
const boxes = new WeakMap<object, HTMLElement>();

export function playInPage({ value, isShow }: Playable, options: ScreenOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const engine = platform().engine();
    const driver = engine.run(() => (isShow ? PageDriver.ofShow(value) : PageDriver.ofSession(value)));
    const page = new GamePage(makeRoot(options.parent), () => {
      location.reload();
    });
    let isOver = false;
    const hear = (news: string, text: string, bytes: Uint8Array): void => {
      isOver ||= ["end", "verified", "fail"].includes(news);
      page.output[news]?.(text, bytes);
    };
    const step = (lines: string, now: number, work: number): number | undefined => {
      try {
        const wake = withPage(hear, () => engine.run(() => driver.step(lines, now, work)));
        if (isOver) resolve(engine.run(() => driver.finish()));
        return wake;
      } catch (error) {
        page.end(String(error));
        // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it is whatever the game has thrown
        reject(error);
        return undefined;
      }
    };
    const buttons = Object.entries(options.buttons ?? {}).map(([key, label]) => ({ key, label }));
    page.begin(
      new GameLoop(
        engine.run(() => driver.description()),
        step,
      ),
      buttons,
    );
  });
}

function makeRoot(parent: ScreenOptions["parent"]): ShadowRoot {
  const box = Object.assign(document.createElement("div"), { tabIndex: 0 });
  const root = box.attachShadow({ mode: "open" });
  const style = new CSSStyleSheet();
  style.replaceSync(styles + (parent ? IN_PARENT : OVER_WINDOW));
  root.adoptedStyleSheets = [style];

  const { body } = new DOMParser().parseFromString(template, "text/html");
  for (const unused of body.querySelectorAll("script, noscript")) unused.remove();
  const title = document.title || "Game";
  body.querySelector("h1")?.replaceChildren(parent ? "" : document.title);
  body.querySelector("canvas")?.setAttribute("aria-label", title);
  root.append(...body.children);

  const holder = (parent as Element | undefined) ?? document.body;
  boxes.get(holder)?.remove();
  boxes.set(holder, box);
  holder.append(box);
  return root;
}
