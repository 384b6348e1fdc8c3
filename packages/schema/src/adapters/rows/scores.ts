import { filterMembers, isSame, type RawObject, withMembers } from "../../exact/raw.ts";
import { DECIMAL } from "../../normalize/scalars.ts";
import type { Fields } from "../fields.ts";
import { number, object } from "../values.ts";

/** A reward function may return `True`, and a spreadsheet may have quoted a number. Both are coerced later. */
const score = (value: unknown) =>
  typeof value === "boolean" || (typeof value === "string" && DECIMAL.test(value)) ? value : number(value);

/** A row has only the weighted total. With no number there, it is unscored. */
export function takeRewards(columns: Fields): RawObject {
  if (!columns.has("reward")) return {};
  const reward = columns.take("reward", score);
  return { reward: reward === undefined ? null : { score: reward, weight: 1 } };
}

/** The `metrics` column, and the copy of each metric that stands at the top level. */
export function takeMetrics(columns: Fields): RawObject | undefined {
  const given = columns.peek("metrics", object);
  if (!given) return undefined;
  const metrics = filterMembers(given, (value) => value === null || score(value) !== undefined);
  columns.skip("metrics", () => Object.keys(metrics).length === Object.keys(given).length);
  for (const name of Object.keys(metrics)) {
    if (name !== "reward") columns.skip(name, (copy) => isSame(copy, metrics[name]));
  }
  return metrics;
}

/** Numbers that identify or time a rollout, and so are not measures of it. */
const BOOKKEEPING = new Set([
  ...["id", "example_id", "problem_id", "sample_id", "rollout_id", "rollout_number", "group_id", "task", "info"],
  ...["step", "eval_step", "policy_version", "off_policy_steps", "advantage", "created_at"],
  ...["generation_ms", "scoring_ms", "total_ms", "total_time", "latency_ms", "num_input_tokens", "num_output_tokens"],
]);

/** Adds the numeric columns that nothing else has taken: before `metrics`, each metric was a column of its own. */
export function withNumericColumns(metrics: RawObject, columns: Fields): RawObject {
  const isMetric = (value: unknown, name: string) =>
    number(value) !== undefined && !BOOKKEEPING.has(name) && !Object.hasOwn(metrics, name);
  const found = filterMembers(columns.rest() ?? {}, isMetric);
  for (const name of Object.keys(found)) columns.take(name, number);
  return withMembers(found, metrics);
}
