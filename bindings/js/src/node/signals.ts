// Tidies up before a signal has its usual effect, and leaves that effect to a program that has its own listener.

import { HAS_JOBS } from "./tty.js";

const SIGNALS: NodeJS.Signals[] = HAS_JOBS ? ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP"] : ["SIGINT"];

export interface Tenant {
  /** Gives the terminal back, and stops listening. The picture is erased if it is likely to be drawn again. */
  leave(erases: boolean): void;
  /** Takes it again, since the process has lived. */
  enter(): void;
}

/** Listens until the function that it returns is called. */
export function listenForSignals(tenant: Tenant): () => void {
  const listeners = SIGNALS.map((signal) => {
    const listener = (): void => {
      // Listeners such as signal-exit's act only when they are the last, and then at once. So this one goes first.
      const isHeard = process.listenerCount(signal) > 1;
      tenant.leave(isHeard || signal === "SIGTSTP");
      if (!isHeard) process.kill(process.pid, signal);
      setImmediate(() => {
        tenant.enter();
      }).unref();
    };
    process.prependListener(signal, listener);
    return { signal, listener };
  });
  // A listener keeps no process alive. A signal that came during the last synchronous work needs one more turn to be heard.
  const takeLastTurn = (): void => void setImmediate(() => undefined);
  process.once("beforeExit", takeLastTurn);
  return () => {
    process.off("beforeExit", takeLastTurn);
    for (const { signal, listener } of listeners) process.off(signal, listener);
  };
}
