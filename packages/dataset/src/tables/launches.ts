// Which launch of a job wrote each episode of a run, and which episodes a resume abandoned.

import type { SavedRun } from "@episodekit/reader";
import { groupBy } from "@episodekit/utils";

/** The columns that tell, by row. A number is NaN where it was not recorded. */
export interface LaunchColumns {
  readonly step: Float64Array;
  /** The step at which prime-rl's orchestrator received training work, and the time at which it received any. */
  readonly arrivalStep: Float64Array;
  readonly arrivalTime: Float64Array;
  /** A code for the episode's `run.id`. */
  readonly runId: Int32Array;
  /** These two are filled in. */
  readonly attempt: Float64Array;
  readonly superseded: Uint8Array;
  /** When the episode began, or 0. */
  startOf(row: number): number;
}

const STREAM_FILE = /(^|[\\/])stream([\\/]\d+)?\.jsonl(\.zst)?$/;

/** Fills in `attempt` and `superseded` for the rows of one run, whose first episode is in `file`. */
export function markLaunches(rows: readonly number[], run: SavedRun, file: string, columns: LaunchColumns): void {
  const { arrivalStep, arrivalTime, runId, attempt } = columns;
  if (run.kind === "train" && STREAM_FILE.test(file) && rows.some((row) => !Number.isNaN(arrivalStep[row]))) {
    markJob(rows, run, columns);
    return;
  }
  if (run.kind !== "train" && run.config === undefined)
    return void attempt.fill(1, rows[0], (rows.at(-1) as number) + 1);
  for (const [at, own] of [...groupBy(rows, (row) => runId[row]).values()].entries()) {
    // A resumed `vf-eval` writes under a new run id. Without a config, several ids are several runs in one file.
    for (const row of own) attempt[row] = run.config === undefined ? 1 : at + 1;
    if (run.kind !== "train") continue;
    // Any other file may have been sorted or merged, so only the times tell the order of arrival.
    const timed = own.filter((row) => !Number.isNaN(arrivalTime[row]));
    const difference = (column: Float64Array, a: number, b: number) => (column[a] as number) - (column[b] as number);
    markJob(
      timed.sort((a, b) => difference(arrivalTime, a, b) || difference(arrivalStep, a, b)),
      run,
      columns,
    );
  }
}

/**
 * Marks the episodes of one job, which are given in the order in which they arrived. A resume goes on from the step
 * after its checkpoint, so it abandons what earlier launches wrote for that step and later ones.
 */
function markJob(rows: readonly number[], { attempts = [] }: SavedRun, columns: LaunchColumns): void {
  const { step, arrivalStep, arrivalTime, attempt, superseded } = columns;
  const launchedBy = (time: number) =>
    attempts.findLast(({ startedAt = Number.NaN }) => startedAt <= time)?.number ?? 0;
  const launches: { from: number; number: number; firstStep: number }[] = [];
  let last: number | undefined;
  for (const [at, row] of rows.entries()) {
    const firstStep = arrivalStep[row] as number;
    if (Number.isNaN(firstStep)) continue;
    const known = launchedBy(arrivalTime[row] as number);
    if (last === undefined) launches.push({ from: 0, number: known || 1, firstStep: Number.POSITIVE_INFINITY });
    else {
      // A step that is redone at once shows only by the launch's config. Work that spans a launch shows it was a dry run.
      const before = launchedBy(arrivalTime[last] as number);
      const relaunched = before > 0 && known > before && launchedBy(columns.startOf(row)) > before;
      if (relaunched || firstStep < (arrivalStep[last] as number)) {
        // A launch may begin with an evaluation, or with episodes that failed before they had a trace.
        let from = at;
        while (rows[from - 1] !== last && (step[rows[from - 1] as number] as number) <= firstStep) from--;
        launches.push({ from, number: Math.max(known, (launches.at(-1)?.number ?? 0) + 1), firstStep });
      }
    }
    last = row;
  }

  let [end, redoneFrom] = [rows.length, Number.POSITIVE_INFINITY];
  for (const { from, number, firstStep } of launches.toReversed()) {
    for (const row of rows.slice(from, end)) {
      attempt[row] = number;
      superseded[row] = Number((step[row] as number) >= redoneFrom);
    }
    [end, redoneFrom] = [from, Math.min(redoneFrom, firstStep)];
  }
}
