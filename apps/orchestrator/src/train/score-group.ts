import type { Rules } from "@episodekit/aggregates";
import type { Episode, Trace } from "@episodekit/schema";
import type { Group } from "../dispatch/group.ts";
import { type EpisodeFigures, episodeFigures, type TraceFigures } from "../metrics/figures.ts";
import type { AdvantageFunction } from "./advantages.ts";
import type { ClosedGroup } from "./held-episodes.ts";
import { isTrainable } from "./samples.ts";

/** A trainable trace with its advantage. A trace never points at its episode, so this holds the pair. */
export interface ScoredTrace {
  readonly group: Group;
  readonly episode: Episode;
  readonly trace: Trace;
  readonly advantage: number;
  readonly figures: TraceFigures;
}

export interface ScoredGroup extends ClosedGroup {
  /** Empty if the group was cancelled: part of a group gives no fair baseline. */
  readonly scored: readonly ScoredTrace[];
  /** Whether it passed the gate, and its traces take room in a batch. */
  readonly admitted: boolean;
  readonly figures: readonly EpisodeFigures[];
}

export interface Scoring {
  readonly advantages: AdvantageFunction;
  /** Rejects a group whose advantages all lie in this range. */
  readonly reject?: readonly [min: number, max: number];
  readonly rules: Rules;
}

export function scoreGroup(closed: ClosedGroup, { advantages, reject, rules }: Scoring): ScoredGroup {
  const { group, episodes } = closed;
  const cancelled = closed.cancelled > 0;
  const trainable = cancelled ? [] : episodes.flatMap((episode) => episode.traces.filter(isTrainable));
  const values = trainable.length > 0 ? advantages(trainable) : [];
  if (values?.length !== trainable.length || !values.every(Number.isFinite)) {
    throw new Error(`The advantage function must give ${trainable.length} finite numbers, and gave [${values}].`);
  }
  const admitted = !cancelled && !(reject && values.every((value) => value >= reject[0] && value <= reject[1]));

  const scored: ScoredTrace[] = [];
  const figures = episodes.map((episode) => {
    const plain = episodeFigures(episode, group.env.name, group.id, rules);
    const traces = episode.traces.map((trace, index) => {
      const advantage = values[trainable.indexOf(trace)];
      const figures = { ...(plain.traces[index] as TraceFigures), training: { hasSignal: !!advantage, admitted } };
      if (advantage !== undefined) scored.push({ group, episode, trace, advantage, figures });
      return figures;
    });
    return { ...plain, cancelled, traces };
  });
  return { ...closed, scored, admitted, figures };
}
