import { passAtK, passHatK } from "@episodekit/aggregates";
import { mean } from "../collections.ts";
import { cohortMetrics, groupRewards, splitByAgent } from "./cohort.ts";
import { type EpisodeFigures, isDropped, keepTraces } from "./figures.ts";
import { headlinesFirst, type Metrics, prefixed } from "./statistics.ts";

/** The headline figures of one agent in one evaluated environment. */
export interface AgentScores {
  readonly env: string;
  readonly agent: string;
  /** False for a fixed agent, such as a judge. */
  readonly trainable: boolean;
  readonly groupSize: number;
  /** avg@k over every trace that was not dropped, or NaN if all were. A failed one counts with its reward, usually 0. */
  readonly average: number;
  /** How many traces were dropped, of how many. Absent if none was. */
  readonly dropped?: { readonly traces: number; readonly of: number };
  /** avg@k over the ok traces. Absent if there is none, or the agent is not trainable. */
  readonly effectiveAverage?: number;
  /** For k = 1, 2, 4 and so on. Empty unless every reward of an ok trace is 0 or 1. */
  readonly pass: readonly PassRates[];
}

export interface PassRates {
  readonly k: number;
  /** pass@k: the chance that any of k attempts succeeds. */
  readonly any: number;
  /** pass^k: the chance that all of them do. */
  readonly all: number;
  /** How many groups have k ok traces. Failures shrink groups, and the figures rest on these alone. */
  readonly groups: number;
}

export interface EvalResult {
  readonly metrics: Metrics;
  readonly scores: readonly AgentScores[];
}

/** The result of one pass over an environment's tasks. */
export function evalResult(env: string, groupSize: number, all: readonly EpisodeFigures[]): EvalResult {
  const effective = keepTraces(all, (trace) => trace.ok && trace.trainable && !isDropped(trace));
  const effectiveByAgent = splitByAgent(effective);
  const scores = [...splitByAgent(all)].map(([agent, episodes]): AgentScores => {
    const groups = groupRewards(effectiveByAgent.get(agent) ?? []);
    const effectiveAverage = groups.length > 0 ? mean(groups.flat()) : undefined;
    const rewards = groupRewards(episodes).flat();
    const average = rewards.length > 0 ? mean(rewards) : Number.NaN;
    const traces = episodes.flatMap((episode) => episode.traces);
    const trainable = traces.some((trace) => trace.trainable);
    const dropped = rewards.length < traces.length && { traces: traces.length - rewards.length, of: traces.length };
    return {
      env,
      agent,
      trainable,
      groupSize,
      average,
      effectiveAverage,
      pass: passRates(groups),
      ...(dropped && { dropped }),
    };
  });
  const parts = [cohortMetrics("all", all), cohortMetrics("effective", effective), ...scores.map(scoreMetrics)];
  return { scores, metrics: headlinesFirst(prefixed(`eval/${env}`, ...parts)) };
}

function passRates(groups: readonly (readonly number[])[]): PassRates[] {
  if (!groups.flat().every((reward) => reward === 0 || reward === 1)) return [];
  const counts = groups.map((rewards) => ({ n: rewards.length, c: rewards.filter((reward) => reward === 1).length }));
  const rates: PassRates[] = [];
  for (let k = 1; ; k *= 2) {
    const large = counts.filter(({ n }) => n >= k);
    if (large.length === 0) return rates;
    const any = mean(large.map(({ n, c }) => passAtK(n, c, k)));
    rates.push({ k, any, all: mean(large.map(({ n, c }) => passHatK(n, c, k))), groups: large.length });
  }
}

function scoreMetrics({ agent, groupSize, average, effectiveAverage, pass }: AgentScores): Metrics {
  const effective = prefixed(
    `effective/${agent}`,
    effectiveAverage === undefined ? {} : { [`avg@${groupSize}`]: effectiveAverage },
    ...pass.map(({ k, any, all, groups }) => ({
      [`pass@${k}`]: any,
      [`pass^${k}`]: all,
      [`pass@${k}/groups`]: groups,
    })),
  );
  return Number.isNaN(average) ? effective : { [`all/${agent}/avg@${groupSize}`]: average, ...effective };
}
