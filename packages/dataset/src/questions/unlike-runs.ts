import type { FieldName } from "@episodekit/aggregates";
import { type Group, groupsOf, type Selection, taskCode } from "@episodekit/aggregates/tables";

/** Whether some of these groups have a value that others lack. */
function differ(groups: readonly Group[], valuesOf: (selection: Selection) => readonly unknown[]): boolean {
  const [first, ...others] = groups.map(({ selection }) => new Set(valuesOf(selection)));
  return others.some((own) => own.size !== first?.size || [...own].some((value) => !first.has(value)));
}

const envsOf = ({ tables, rows }: Selection) => rows.map((row) => tables.columns.episodes.env[row]);
const modelsOf = (of: Selection) => of.judged(of.traces).map((trace) => of.tables.columns.traces.model[trace]);
const tasksOf = ({ tables, rows }: Selection) => rows.flatMap((row) => taskCode(tables, row) ?? []);

/** The episodes of each run, if the runs differ in their models or environments. None if they are parts of one whole. */
export function unlikeRuns(kept: Selection): Group[] {
  const runs = groupsOf(kept, "run");
  return differ(runs, envsOf) || differ(runs, modelsOf) ? runs : [];
}

/** The warnings about breakdowns that read as a leaderboard, although their rows were not given the same tasks. */
export function coverageWarnings(kept: Selection, by: readonly FieldName[]): string[] {
  const rowsOf = (field: FieldName) => groupsOf(kept, field).filter(({ key }) => key !== null);
  return [...new Set(by)]
    .filter((field) => (field === "model" || field === "run") && differ(rowsOf(field), tasksOf))
    .map(
      (field) =>
        `The rows by ${field} cover different tasks, so their rewards cannot be compared. "episodekit rank --by ${field}" uses the tasks that they share.`,
    );
}
