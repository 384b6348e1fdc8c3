/**
 * What a program needs to look after a job's runs while they are written: which runs are growing, their episodes as
 * they settle, and whether they have finished. To only read a growing run, use `readRun` with `follow`.
 * @packageDocumentation
 */
export { allEnvironments } from "../runs/describe.ts";
export { episodeIds, snapshotOf } from "../runs/identity.ts";
export { type ActiveRun, ActiveRuns, kindOfRunAt, runsWrittenNear } from "./active-runs.ts";
export { type FollowSettledOptions, followSettled } from "./follow-settled.ts";
export { RunProgress, type Work } from "./progress.ts";
export { RunRewritten } from "./tail.ts";
