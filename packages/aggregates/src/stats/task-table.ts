import { groupBy } from "@episodekit/utils";
import type { FieldValue } from "../digest/data-fields.ts";
import { type TaskDigest, taskLabel } from "../digest/task.ts";
import { type FieldName, fieldOf } from "../fields.ts";
import { roughly } from "../order.ts";
import { type EpisodeTables, numberAt } from "../tables/episode-tables.ts";
import { countAt, type Selection } from "../tables/selection.ts";

/** One task of one environment. */
export interface TaskRow {
  readonly env: string;
  /** Its episodes, without those that were dropped. */
  readonly rows: readonly number[];
}

/** Equal for the attempts at one task. It includes the environment, because a taskset may choose its own keys. */
export function taskCode({ columns: { episodes }, texts }: EpisodeTables, row: number): number | null {
  const key = episodes.taskKey[row] as number;
  return key === 0 ? null : (episodes.env[row] as number) * texts.length + key;
}

/** The tasks of a selection, in order of first appearance. Pass@k, `tasks` and comparisons all start from it. */
export function taskTable(selection: Selection): TaskRow[] {
  const { tables } = selection;
  const tasks = groupBy(selection.rows, (row) => taskCode(tables, row));
  tasks.delete(null);
  const isKept = (row: number) => selection.dropped(row) === null;
  const anyDropped = countAt(tables.columns.traces.dropped, selection.traces) > 0;
  return Array.from(tasks.values(), (rows) => ({
    env: tables.env(rows[0] as number),
    rows: anyDropped ? rows.filter(isKept) : rows,
  }));
}

export interface PassOptions {
  /** An episode passes if it is ok and its `passOn` is at least this. The default is 1. */
  readonly passThreshold?: number | undefined;
  /** The field that passing is judged on, such as `rewards.correct`. The default is `reward`. True counts as 1. */
  readonly passOn?: FieldName | undefined;
}

/** Tells whether the episode at a row passed. One that lacks the field did not. */
export function passTest(selection: Selection, { passThreshold = 1, passOn = "reward" }: PassOptions) {
  const { ok } = selection.tables.columns.episodes;
  const { values } = fieldOf(passOn);
  // Weights such as 0.7, 0.2 and 0.1 add up to a hair less than 1.
  const reaches = (value: FieldValue) => roughly(Number(value), passThreshold) >= 0;
  return (row: number) => ok[row] === 1 && values(selection, row).some(reaches);
}

/** What the attempts of one policy at a task share in a training run: their group, else their step. Null outside one. */
export function groupOf(tables: EpisodeTables, row: number): string | null {
  const { episodes } = tables.columns;
  const step = numberAt(episodes.step, row);
  if (step === null && episodes.training[row] === 0) return null;
  const group = tables.text(episodes.group, row);
  return group ? `group ${group}` : step === null ? null : `${tables.kind(row)} ${step}`;
}

/** Equal for the episodes that were scored together: those of a recorded group, else of one task at one step. */
export function attemptsKey(tables: EpisodeTables, row: number): string | null {
  const { group, taskKey } = tables.columns.episodes;
  const key = tables.text(taskKey, row);
  const ofTask = () => (key === null ? null : [tables.env(row), key, groupOf(tables, row)].filter(Boolean).join(" "));
  return tables.text(group, row) || ofTask();
}

/** How often one task was solved. Dropped episodes are not counted. */
export interface TaskOutcome {
  readonly env: string;
  readonly key: string;
  /** Its position in its taskset, as text. */
  readonly idx: string | null;
  readonly label: string;
  /** The start of its prompt. */
  readonly prompt: string;
  readonly episodes: number;
  readonly passed: number;
  readonly failed: number;
  readonly solved: "always" | "sometimes" | "never";
}

/** The tasks behind `tasks_solved`. */
export function taskOutcomes(selection: Selection, options: PassOptions): TaskOutcome[] {
  const passes = passTest(selection, options);
  const { tables } = selection;
  return taskTable(selection).flatMap(({ env, rows }): TaskOutcome | [] => {
    if (rows.length === 0) return [];
    const task = tables.task(rows[0] as number) as TaskDigest;
    const passed = rows.filter(passes).length;
    return {
      env,
      key: task.key,
      idx: task.index,
      label: taskLabel(task),
      prompt: task.prompt,
      episodes: rows.length,
      passed,
      failed: rows.length - countAt(tables.columns.episodes.ok, rows),
      solved: passed === 0 ? "never" : passed === rows.length ? "always" : "sometimes",
    };
  });
}
