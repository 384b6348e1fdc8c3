import { constants } from "node:os";
import type { Ending } from "../push-run.ts";
import type { JobExit } from "./job.ts";

/** What is known of a job once it has exited. */
export interface JobEnd {
  readonly exit: JobExit;
  /** The signals that it had shortly before. */
  readonly received: readonly NodeJS.Signals[];
  /** A scheduler stopped it, and will not wait long for the rest. */
  readonly isPreempted: boolean;
  /** The ids of the processes that it has left running. */
  leftBehind(): ReadonlySet<number>;
}

/**
 * How a run ended, by how its job did and the signals that the job had shortly before. Undefined is a pre-emption: a
 * remote run that has ended cannot be opened again, so it stays open for the job's next start.
 */
export function endingOfJob(
  { code, signal }: JobExit,
  received: readonly NodeJS.Signals[],
  madeAllSteps: boolean | undefined,
): Ending | undefined {
  const had = (...names: NodeJS.Signals[]) => names.some((name) => received.includes(name));
  // A launcher between us and the job turns a signal into 128 and its number.
  const diedOf = (...names: NodeJS.Signals[]) => names.some((name) => code === 128 + constants.signals[name]);
  if (code === 0 && madeAllSteps) return { status: "completed" };
  if (had("SIGINT", "SIGQUIT")) return { status: "cancelled" };
  if (had("SIGTERM", "SIGHUP") || diedOf("SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2")) return undefined;
  // Only now, since vf-eval exits with 130 after SIGTERM too.
  if (diedOf("SIGINT", "SIGQUIT")) return { status: "cancelled" };
  // Schedulers warn with these, but jobs use them for other things too.
  if (had("SIGUSR1", "SIGUSR2") && (code !== 0 || madeAllSteps === false)) return undefined;
  if (code === 0) return { status: "completed" };
  return {
    status: "failed",
    error: signal ? `The job was killed by ${signal}.` : `The job exited with status ${code}.`,
  };
}
