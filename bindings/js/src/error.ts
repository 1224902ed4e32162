/** A mistake or a warning in a scene file, for an editor to underline. Lines and columns count from 1, in characters. */
export interface Diagnostic {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column just after its last character. */
  readonly endColumn: number;
  /** What is wrong and the way out, without the place. */
  readonly message: string;
}

export type ErrorKind = "io" | "invalid" | "unsupported" | "limit" | "cancelled" | "internal";

/** What went wrong, in which file, and the way out. The message is the one that the `flipcell` program gives. */
export class FlipcellError extends Error {
  override readonly name = "FlipcellError";
  readonly kind: ErrorKind;
  readonly path: string | undefined;
  readonly diagnostics: readonly Diagnostic[];

  constructor(kind: ErrorKind, message: string, path?: string, diagnostics: readonly Diagnostic[] = []) {
    super(message);
    this.kind = kind;
    this.path = path;
    this.diagnostics = diagnostics;
  }
}

/** @internal An exception on its way through the engine: one of the engine's own, or one of the user's functions'. */
export class Thrown {
  constructor(
    readonly exception: unknown,
    readonly isOwn: boolean,
  ) {}

  unwrap(): unknown {
    // Its stack so far is all the engine's, and so would not show the user's line.
    if (this.isOwn && "captureStackTrace" in Error) Error.captureStackTrace(this.exception as Error);
    return this.exception;
  }
}

let panic: string | undefined;

/** @internal The engine calls this just before it traps. */
export function notePanic(message: string): void {
  panic = message;
}

/** @internal */
export function takePanic(): string | undefined {
  const message = panic;
  panic = undefined;
  return message;
}

/** @internal The engine calls this for each mistake in a scene file. */
export function diagnosticAt(
  line: number,
  column: number,
  endLine: number,
  endColumn: number,
  message: string,
): Diagnostic {
  return { line, column, endLine, endColumn, message };
}

/** @internal An error that the engine knows by the system's code. */
export function systemError(code: "ENOENT" | "EISDIR"): Error {
  return Object.assign(new Error(code), { code });
}
