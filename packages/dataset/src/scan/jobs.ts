import type { Settings } from "../export/format.ts";
import { digestJob } from "../questions/digest-job.ts";
import { listJob } from "../questions/list-row.ts";
import type { Job } from "./job.ts";

/** Every job, by the name under which a worker thread and the index know it. Settings are plain data. */
const JOBS = {
  digest: digestJob,
  list: listJob,
  export: async (settings: Settings) => (await import("../export/export-job.ts")).exportJob(settings),
};

type Jobs = typeof JOBS;

export type JobName = keyof Jobs;

export interface JobSpec<Name extends JobName = JobName> {
  readonly name: Name;
  readonly settings: Parameters<Jobs[Name]>[0];
}

export type ValueOf<Name extends JobName> = ReturnType<Awaited<ReturnType<Jobs[Name]>>["map"]>;

export async function createJob<Name extends JobName>({ name, settings }: JobSpec<Name>): Promise<Job<ValueOf<Name>>> {
  return (JOBS[name] as (settings: unknown) => Job<ValueOf<Name>> | Promise<Job<ValueOf<Name>>>)(settings);
}
