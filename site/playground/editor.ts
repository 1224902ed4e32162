// The editor of the scene file.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import type { Problem } from "./problems.js";

export class Editor {
  readonly #view: EditorView;
  readonly #onChange: () => void;

  /** `onChange` is called for the user's edits, and not for a text that is loaded. */
  constructor(parent: HTMLElement, onChange: () => void) {
    this.#onChange = onChange;
    this.#view = new EditorView({ parent, state: this.#stateFor("") });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts on another text, with nothing to undo. */
  load(text: string): void {
    this.#view.setState(this.#stateFor(text));
  }

  /** Adds to the end, as the user might have. */
  append(text: string): void {
    const end = this.#view.state.doc.length;
    this.#view.dispatch({
      changes: { from: end, insert: text },
      selection: { anchor: end + text.length },
      scrollIntoView: true,
    });
  }

  mark(problems: readonly Problem[]): void {
    const marks = problems.flatMap(({ place, severity, message }) => {
      if (!place) return [];
      const from = this.#offset(place.line, place.column);
      return [{ from, to: this.#offset(place.endLine, place.endColumn), severity, message }];
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(line: number, column: number): void {
    const anchor = this.#offset(line, column);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  /** The engine counts characters, and the editor halves of some. */
  #offset(line: number, column: number): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }

  /** Tab is left alone, so that it leads out of the editor. */
  #stateFor(doc: string): EditorState {
    const extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      drawSelection(),
      highlightActiveLine(),
      bracketMatching(),
      StreamLanguage.define(toml),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The scene file" }),
      // A file that is dropped is opened, and not pasted.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.#onChange();
      }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
