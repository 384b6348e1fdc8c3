import type { Episode } from "@episodekit/schema";
import { digestEpisode, type EpisodeContext, type EpisodeDigest, withContext } from "../digest/digest.ts";
import type { ErrorDigest } from "../digest/errors.ts";
import { allErrors } from "../digest/failure.ts";
import { type TaskDigest, taskLabel } from "../digest/task.ts";
import { fieldOf, isDataField } from "../fields.ts";
import { roughly } from "../order.ts";
import type { Placement } from "../placement.ts";
import type { RulesOptions } from "../rules.ts";
import { countAt, type Selection, selectOne } from "../tables/selection.ts";
import { parseCondition } from "./condition.ts";
import { searcher, searchOf, withoutSearch } from "./search.ts";
import { textPattern } from "./text.ts";

/** The steps from `from` to `to`, both included. An end that is absent is open. */
export interface StepRange {
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

/** Which episodes to keep. An episode must meet every condition that is given, and any one item of a list of names. */
export interface EpisodeFilter {
  readonly failed?: boolean | undefined;
  /** Whether any trace was cut short. */
  readonly truncated?: boolean | undefined;
  /** Whether any trace was dropped. */
  readonly dropped?: boolean | undefined;
  /** Bounds on the episode's reward, both included. One without traces, or whose traces were dropped, meets neither. */
  readonly minReward?: number | undefined;
  readonly maxReward?: number | undefined;
  /** One of these agents took part. Reward, truncation, dropping, `cause` and `where` are then judged on their traces alone. */
  readonly agents?: readonly string[] | undefined;
  /** Environments, by id or by the trainer's name. The category of a classic row counts as one. */
  readonly envs?: readonly string[] | undefined;
  readonly steps?: readonly StepRange[] | undefined;
  readonly kind?: "train" | "eval" | undefined;
  /** Tasks, by index, name or key. Eight characters of a key are enough. */
  readonly tasks?: readonly string[] | undefined;
  /** Text in the type, status or message of an error on the episode, a trace or a call. Case is ignored. Of several, each must be met. */
  readonly error?: string | readonly string[] | undefined;
  /** The exact `cause` of such an error, as in an `ErrorGroup`. */
  readonly cause?: string | undefined;
  /** Text in the prompt, a message, reasoning, a tool call, a judge's answer or an error. Case and line breaks are ignored. Of several, each must be there. */
  readonly text?: string | readonly string[] | undefined;
  /** Conditions such as `task.difficulty=hard`, `turns>20` and `assistant~sorry`, all of which must hold. `=~` needs `loadPatterns`. */
  readonly where?: readonly string[] | undefined;
}

const MIN_KEY_PREFIX = 8;

/** The fields that a filter's conditions name. Throws a `RangeError` if one cannot be read. */
export function conditionFields({ where = [] }: EpisodeFilter): string[] {
  return where.map((condition) => parseCondition(condition).field);
}

/** Whether a filter chooses episodes by how well they did. A classic row's rewards are among its metrics. */
export function filtersByReward({ minReward, maxReward, where }: Omit<EpisodeFilter, "steps">): boolean {
  const bounded = (minReward ?? maxReward) !== undefined;
  return (
    bounded ||
    conditionFields({ where }).some((name) => /^(reward|(info\.)?advantage|(rewards|metrics)\..+)$/s.test(name))
  );
}

/** A filter as a predicate on episodes. */
export function episodeFilter(
  filter: EpisodeFilter,
  { rules }: RulesOptions = {},
): (episode: Episode, placement?: Placement, context?: EpisodeContext) => boolean {
  const [search, rest] = [searchOf(filter), withoutSearch(filter)];
  const matches = Object.values(rest).some((value) => value !== undefined) ? digestFilter(rest) : undefined;
  const find = search && searcher(search);
  const fields = conditionFields(rest).filter(isDataField);
  return (episode, { kind, step } = {}, context = undefined) =>
    (!matches || matches(withContext(digestEpisode(episode, { rules, kind, step, fields }), context))) &&
    (!find || find(episode) !== undefined);
}

/** A filter as a predicate on digests. They hold no messages, so it cannot search for `text`. */
export function digestFilter(filter: Omit<EpisodeFilter, "text">): (episode: EpisodeDigest) => boolean {
  const select = selectionFilter(filter);
  return (episode) => select(selectOne(episode)).rows.length > 0;
}

/** A filter as a function from some episodes to those of them that it keeps, with all their traces. */
export function selectionFilter(filter: Omit<EpisodeFilter, "text">): (selection: Selection) => Selection {
  const { failed, truncated, dropped, minReward, maxReward, agents, envs, steps, kind, tasks, cause } = filter;
  const errors = [filter.error ?? []].flat().map(textPattern);
  const conditions = (filter.where ?? [])
    .map(parseCondition)
    .map(({ field, isMetBy }) => ({ ...fieldOf(field), isMetBy }));
  return (whole) => {
    const { tables } = whole;
    const { episodes, traces } = tables.columns;
    const judged = whole.withAgents(agents);
    let { rows } = whole;
    const keep = (test: (row: number) => boolean) => {
      rows = rows.filter(test);
    };
    const keepErrors = (of: Selection, test: (met: ErrorDigest) => boolean) => {
      rows = of.withRows(rows).withErrors().rows;
      keep((row) => allErrors(of.outcome(row)).some(test));
    };

    if (failed !== undefined) keep((row) => (episodes.ok[row] === 0) === failed);
    if (kind !== undefined) keep((row) => tables.kind(row) === kind);
    if (envs) {
      const names = [episodes.env, episodes.envId, episodes.category];
      keep((row) => names.some((column) => envs.includes(tables.text(column, row) as string)));
    }
    if (steps) keep((row) => steps.some(({ from, to }) => within(episodes.step[row] as number, from, to)));
    if (tasks) keep((row) => isAnyTask(tables.task(row), tasks));
    for (const error of errors) keepErrors(whole, (met) => error.test(met.cause) || error.test(met.message));
    if (agents) keep((row) => judged.tracesOf(row).length > 0);
    if (cause !== undefined) keepErrors(judged, (met) => met.cause === cause);
    if (truncated !== undefined) keep((row) => countAt(traces.truncated, judged.tracesOf(row)) > 0 === truncated);
    if (dropped !== undefined) keep((row) => judged.tracesOf(row).some((at) => traces.dropped[at] !== 0) === dropped);
    for (const { values, isMetBy } of conditions) keep((row) => isMetBy(values(judged, row)));
    if ((minReward ?? maxReward) !== undefined) {
      keep((row) => within(judged.reward(row) ?? Number.NaN, minReward, maxReward));
    }
    return rows === whole.rows ? whole : whole.withRows(rows);
  };
}

function within(value: number, least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY): boolean {
  return roughly(value, least) >= 0 && roughly(value, most) <= 0;
}

function isAnyTask(task: TaskDigest | null, names: readonly string[]): boolean {
  return task !== null && names.some((name) => isTask(task, name));
}

function isTask(task: TaskDigest, name: string): boolean {
  if (name === task.index || name === task.key || name === taskLabel(task)) return true;
  return name.length >= MIN_KEY_PREFIX && task.key.startsWith(name);
}

/** Reads steps as a person writes them: `5`, `5..10`, `5..`, `..10`, or several with commas. Throws if it cannot. */
export function parseSteps(text: string): StepRange[] {
  return text.split(",").map((part) => {
    const [, from, dots, to] = /^\s*(\d+)?(\.\.)?(\d+)?\s*$/.exec(part) ?? [];
    const [first, last] = [from, dots ? to : from].map((end) => (end === undefined ? undefined : Number(end)));
    if ((first ?? last) === undefined || (first ?? 0) > (last ?? Number.POSITIVE_INFINITY)) {
      throw new RangeError(`"${part}" is not a step or a range of steps: write 5, 5..10, 5.. or ..10.`);
    }
    return { from: first, to: last };
  });
}
