import { countAt, type Selection, selectOne, sumAt } from "../tables/selection.ts";
import type { EpisodeDigest, TraceDigest } from "./digest.ts";
import type { ErrorDigest } from "./errors.ts";
import { failureOf } from "./failure.ts";

/** The traces that an episode is judged by: its trainable ones, or all of them if none is trainable. */
export function judgedTraces({ traces }: EpisodeDigest): readonly TraceDigest[] {
  const trainable = traces.filter((trace) => trace.trainable);
  return trainable.length > 0 ? trainable : traces;
}

/** An episode with the traces of these agents only, or as it is if none are named. */
export function withAgents(episode: EpisodeDigest, agents: readonly string[] | undefined): EpisodeDigest {
  return agents ? { ...episode, traces: episode.traces.filter((trace) => agents.includes(trace.agent)) } : episode;
}

/** What an episode's traces come to together. */
export interface EpisodeTotals {
  readonly reward: number | null;
  /** Whether any trace was cut short. */
  readonly truncated: boolean;
  readonly turns: number;
  readonly totalTokens: number;
  readonly cost: number | null;
  /** From the first trace's start to the last one's end. Null if the record has no times. */
  readonly seconds: number | null;
  /** Why it failed: the error that ended a trace, else its own last one, else a call's. Null if it is ok. */
  readonly failure: ErrorDigest | null;
  /** Why it has no reward, if every trace that it is judged by was dropped. Else null. */
  readonly dropped: string | null;
}

export function episodeTotals(episode: EpisodeDigest): EpisodeTotals {
  return totalsAt(selectOne(episode), 0);
}

/** `episodeTotals` for a row of a selection. */
export function totalsAt(selection: Selection, row: number): EpisodeTotals {
  const columns = selection.tables.columns.traces;
  const traces = selection.tracesOf(row);
  return {
    reward: selection.reward(row),
    truncated: countAt(columns.truncated, traces) > 0,
    turns: sumAt(columns.turns, traces),
    totalTokens: sumAt(columns.totalTokens, traces),
    cost: selection.usage(traces)?.cost ?? null,
    seconds: selection.seconds(traces),
    failure: failureOf(selection.outcome(row)),
    dropped: selection.dropped(row),
  };
}
