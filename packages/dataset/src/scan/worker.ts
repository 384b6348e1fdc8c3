import { type Batch, type Guesses, guess } from "./batch.ts";
import { encodeRows } from "./columns.ts";
import type { Job } from "./job.ts";
import { createJob, type JobSpec } from "./jobs.ts";

/** A pool serves one job. */
let job: Job<unknown> | undefined;

/** Without a batch it only gets ready. Columns cross threads much faster than many small objects do. */
export default async function work({
  spec,
  batch,
}: {
  spec: JobSpec;
  batch?: Batch;
}): Promise<Guesses<unknown> | Uint8Array> {
  job ??= await createJob(spec);
  const guesses = batch ? guess(batch, job) : [];
  return job.compact ? encodeRows(guesses) : guesses;
}
