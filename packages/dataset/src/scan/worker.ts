import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { ByteRange } from "./byte-ranges.ts";
import { createJob, type JobSpec } from "./jobs.ts";
import { type RunPlan, readAhead } from "./read-range.ts";
import { RunUpdates } from "./run-updates.ts";

export interface WorkerTask {
  readonly plan: RunPlan;
  readonly range: ByteRange;
}

// A worker serves one job of one scan.
const job = await createJob(workerData as JobSpec);
let lastRun: { readonly path: string; readonly updates: RunUpdates } | undefined;

// It has further tasks at hand while the main thread is too busy to send one, and does them one at a time.
const port = parentPort as MessagePort;
for await (const [{ plan, range }] of on(port, "message") as AsyncIterable<[WorkerTask]>) {
  const { path } = plan.facts;
  if (lastRun?.path !== path) lastRun = { path, updates: await RunUpdates.read(plan.updateFiles) };
  port.postMessage(await readAhead<unknown>(job, plan, lastRun.updates, range));
}
