import type { Episode } from "@episodekit/schema";
import { digestEpisode, type EpisodeDigest } from "../digest/digest.ts";
import { type TaskDigest, taskLabel } from "../digest/task.ts";
import { allErrors, episodeReward, withAgents } from "../digest/totals.ts";
import { isDataField } from "../fields.ts";
import type { Placement } from "../placement.ts";
import type { RulesOptions } from "../rules.ts";
import { parseCondition } from "./condition.ts";
import { textPattern, textSearch } from "./text.ts";

/** The steps from `from` to `to`, both included. An end that is absent is open. */
export interface StepRange {
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

/** Which episodes to keep. An episode must meet every condition that is given, and any one item of a list. */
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
  /** Text in the type, status or message of an error on the episode, a trace or a call. Case is ignored. */
  readonly error?: string | undefined;
  /** The exact `cause` of such an error, as in an `ErrorGroup`. */
  readonly cause?: string | undefined;
  /** Text in the prompt, a message, reasoning, a tool call, a judge's answer or an error. Case and line breaks are ignored. */
  readonly text?: string | undefined;
  /** Conditions such as `task.difficulty=hard`, `rewards.judge>=0.5` and `turns>20`, all of which must hold. */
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
  { text, ...filter }: EpisodeFilter,
  { rules }: RulesOptions = {},
): (episode: Episode, placement?: Placement) => boolean {
  const matches = Object.values(filter).some((value) => value !== undefined) ? digestFilter(filter) : undefined;
  const hasText = text === undefined ? undefined : textSearch(text);
  const fields = conditionFields(filter).filter(isDataField);
  return (episode, { kind, step } = {}) =>
    (!matches || matches(digestEpisode(episode, { rules, kind, step, fields }))) && (!hasText || hasText(episode));
}

/** A filter as a predicate on digests. They hold no messages, so it cannot search for `text`. */
export function digestFilter(filter: Omit<EpisodeFilter, "text">): (episode: EpisodeDigest) => boolean {
  const { failed, truncated, dropped, minReward, maxReward, agents, envs, steps, kind, tasks, cause } = filter;
  const error = filter.error === undefined ? undefined : textPattern(filter.error);
  const conditions = filter.where?.map(parseCondition);
  return (episode) => {
    const { step, task } = episode;
    if (failed !== undefined && episode.ok === failed) return false;
    if (kind !== undefined && episode.kind !== kind) return false;
    if (envs && !envs.some((name) => name === episode.env || name === episode.envId || name === episode.category))
      return false;
    if (steps && (step === null || !steps.some(({ from, to }) => within(step, from, to)))) return false;
    if (tasks && (task === null || !tasks.some((name) => isTask(task, name)))) return false;
    if (error && !allErrors(episode).some(({ cause, message }) => error.test(cause) || error.test(message))) {
      return false;
    }

    const judged = withAgents(episode, agents);
    const { traces } = judged;
    if (agents && traces.length === 0) return false;
    if (cause !== undefined && !allErrors(judged).some((met) => met.cause === cause)) return false;
    if (truncated !== undefined && traces.some((trace) => trace.truncated) !== truncated) return false;
    if (dropped !== undefined && traces.some((trace) => trace.dropped != null) !== dropped) return false;
    if (conditions && !conditions.every(({ test }) => test(judged))) return false;
    if (minReward === undefined && maxReward === undefined) return true;
    const reward = episodeReward(judged);
    return reward !== null && within(reward, minReward, maxReward);
  };
}

function within(value: number, least = Number.NEGATIVE_INFINITY, most = Number.POSITIVE_INFINITY): boolean {
  return value >= least && value <= most;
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
