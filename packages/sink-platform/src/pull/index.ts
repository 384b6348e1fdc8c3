/**
 * Downloads an evaluation or a training run from the Prime Platform, into a run folder.
 *
 * @example
 * ```ts
 * import { pull } from "@episodekit/sink-platform/pull";
 *
 * const { episodes, complete, notes } = await pull("EVALUATION_ID", { out: "runs/hosted" });
 * ```
 * @module
 */
export { listRuns } from "./describe.ts";
export { pull } from "./pull.ts";
export type { AccountOptions, ListedRun, ListOptions, PullOptions, PullProgress, PullResult } from "./types.ts";
