import {
  branches,
  duration,
  isTruncated,
  lastError,
  numTurns,
  type Rules,
  reward,
  tokenCounts,
} from "@episodekit/aggregates";
import type { Episode, Trace } from "@episodekit/schema";

export const COUNTS = [
  "num_total_tokens",
  "num_input_tokens",
  "num_output_tokens",
  "num_turns",
  "num_branches",
] as const;

/** All that the metrics need of a trace. A run keeps these, and lets go of the episodes. */
export interface TraceFigures {
  readonly agent: string;
  readonly ok: boolean;
  readonly trainable: boolean;
  /** Undefined if the trace was dropped. */
  readonly reward: number | undefined;
  readonly counts: Readonly<Record<(typeof COUNTS)[number], number>>;
  /** Timings, metrics and weighted rewards, each under the name that it is reported by. */
  readonly values: readonly (readonly [name: string, value: number])[];
  readonly truncated: boolean;
  readonly completed: boolean;
  readonly stopCondition: string | undefined;
  readonly errorType: string | undefined;
  /** In training: whether it got an advantage other than 0, and whether its group passed the gate. */
  readonly training?: { readonly hasSignal: boolean; readonly admitted: boolean };
}

export const isDropped = (trace: TraceFigures) => trace.reward === undefined;

export interface EpisodeFigures {
  readonly env: string;
  readonly group: string;
  readonly ok: boolean;
  /** It arrived, and then the rest of its group was cancelled. */
  readonly cancelled: boolean;
  readonly traces: readonly TraceFigures[];
}

export function episodeFigures(episode: Episode, env: string, group: string, rules: Rules): EpisodeFigures {
  const traces = episode.traces.map((trace) => traceFigures(trace, rules));
  return { env, group, ok: episode.ok && traces.every((trace) => trace.ok), cancelled: false, traces };
}

function traceFigures(trace: Trace, rules: Rules): TraceFigures {
  const { input, output, total } = tokenCounts(trace, { rules });
  const dropped = trace.dropped != null;
  const rewards = Object.entries(trace.rewards).map(
    ([name, term]) => [name, term && term.score * term.weight] as const,
  );
  const named = (prefix: string, entries: (readonly [string, number | null])[]) =>
    entries.map(([name, value]) => [`${prefix}/${name}`, value ?? 0] as const);
  return {
    agent: trace.agent.name,
    ok: trace.ok,
    trainable: trace.agent.trainable,
    reward: dropped ? undefined : reward(trace),
    counts: {
      num_total_tokens: total,
      num_input_tokens: input,
      num_output_tokens: output,
      num_turns: numTurns(trace),
      num_branches: branches(trace).length,
    },
    values: [
      ...named("timing", Object.entries(timings(trace))),
      ...(dropped ? [] : [...named("metrics", Object.entries(trace.metrics)), ...named("rewards", rewards)]),
    ],
    truncated: isTruncated(trace, { rules }),
    completed: trace.is_completed,
    stopCondition: trace.stop_condition ?? undefined,
    errorType: trace.ok ? undefined : lastError(trace)?.type,
  };
}

function timings({ timing }: Trace): Record<string, number> {
  const setup = duration(timing.setup);
  const agent = duration(timing.agent);
  const finalize = duration(timing.finalize);
  const scoring = duration(timing.scoring);
  return {
    setup,
    agent,
    finalize,
    scoring,
    "agent/model": timing.agent.model.duration,
    "agent/harness": timing.agent.harness.duration,
    total: setup + agent + finalize + scoring,
  };
}

/** Copies that hold only some traces. An episode left with none is left out. */
export function keepTraces(
  episodes: readonly EpisodeFigures[],
  keep: (trace: TraceFigures) => boolean,
): EpisodeFigures[] {
  return episodes
    .map((episode) => ({ ...episode, traces: episode.traces.filter(keep) }))
    .filter((episode) => episode.traces.length > 0);
}
