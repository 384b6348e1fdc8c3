import { statSync } from "node:fs";
import type { Leaderboard, LeaderboardRow, RankOptions } from "@episodekit/aggregates";
import { combinedFields, filtersByReward, leaderboardOf, type Selection } from "@episodekit/aggregates/tables";
import type { SavedRun } from "@episodekit/reader";
import { rankWarnings } from "@episodekit/wording";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import type { Snapshot } from "../tables/snapshot.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";
import { parsePairBy, requireTaskField } from "./pair-by.ts";
import { sourceNotes } from "./source-notes.ts";

export interface RankQuestion extends Filter, Omit<RankOptions, "pairBy"> {
  /** `key`, `index`, or a field of the task's data such as `info.id`. By default the key, else the index and prompt. */
  readonly pairBy?: string | undefined;
}

export interface RankRow extends LeaderboardRow {
  /** The runs that its episodes are from, by their paths as they were given. */
  readonly runs: readonly string[];
  /** When the latest of them began, in ISO 8601. If its records have no times, when its file or folder last changed. */
  readonly date: string | null;
}

export interface RankAnswer extends Leaderboard<RankRow> {
  /** What a row is. */
  readonly by: string;
  /** How many records could not be read. */
  readonly rejected: number;
  /** What the rows lack, and other reasons to doubt the order, as sentences for a person. */
  readonly warnings: readonly string[];
}

export function rank(source: Source, question: RankQuestion): Promise<RankAnswer> {
  const { by = "run", clusterBy = "task" } = question;
  const { pairBy, taskField } = parsePairBy(question.pairBy);
  const fields = [...combinedFields(by), clusterBy];
  return source.ask({ ...question, taskField, fields }, async ({ snapshot, all, kept }) => {
    requireTaskField(kept, taskField, "these runs");
    const board = leaderboardOf(kept.withAgents(question.agents), { by, pairBy, clusterBy });
    const dates = runDates(snapshot, all);
    const rows = board.rows.map(({ selection, ...row }): RankRow => {
      const runs = [...new Set(selection.rows.map((at) => snapshot.run(at)))];
      const latest = runs.reduce((time, run) => Math.max(time, dates.get(run) ?? 0), 0);
      return { ...row, runs: runs.map(({ label }) => label), date: latest > 0 ? new Date(latest).toJSON() : null };
    });
    const warnings = [
      ...rankWarnings(board, {
        by,
        filteredByReward: filtersByReward(question),
        poolsSteps: board.rows.some(({ selection }) => hasSeveralSteps(selection)),
      }),
      ...sourceNotes(snapshot, all, kept),
      ...inputWarnings(await inputChecks(snapshot)),
    ];
    return { by, ...board, rows, rejected: snapshot.rejected, warnings };
  });
}

function hasSeveralSteps({ tables, rows }: Selection): boolean {
  return new Set(rows.map((row) => tables.columns.episodes.step[row]).filter(Number.isFinite)).size > 1;
}

/** In epoch milliseconds, or 0 if unknown. */
function runDates(snapshot: Snapshot, all: Selection): Map<SavedRun, number> {
  const { start } = all.tables.columns.traces;
  const dates = new Map<SavedRun, number>();
  for (const row of all.rows) {
    const run = snapshot.run(row);
    for (const trace of all.tracesOf(row)) {
      const time = 1000 * (start[trace] as number);
      if (time > 0 && time < (dates.get(run) ?? Number.POSITIVE_INFINITY)) dates.set(run, time);
    }
  }
  for (const run of snapshot.runs) {
    if (!dates.has(run) && run.path !== "-")
      dates.set(run, statSync(run.path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  }
  return dates;
}
