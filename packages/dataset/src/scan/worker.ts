import { workerData } from "node:worker_threads";
import type { ByteRange } from "./byte-ranges.ts";
import type { Job } from "./job.ts";
import { createJob, type JobSpec } from "./jobs.ts";
import { type RangeResult, type RunPlan, readAhead } from "./read-range.ts";
import { RunUpdates } from "./run-updates.ts";

export interface WorkerTask {
  readonly plan: RunPlan;
  readonly range: ByteRange;
}

let job: Job<unknown> | undefined;
let lastRun: { readonly path: string; readonly updates: RunUpdates } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Without a task it only gets ready. */
async function work(task: WorkerTask | undefined): Promise<RangeResult<unknown> | undefined> {
  // A pool serves one job of one scan. Tinypool puts its own data before ours.
  job ??= await createJob(workerData[1] as JobSpec);
  if (!task) return undefined;
  const { plan, range } = task;
  const { path } = plan.facts;
  if (lastRun?.path !== path) lastRun = { path, updates: await RunUpdates.read(plan.updateFiles) };
  return readAhead(job, plan, lastRun.updates, range);
}

/** A worker has further tasks at hand while the main thread is too busy to send one, and does them one at a time. */
export default function enqueue(task: WorkerTask | undefined): Promise<RangeResult<unknown> | undefined> {
  const result = queue.then(() => work(task));
  queue = result;
  return result;
}
