// A scene's mistakes and warnings, and the list of them.

import { button, messageOf } from "./dom.js";
import { type Diagnostic, FlipcellError, type Show } from "./web.js";

export interface Problem {
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly place?: Diagnostic;
}

export function mistakesOf(error: unknown, fileNames: readonly string[]): Problem[] {
  const places = error instanceof FlipcellError ? error.diagnostics : [];
  if (places.length === 0) return [{ severity: "error", message: messageOf(error) }];
  // The engine's advice is for a disk and a shell.
  const others = fileNames.length > 0 ? `, or name one that is here: ${fileNames.join(", ")}` : "";
  const forPage = (message: string): string =>
    message
      .replace(
        /no such file or folder; .* A font is .*/,
        "no such font; write standard, block or pixel, or drop a FIGlet font on this page",
      )
      .replace(/no such file or folder; .*/, () => `no such file; drop it on this page${others}`)
      .replace(/start one with: .*/, "choose an example, or drop a picture on this page");
  return places.map((place) => ({ severity: "error", message: forPage(place.message), place }));
}

export function warningsOf(show: Show): Problem[] {
  const { diagnostics, warnings } = show;
  const unplaced = warnings.filter((warning) => !diagnostics.some(({ message }) => warning.includes(message)));
  return [
    ...diagnostics.map((place): Problem => ({ severity: "warning", message: place.message, place })),
    ...unplaced.map((message): Problem => ({ severity: "warning", message })),
  ];
}

export function listProblems(
  list: HTMLElement,
  problems: readonly Problem[],
  goTo: (line: number, column: number) => void,
): void {
  const items = problems.map(({ severity, message, place }) => {
    const item = document.createElement("li");
    item.className = severity;
    if (place) item.append(button(`Line ${String(place.line)}`, () => goTo(place.line, place.column)));
    item.append(severity === "warning" ? `Warning: ${message}` : message);
    return item;
  });
  list.replaceChildren(...items);
}
