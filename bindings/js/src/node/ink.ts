/**
 * A mascot as a component for Ink.
 *
 * @module flipcell/ink
 */

import { Box, Text, useStdout } from "ink";
import { createElement, type ReactElement, useEffect, useState } from "react";

import type { Theme } from "../options.js";
import type { Source } from "../platform.js";
import { open, Show, type Value } from "../show.js";
import "./platform.js";
import { Widget } from "./widget.js";

export interface MascotProps {
  /** A show, a file to open, or a built-in such as `"pet:cat"`. */
  readonly src: Show | Source;
  /** An event for its characters. It is sent whenever it changes. */
  readonly event?: string | undefined;
  /** Values for its variables. */
  readonly vars?: Readonly<Record<string, Value>> | undefined;
  /** Lets the picture take up to this many rows. */
  readonly rows?: number | undefined;
  readonly theme?: Theme | undefined;
}

interface Picture {
  readonly lines: readonly string[];
  /** Lines end with their last glyph, and what stands beside the picture must not move with that. */
  readonly width: number;
}

/** Ink draws no more often than this. */
const LEAST_GAP_MS = 32;
const LONGEST_SLEEP_MS = 3_600_000;

/** A show among Ink's components. A bad file or value shows its message in the picture's place. */
export function Mascot({ src, event, vars = {}, rows, theme }: MascotProps): ReactElement {
  const { stdout } = useStdout();
  const [widget, setWidget] = useState<Widget>();
  const [{ lines, width }, setPicture] = useState<Picture>({ lines: [], width: 0 });
  const [trouble, setTrouble] = useState<string>();
  const report = (error: unknown): void => {
    setTrouble((error as Error).message);
  };
  // These are usually written in place, and so are new objects at every render.
  const source = src instanceof URL ? src.href : src;
  const values = JSON.stringify(Object.entries(vars));

  useEffect(() => {
    let isWanted = true;
    const start = async (): Promise<void> => {
      const show = source instanceof Show ? source : await open(source);
      if (isWanted) setWidget(new Widget(show, { isTerminal: Boolean(stdout.isTTY), theme, rows }));
    };
    start().catch(report);
    return () => {
      isWanted = false;
    };
  }, [source, stdout, theme, rows]);

  useEffect(() => {
    if (event !== undefined) widget?.send(event);
  }, [widget, event]);

  useEffect(() => {
    if (!widget) return undefined;
    let timer: NodeJS.Timeout | undefined;
    const draw = (): void => {
      clearTimeout(timer);
      try {
        for (const [name, value] of JSON.parse(values) as [string, Value][]) widget.set(name, value);
        const drawn = { lines: widget.lines(stdout.columns || undefined), width: widget.cols };
        setPicture((last) => (JSON.stringify(last) === JSON.stringify(drawn) ? last : drawn));
        setTrouble(undefined);
        const seconds = widget.secondsUntilChange();
        if (seconds === undefined) return;
        timer = setTimeout(draw, Math.min(Math.max(Math.ceil(seconds * 1000), LEAST_GAP_MS), LONGEST_SLEEP_MS)).unref();
      } catch (error) {
        report(error);
      }
    };
    draw();
    // Node takes more than ten listeners for a leak, and there may be many mascots.
    stdout.setMaxListeners(stdout.getMaxListeners() && stdout.getMaxListeners() + 1);
    stdout.on("resize", draw);
    return () => {
      clearTimeout(timer);
      stdout.off("resize", draw);
      stdout.setMaxListeners(stdout.getMaxListeners() && stdout.getMaxListeners() - 1);
    };
  }, [widget, event, values, stdout]);

  if (trouble !== undefined) return createElement(Text, { color: "red" }, trouble);
  const texts = lines.map((line, key) =>
    createElement(Text, { key, wrap: "truncate" }, withSimpleEscapes(line) || " "),
  );
  return createElement(Box, { flexDirection: "column", flexShrink: 0, width, "aria-hidden": true }, texts);
}

/** Before 6.2.3, Ink takes the end of a long escape sequence for text. So each sets only one thing. */
function withSimpleEscapes(line: string): string {
  const [start = "", ...sequences] = line.split("\x1b[");
  const simplify = (sequence: string): string => {
    const end = sequence.indexOf("m");
    const settings = sequence.slice(0, end).match(/[34]8;2;\d+;\d+;\d+|[34]8;5;\d+|\d+/g) ?? ["0"];
    return settings.map((setting) => `\x1b[${setting}m`).join("") + sequence.slice(end + 1);
  };
  return start + sequences.map(simplify).join("");
}
