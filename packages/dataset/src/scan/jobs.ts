import type { Settings } from "../export/format.ts";
import { tablesJob } from "../tables/tables-job.ts";
import type { Job } from "./job.ts";

/** Every job, by the name under which a worker thread knows it. Settings are plain data. */
const JOBS = {
  tables: tablesJob,
  export: async (settings: Settings) => (await import("../export/export-job.ts")).exportJob(settings),
};

type Jobs = typeof JOBS;

export type JobName = keyof Jobs;

export interface JobSpec<Name extends JobName = JobName> {
  readonly name: Name;
  readonly settings: Parameters<Jobs[Name]>[0];
}

export type ResultOf<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>> extends Job<infer Result> ? Result : never;

export async function createJob<Name extends JobName>({ name, settings }: JobSpec<Name>): Promise<Job<ResultOf<Name>>> {
  return (JOBS[name] as (settings: unknown) => unknown)(settings) as Job<ResultOf<Name>>;
}
