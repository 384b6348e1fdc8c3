// What `--where`, `--by` and `--sort` can name.
import { type FieldValue, heldValues } from "./digest/data-fields.ts";
import type { EpisodeDigest, TraceDigest } from "./digest/digest.ts";
import { taskLabel } from "./digest/task.ts";
import { episodeReward, episodeTotals, episodeValue, meanOf, scoredTraces } from "./digest/totals.ts";
import { staleness } from "./placement.ts";
import type { Dimension } from "./stats/grouping.ts";
import { sumUsage } from "./usage.ts";

/** A figure such as `turns`, or `rewards.NAME`, `metrics.NAME`, `task.PATH` or `info.PATH`. */
export type FieldName = Dimension | (string & {});

export interface Field {
  /** What its values are, if that is known beforehand. */
  readonly type?: "number" | "boolean" | "text";
  /** None if the episode lacks it, and several for a list or for what each trace has. */
  values(episode: EpisodeDigest): readonly FieldValue[];
}

type Maybe<Value> = Value | null | undefined;

const typed =
  <Value extends FieldValue>(type: NonNullable<Field["type"]>) =>
  (read: (episode: EpisodeDigest) => Maybe<Value> | readonly Maybe<Value>[]): Field => ({
    type,
    values(episode) {
      const found = read(episode);
      return found == null ? [] : typeof found === "object" ? found.filter((value) => value != null) : [found];
    },
  });
const [number, boolean, text] = [typed<number>("number"), typed<boolean>("boolean"), typed<string>("text")];

const total = (name: "turns" | "inputTokens" | "outputTokens" | "totalTokens") =>
  number(({ traces }) => traces.reduce((sum, trace) => sum + trace[name], 0));
const cost = (name: "usage" | "extraUsage") =>
  number(({ traces }) => sumUsage(traces.map((trace) => trace[name]))?.cost);
const some = (test: (trace: TraceDigest) => unknown) => boolean(({ traces }) => traces.some(test));
const each = (name: "agent" | "model" | "stopCondition") => text(({ traces }) => traces.map((trace) => trace[name]));

const FIGURES: Readonly<Record<string, Field>> = {
  reward: number(episodeReward),
  advantage: number((episode) => meanOf(scoredTraces(episode).flatMap((trace) => trace.advantage ?? []))),
  turns: total("turns"),
  input_tokens: total("inputTokens"),
  output_tokens: total("outputTokens"),
  total_tokens: total("totalTokens"),
  cost: cost("usage"),
  judge_cost: cost("extraUsage"),
  seconds: number((episode) => episodeTotals(episode).seconds),
  traces: number(({ traces }) => traces.length),
  step: number(({ step }) => step),
  policy_version: number(({ policyVersion }) => policyVersion),
  staleness: number(({ kind, step, policyVersion }) => staleness(kind, step, policyVersion)),
  ok: boolean(({ ok }) => ok),
  failed: boolean(({ ok }) => !ok),
  truncated: some((trace) => trace.truncated),
  dropped: some((trace) => trace.dropped != null),
  effective: boolean(({ kind, traces }) => (kind === "train" ? traces.some((trace) => trace.effective) : null)),
  env: text(({ env }) => env),
  category: text(({ category }) => category),
  kind: text(({ kind }) => kind),
  group: text(({ group }) => group),
  task: text(({ task }) => task && [taskLabel(task), task.index, task.key]),
  agent: each("agent"),
  model: each("model"),
  stop_condition: each("stopCondition"),
  error: text((episode) => episodeTotals(episode).failure?.type),
};

/** The names that `list --json` and the table of traces have for the same figures work too. */
const canonical = (name: string) =>
  name === "tokens" ? "total_tokens" : name.replace(/^(num|is)_|(?<=^error)_type$|(?<=^group)_id$/, "");

/** Throws a `RangeError` if no episode could have a field of this name. */
export function fieldOf(name: FieldName): Field {
  if (isDataField(name)) return { values: (episode) => dataValues(episode, name) };
  const [, kind, member] = /^(rewards|metrics)\.(.+)$/s.exec(name) ?? [];
  if (member) return number((episode) => episodeValue(episode, kind === "rewards" ? "scores" : "metrics", member));
  if (Object.hasOwn(FIGURES, canonical(name))) return FIGURES[canonical(name)] as Field;
  throw new RangeError(
    `"${name}" is not a field. Write task.${name}, info.${name}, rewards.${name} or metrics.${name}, or choose from ${Object.keys(FIGURES).join(", ")}.`,
  );
}

/** Whether a digest may lack the field unless it was made with `fields`. */
export const isDataField = (name: FieldName) => /^(task|info)\../s.test(name);

/** Whether a digest can answer for these fields. One that was made with them as its `fields` always can. */
export function holdsFields({ fields = [] }: Pick<EpisodeDigest, "fields">, names: readonly FieldName[]): boolean {
  return names.every((name) => !isDataField(name) || heldValues(fields, name) !== undefined);
}

function dataValues({ fields = [] }: EpisodeDigest, name: string): readonly FieldValue[] {
  const values = heldValues(fields, name);
  if (values) return values;
  throw new RangeError(`A digest holds "${name}" only if it is among the fields that digestEpisode was given.`);
}

/** The names of the task fields, rewards and metrics that a digest has. */
export function ownFieldNames({ fields = [], traces }: EpisodeDigest): string[] {
  return [
    ...fields.flatMap(([name, value]) => (name === "task.info" || String(value) === "" ? [] : name)),
    ...traces.flatMap(({ scores }) => scores.map(([name]) => `rewards.${name}`)),
    ...traces.flatMap(({ metrics }) => metrics.map(([name]) => `metrics.${name}`)),
  ];
}

let collator: Intl.Collator | undefined;

/** Numbers by size and before text. Text in natural order, so that `task 2` comes before `task 10`. */
export function compareValues(a: FieldValue, b: FieldValue): number {
  const [x, y] = [asNumber(a), asNumber(b)];
  if (x !== undefined && y !== undefined && x !== y) return x - y;
  collator ??= new Intl.Collator("en", { numeric: true });
  return Number(x === undefined) - Number(y === undefined) || collator.compare(String(a), String(b));
}

/** A number, also if it is written as text, as answers and ids often are. */
export function asNumber(value: FieldValue): number | undefined {
  if (typeof value !== "string") return Number(value);
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(value) ? Number(value) : undefined;
}
