// Methods that learners look for on the wrong class. Each says where it is, which "is not a function" would not.

import { Animation } from "./animation.js";
import { FlipcellError } from "./error.js";
import { Scene } from "./scene.js";
import { Shape } from "./shapes.js";

function addHints(kind: { readonly prototype: object }, methods: readonly string[], hint: string): void {
  for (const method of methods) {
    const refuse = (): never => {
      throw new FlipcellError("invalid", `${method}: ${hint}`);
    };
    Object.defineProperty(kind.prototype, method, { value: refuse, writable: true, configurable: true });
  }
}

export function addAllHints(): void {
  addHints(
    Scene,
    ["color", "background", "bold", "style", "centered", "rightAligned", "wrapped", "padded", "boxed", "reveal"],
    'only text has this, and only before it is placed, as in text("hi").centered().at(x, y)',
  );
  for (const kind of [Scene, Animation]) {
    addHints(
      kind,
      ["play", "export", "withEffect"],
      "only a Show has this, as in new Show(picture, { size: [40, 10] })",
    );
  }
  addHints(Shape, ["color"], 'a shape is painted by fill or outline, as in circle(3).fill("gold")');
  for (const kind of [Scene, Shape]) {
    addHints(kind, ["touches"], "only a Body collides, as in Body.circle(center, 2).touches(Body.rect(center, size))");
  }
}
