import { EXIT } from "./exit.ts";
import { warn } from "./output.ts";

/** Under npm, one Ctrl-C arrives twice: from the terminal, and then from npm, which a busy machine can delay. */
const ECHO_MS = process.env.npm_lifecycle_event === "start" ? 1000 : 50;
const GRACE_MS = 3000;

export interface Interrupt {
  /** Aborts at the first Ctrl-C, or SIGTERM. */
  readonly signal: AbortSignal;
  /** Aborts a few seconds later. */
  readonly overdue: AbortSignal;
}

/** For work that is safe from a kill. The first Ctrl-C asks it to wind down, and a second exits at once. */
export function catchInterrupt(): Interrupt {
  const [first, overdue] = [new AbortController(), new AbortController()];
  let firstAt = 0;
  const onSignal = () => {
    if (first.signal.aborted) {
      if (performance.now() - firstAt > ECHO_MS) process.exit(EXIT.interrupted);
      return;
    }
    firstAt = performance.now();
    process.exitCode = EXIT.interrupted;
    warn("Stopping. Ctrl-C again exits at once. Either way nothing is lost, and the run can be resumed.");
    first.abort();
    setTimeout(() => overdue.abort(), GRACE_MS).unref();
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
  return { signal: first.signal, overdue: overdue.signal };
}
