import { groupBy } from "@episodekit/utils";
import type { EpisodeDigest } from "../digest/digest.ts";
import { excerpt, taskLabel } from "../digest/task.ts";
import { combinedFields, type FieldName, fieldOf } from "../fields.ts";
import { compareValues } from "../order.ts";
import { numberAt } from "../tables/episode-tables.ts";
import type { Selection } from "../tables/selection.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { entry } from "./maps.ts";
import { soleModels } from "./run-models.ts";
import { type NamedMean, scoreFigures } from "./scores.ts";
import type { FigureOptions } from "./task-figures.ts";
import { attemptsKey, taskCode } from "./task-table.ts";

/** The usual ways to break a run down. Any `FieldName` will do. */
export type Dimension = "agent" | "category" | "env" | "group" | "kind" | "model" | "run" | "step" | "task";

export interface GroupFigures extends Figures {
  /** The agent's name, the step's number, the task's key, and so on. Null for the episodes that have none. */
  readonly key: string | number | null;
  /** Only by several fields, as in `model+env`: the key in each. */
  readonly keys?: readonly (string | number | null)[];
  /** What to call it. A task's starts with its environment, and a step's with its kind, if the run has several. */
  readonly label: string;
  /** Only by step, where training and evaluation are a group each. */
  readonly kind?: EpisodeDigest["kind"];
  /** Each reward's mean score, before weighting. */
  readonly rewards: Readonly<Record<string, NamedMean>>;
  readonly metrics: Readonly<Record<string, NamedMean>>;
  /** The lowest and the highest reward of its episodes. Null if none has one. */
  readonly reward_range: readonly [low: number, high: number] | null;
}

/** The episodes that have one value of a field. */
export interface Group extends Pick<GroupFigures, "key" | "keys" | "label" | "kind"> {
  readonly selection: Selection;
}

interface GroupingOptions {
  /** By `model`, counts an episode without traces for the model of its run, so that crashing does not help a model. */
  readonly withCrashes?: boolean;
}

/**
 * The groups by a field, or by several joined with `+`. They come in the natural order of their labels, so that step 2
 * comes before step 10. Training comes before evaluation.
 */
export function groupsOf(selection: Selection, by: FieldName, options: GroupingOptions = {}): Group[] {
  const [field = by, ...rest] = combinedFields(by);
  const groups = (SPECIAL_GROUPS.get(field) ?? byValue)(selection, field, options).sort(
    (a, b) =>
      Number(a.key === null) - Number(b.key === null) ||
      Number(a.kind === "eval") - Number(b.kind === "eval") ||
      compareValues(a.label, b.label),
  );
  if (rest.length === 0) return groups;
  return groups.flatMap((outer) =>
    groupsOf(outer.selection, rest.join("+"), options).map((inner) => {
      const keys = [outer.key, ...(inner.keys ?? [inner.key])];
      return { ...outer, ...inner, key: keys.join("+"), keys, label: `${outer.label} + ${inner.label}` };
    }),
  );
}

/** `figures` are the group's, for a caller that has them already. */
export function groupFigures(
  { selection, ...name }: Group,
  options: FigureOptions,
  figures = figuresOf(selection, options),
  { rewards, metrics } = scoreFigures(selection),
): GroupFigures {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  selection.rows.forEach((row) => {
    const reward = selection.reward(row);
    if (reward === null) return;
    low = Math.min(low, reward);
    high = Math.max(high, reward);
  });
  const range = figures.avg_reward === null || low > high ? null : ([low, high] as const);
  // With a leading spread, V8 would give each row a hidden class of its own, and there may be one for every task.
  return Object.assign(name, figures, { rewards, metrics, reward_range: range });
}

const labelOf = (key: Group["key"]) => excerpt(String(key ?? "")) || "(none)";

/** An episode counts under each item of a list. */
function byValue(selection: Selection, field: FieldName): Group[] {
  const { values } = fieldOf(field);
  const groups = new Map<string | null, { key: Group["key"]; rows: number[] }>();
  selection.rows.forEach((row) => {
    const own = values(selection, row);
    for (const value of own.length > 0 ? own : [null]) {
      const key = typeof value === "boolean" ? String(value) : value;
      const { rows } = entry(groups, key === null ? null : String(key), () => ({ key, rows: [] }));
      if (rows[rows.length - 1] !== row) rows.push(row);
    }
  });
  return [...groups.values()].map(({ key, rows }) => ({
    key,
    label: labelOf(key),
    selection: selection.withRows(rows),
  }));
}

/** An episode counts for each of its agents or models, with only that one's traces. */
function byTraces(selection: Selection, field: FieldName, { withCrashes }: GroupingOptions): Group[] {
  const { tables } = selection;
  const column = tables.columns.traces[field as "agent" | "model"];
  const groups = new Map<number, number[]>();
  const models = withCrashes && field === "model" ? soleModels(selection) : undefined;
  function add(code: number, row: number): void {
    const rows = entry(groups, code, () => []);
    if (rows.at(-1) !== row) rows.push(row);
  }
  for (const row of selection.rows) {
    const traces = selection.tracesOf(row);
    if (traces.length === 0) add(models?.get(tables.columns.episodes.runLabel[row] as number) ?? 0, row);
    for (const trace of traces) add(column[trace] as number, row);
  }
  return [...groups].map(([code, rows]) => {
    const key = tables.texts[code] as string | null;
    return { key, label: labelOf(key), selection: selection.withRows(rows).withTraces((at) => column[at] === code) };
  });
}

/** Runs that share a name go by their paths. */
function byRun(selection: Selection): Group[] {
  const { tables } = selection;
  const { run, runLabel } = tables.columns.episodes;
  const runs = [...groupBy(selection.rows, (row) => runLabel[row]).values()];
  return [...groupBy(runs, (rows) => run[rows[0] as number]).values()].flatMap((namesakes) =>
    namesakes.map((rows) => {
      const key = tables.text(namesakes.length > 1 ? runLabel : run, rows[0] as number);
      return { key, label: key ?? labelOf(key), selection: selection.withRows(rows) };
    }),
  );
}

function byStep(selection: Selection): Group[] {
  const { tables } = selection;
  const { step, training } = tables.columns.episodes;
  const kinds = groupBy(selection.rows, (row) => training[row]);
  return [...kinds.values()].flatMap((ofKind) =>
    [...groupBy(ofKind, (row) => numberAt(step, row))].map(([key, rows]) => {
      const kind = tables.kind(rows[0] as number);
      const label = kinds.size > 1 ? `${kind} ${labelOf(key)}` : labelOf(key);
      return { key, label, kind, selection: selection.withRows(rows) };
    }),
  );
}

/** By task, or by the attempts that were scored together. */
function byAttempts(selection: Selection, field: FieldName): Group[] {
  const { tables } = selection;
  const { episodes } = tables.columns;
  const identify = field === "task" ? taskCode : attemptsKey;
  const groups = [...groupBy(selection.rows, (row) => identify(tables, row))].map(([id, rows]) => {
    const first = rows[0] as number;
    const [task, step] = [tables.task(first), numberAt(episodes.step, first)];
    const key = field === "task" ? (task?.key ?? null) : id || null;
    const withTask = rows.find((row) => episodes.taskKey[row] !== 0);
    const parts =
      field === "task"
        ? [task && taskLabel(task)]
        : [
            step !== null && `${tables.kind(first)} ${step}`,
            task && taskLabel(task),
            tables.text(episodes.group, first)?.slice(0, 8),
          ];
    const label = key === null ? labelOf(key) : parts.filter(Boolean).join(" ");
    return { key, label, rows, env: withTask === undefined ? undefined : tables.env(withTask) };
  });
  const severalEnvs = new Set(groups.flatMap(({ env }) => env ?? [])).size > 1;
  return groups.map(({ key, label, rows, env }) => ({
    key,
    label: severalEnvs && env !== undefined ? `${env} ${label}` : label,
    selection: selection.withRows(rows),
  }));
}

/** The fields whose groups are not simply the episodes of each value. */
const SPECIAL_GROUPS = new Map<FieldName, typeof byTraces>([
  ["run", byRun],
  ["agent", byTraces],
  ["model", byTraces],
  ["step", byStep],
  ["task", byAttempts],
  ["group", byAttempts],
]);
