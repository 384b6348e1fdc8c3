import { type ActiveRun, RunProgress } from "@episodekit/reader/follow";
import { pause } from "../waiting.ts";
import type { JobEnd } from "./job-ending.ts";
import { writersOf } from "./processes.ts";

const POLL_MS = 250;
/** A live orchestrator logs its engines' metrics every 5 seconds, so in this time one on another machine shows itself. */
const HEARTBEAT_MS = 6000;
/** How long processes that a job has left get to write something, or after a failure or a signal, to stop. */
export const LEFT_BEHIND_MS = 10_000;
/** The same, where they are likely to be no more than a daemon, such as prime-rl's dashboard. */
const BRIEF_MS = 1000;

/** Why a job's exit does not say how this run ended. */
export type LeftOpen = "not-written" | "other-writer" | "unfinished";

interface Circumstances {
  /** More than one run was written under the path, so this one may be another job's. */
  readonly oneOfSeveral: boolean;
  readonly signal: AbortSignal;
}

/**
 * Waits after a job's exit until its run is no longer being written, and says why the exit is not the run's end, if it
 * is not. The job may have left a child that still writes, may only have submitted another, or may not be the writer.
 */
export async function awaitWriters(
  run: ActiveRun,
  job: JobEnd,
  { oneOfSeveral, signal }: Circumstances,
): Promise<LeftOpen | undefined> {
  const progress = new RunProgress(run);
  const succeeded = job.exit.code === 0 && job.received.length === 0;
  const stampAtExit = await run.stamp();
  const children = await awaitChildren(run, job, { succeeded, progress, signal });
  if (children === "writing") return "other-writer";

  const wasWritten = await run.wasWritten();
  const hasWorkLeft = async () => (await progress.work()) === "left";
  const mayBeAnothers = !job.isPreempted && (succeeded || oneOfSeveral || run.isFromEarlierLaunch());
  const waitMs = mayBeAnothers && wasWritten && (await hasWorkLeft()) ? HEARTBEAT_MS : POLL_MS;
  if (await isWrittenWithin(run, waitMs, signal)) return "other-writer";

  if (!wasWritten) return (await progress.work()) === "done" ? undefined : "not-written";
  // The job's success says nothing of how its children fared, so only the files can show that the work is done.
  if (succeeded && children === "idle" && (await progress.work()) !== "done") return "unfinished";
  if (succeeded && stampAtExit !== (await run.stamp()) && (await hasWorkLeft())) return "unfinished";
  return undefined;
}

/** Waits for the processes that the job has left. Those of a job that succeeded may write for as long as they like. */
async function awaitChildren(
  run: ActiveRun,
  job: JobEnd,
  { succeeded, progress, signal }: { succeeded: boolean; progress: RunProgress; signal: AbortSignal },
): Promise<"gone" | "idle" | "writing"> {
  const began = performance.now();
  let [stamp, writtenAt] = [await run.stamp(), began];
  for (let children = job.leftBehind(); children.size > 0; children = job.leftBehind()) {
    const [now, latest, writers] = [performance.now(), await run.stamp(), writersOf(run.path)];
    // The children are listed again, since one that writes may have been started in between.
    const isChild = (pid: number) => children.has(pid) || job.leftBehind().has(pid);
    if (writers.length > 0 && !writers.some(isChild)) return "writing";
    if (latest !== stamp || writers.length > 0) [stamp, writtenAt] = [latest, now];
    const quietMs = now - writtenAt;
    if (quietMs >= LEFT_BEHIND_MS) return "idle";
    if (quietMs >= BRIEF_MS && (!succeeded || (await progress.work()) === "done")) return "idle";
    if (signal.aborted || (!succeeded && now - began >= LEFT_BEHIND_MS)) return "writing";
    await pause(POLL_MS, signal);
  }
  return "gone";
}

async function isWrittenWithin(run: ActiveRun, ms: number, signal: AbortSignal): Promise<boolean> {
  const [stamp, until] = [await run.stamp(), performance.now() + ms];
  if (writersOf(run.path).length > 0) return true;
  while (performance.now() < until && !signal.aborted) {
    await pause(POLL_MS, signal);
    if (stamp !== (await run.stamp())) return true;
  }
  return false;
}
