// The registry of fields: what `--where`, `--by` and `--sort` can name.
import { type FieldValue, heldValues } from "./digest/data-fields.ts";
import { failureOf } from "./digest/failure.ts";
import { taskLabel } from "./digest/task.ts";
import { isTextField, TEXT_FIELDS } from "./digest/texts.ts";
import { compareValues } from "./order.ts";
import { staleness } from "./placement.ts";
import type { Dimension } from "./stats/grouping.ts";
import { type EpisodeTables, numberAt } from "./tables/episode-tables.ts";
import { countAt, meanAt, type Selection, sumAt } from "./tables/selection.ts";

/** A figure such as `turns`, or `rewards.NAME`, `metrics.NAME`, `labels.NAME`, `task.PATH` or `info.PATH`. */
export type FieldName = Dimension | (string & {});

export interface Field {
  /** What its values are, if that is known beforehand. */
  readonly type?: "number" | "boolean" | "text";
  /** True for a number that is always whole. */
  readonly whole?: boolean;
  /** True for a field that has a value for each trace. */
  readonly ofTraces?: boolean;
  /** None if the episode at this row lacks it, and several for a list or for what each trace has. */
  values(selection: Selection, row: number): readonly FieldValue[];
}

type Maybe<Value> = Value | null | undefined;
type Columns = EpisodeTables["columns"];
type Read<Value> = (selection: Selection, row: number, columns: Columns) => Maybe<Value> | readonly Maybe<Value>[];

const typed =
  <Value extends FieldValue>(type: NonNullable<Field["type"]>) =>
  (read: Read<Value>): Field => ({
    type,
    values(selection, row) {
      const found = read(selection, row, selection.tables.columns);
      return found == null ? [] : typeof found === "object" ? found.filter((value) => value != null) : [found];
    },
  });
const [number, boolean, text] = [typed<number>("number"), typed<boolean>("boolean"), typed<string>("text")];

const count = (read: Read<number>): Field => ({ ...number(read), whole: true });

/** Tokens are counted from usage, so an episode without any has no count. */
const tokens = (name: "inputTokens" | "outputTokens" | "totalTokens") =>
  count((selection, row, { traces }) => {
    const own = selection.tracesOf(row);
    return own.some((trace) => traces.usage[trace] !== -1) ? sumAt(traces[name], own) : null;
  });
const cost = (name: "usage" | "extraUsage") =>
  number((selection, row) => selection.usage(selection.tracesOf(row), name)?.cost);
const ofEpisode = (name: "env" | "category" | "group") =>
  text(({ tables }, row, { episodes }) => tables.text(episodes[name], row));
const ofTraces = (name: "agent" | "model" | "stopCondition") => ({
  ...text((selection, row, { traces }) => selection.tracesOf(row).map((at) => selection.tables.text(traces[name], at))),
  ofTraces: true,
});

/** The fields that every episode can have, by name. */
export const FIELDS: Readonly<Record<string, Field>> = {
  /** The mean reward of its scored traces. */
  reward: number((selection, row) => selection.reward(row)),
  /** The mean advantage that the trainer gave its scored traces. */
  advantage: number((selection, row, { traces: { advantage } }) => {
    const stamped = selection.scored(selection.tracesOf(row)).filter((trace) => !Number.isNaN(advantage[trace]));
    return meanAt(advantage, stamped);
  }),
  /** How many replies its models gave. */
  turns: count((selection, row, { traces }) => sumAt(traces.turns, selection.tracesOf(row))),
  /** The tokens that its models were given, each counted once. */
  input_tokens: tokens("inputTokens"),
  /** The tokens that its models wrote. */
  output_tokens: tokens("outputTokens"),
  /** Its input and output tokens together. */
  total_tokens: tokens("totalTokens"),
  /** What providers billed for its agents' calls. */
  cost: cost("usage"),
  /** What providers billed for calls outside its traces, such as a reward function's. */
  judge_cost: cost("extraUsage"),
  /** How long it took. */
  seconds: number((selection, row) => selection.seconds(selection.tracesOf(row))),
  /** How many traces it has. */
  traces: count((selection, row) => selection.tracesOf(row).length),
  /** Its training step. */
  step: count((_, row, { episodes }) => numberAt(episodes.step, row)),
  /** The version of the policy that began it. */
  policy_version: count((_, row, { episodes }) => numberAt(episodes.policyVersion, row)),
  /** How many updates behind the trainer that policy was. */
  staleness: count(({ tables }, row, { episodes }) =>
    staleness(tables.kind(row), numberAt(episodes.step, row), numberAt(episodes.policyVersion, row)),
  ),
  /** Whether it ended without a failure. */
  ok: boolean((_, row, { episodes }) => episodes.ok[row] === 1),
  /** The opposite of `ok`. */
  failed: boolean((_, row, { episodes }) => episodes.ok[row] === 0),
  /** Whether one of its traces was cut short by a limit. */
  truncated: boolean((selection, row, { traces }) => countAt(traces.truncated, selection.tracesOf(row)) > 0),
  /** Whether a judge or a reward function dropped one of its traces. */
  dropped: boolean((selection, row, { traces }) => selection.tracesOf(row).some((at) => traces.dropped[at] !== 0)),
  /** Whether the trainer used one of its traces. */
  effective: boolean((selection, row, { episodes, traces }) =>
    episodes.training[row] ? countAt(traces.effective, selection.tracesOf(row)) > 0 : null,
  ),
  /** Which launch of the job wrote it. */
  attempt: count((_, row, { episodes }) => numberAt(episodes.attempt, row)),
  /** Whether a resume went back and abandoned it. Such episodes are left out unless a filter asks for them. */
  superseded: boolean((_, row, { episodes }) => episodes.superseded[row] === 1),
  /** The name of its run, or the run's path. */
  run: text(({ tables }, row, { episodes }) => [tables.text(episodes.run, row), tables.text(episodes.runLabel, row)]),
  /** Its environment. */
  env: ofEpisode("env"),
  /** The `task` label of a classic row, or else its `info.env_id`. */
  category: ofEpisode("category"),
  /** `train` or `eval`. */
  kind: text(({ tables }, row) => tables.kind(row)),
  /** The id of its group. Where none is recorded, `--by group` takes one task at one step. */
  group: ofEpisode("group"),
  /** Its task's label, index or key. */
  task: text(({ tables }, row) => {
    const task = tables.task(row);
    return task && [taskLabel(task), task.index, task.key];
  }),
  /** The name of each of its agents. Under `--by`, each row counts only that agent's traces. */
  agent: ofTraces("agent"),
  /** The model of each of its agents. Under `--by`, each row counts only that model's traces. */
  model: ofTraces("model"),
  /** Why each of its traces stopped. */
  stop_condition: ofTraces("stopCondition"),
  /** The type of the error that made it fail. */
  error: text((selection, row, { episodes }) => (episodes.ok[row] ? null : failureOf(selection.outcome(row))?.type)),
};

/** The mean of one score or metric over the scored traces that have it. */
const named = (kind: "scores" | "metrics") => (name: string) =>
  number((selection, row, { values }) => {
    const own = selection.values(row, kind).filter((at) => selection.tables.text(values.name, at) === name);
    return meanAt(values.value, own);
  });

/** A field whose values are among the digest's `fields`. */
function held(name: string): Field {
  function values({ tables }: Selection, row: number): readonly FieldValue[] {
    const found = heldValues(tables.fields(row), name);
    if (found) return found;
    throw new RangeError(`A digest holds "${name}" only if it is among the fields that digestEpisode was given.`);
  }
  return { values };
}

const data = (prefix: string) => (path: string) => held(`${prefix}.${path}`);

/** The fields that are written `PREFIX.NAME`, by their prefix. */
const PREFIXED = new Map<string, (name: string) => Field>([
  ["task", data("task")],
  ["info", data("info")],
  ["labels", data("labels")],
  ["rewards", named("scores")],
  ["metrics", named("metrics")],
]);

function lookUp(name: FieldName): Field | undefined {
  if (isTextField(name)) return { ...held(name), type: "text" };
  const [, prefix = "", rest = ""] = /^([^.]+)\.(.+)$/s.exec(name) ?? [];
  return Object.hasOwn(FIELDS, name) ? FIELDS[name] : PREFIXED.get(prefix)?.(rest);
}

/** The fields of a breakdown such as `model+env`. A `+` can also be part of a name, as in `metrics.f1+em`. */
export function combinedFields(name: FieldName): FieldName[] {
  const parts = name.split("+");
  return parts.every(lookUp) || !lookUp(name) ? parts : [name];
}

/** Throws a `RangeError` if no episode could have a field of this name. */
export function fieldOf(name: FieldName): Field {
  const field = lookUp(name);
  if (field) return field;
  throw new RangeError(
    `"${name}" is not a field. Write task.${name}, info.${name}, rewards.${name}, metrics.${name} or labels.${name}, or choose from ${[...Object.keys(FIELDS), ...TEXT_FIELDS].join(", ")}.`,
  );
}

/** Whether a digest may lack the field unless it was made with `fields`. */
export const isDataField = (name: FieldName) => /^(task|info)\../s.test(name) || isTextField(name);

/** Whether the tables of digests that were made with no `fields` can answer for these fields. */
export function holdsFields(tables: EpisodeTables, names: readonly FieldName[]): boolean {
  return names.filter(isDataField).every((name) => {
    let row = 0;
    while (row < tables.sizes.episodes && heldValues(tables.fields(row), name)) row++;
    return row === tables.sizes.episodes && heldValues([], name) !== undefined;
  });
}

/** What an episode is sorted by: its value of a field, or the first of several. */
export const sortValue = (field: Field, selection: Selection, row: number) => field.values(selection, row)[0] ?? null;

/** The same episodes by a field, lowest first, or by `-FIELD`, highest first. Those without it come last. Ties stay. */
export function sorted(selection: Selection, by: string): Selection {
  const [field, direction] = [fieldOf(by.replace(/^-/, "")), by.startsWith("-") ? -1 : 1];
  const { rows } = selection;
  const values = rows.map((row) => sortValue(field, selection, row));
  const order = Array.from(rows.keys()).sort((i, j) => {
    const a = values[i];
    const b = values[j];
    return a == null || b == null ? Number(a == null) - Number(b == null) : direction * compareValues(a, b);
  });
  return selection.withRows(order.map((at) => rows[at] as number));
}
