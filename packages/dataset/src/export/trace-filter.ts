import { episodeFilter, type RulesOptions } from "@episodekit/aggregates";
import { type Episode, patch } from "@episodekit/schema";
import { type Filter, filterOf } from "../filter.ts";

/**
 * Splits off the filters that can judge a trace. Training data needs them applied to each one: an episode with a
 * good mean reward may still hold a solver that was wrong.
 */
export function splitFilters({ minReward, maxReward, truncated, dropped, agents, where, ...rest }: Filter) {
  const countsTraces = (condition: string) => /^\s*(num_)?traces\b/.test(condition);
  return {
    ofEpisodes: { ...rest, where: where?.filter(countsTraces) },
    ofTraces: { minReward, maxReward, truncated, dropped, agents, where: where?.filter((one) => !countsTraces(one)) },
  };
}

/** What takes out of an episode the traces that the filters refuse. */
export function traceFilter(options: Filter & RulesOptions): (episode: Episode) => Episode {
  const filter = filterOf(splitFilters(options).ofTraces);
  if (!filter) return (episode) => episode;
  const wanted = episodeFilter(filter, options);
  return (episode) => {
    const traces = episode.traces.filter((trace) => wanted(patch(episode, { traces: [trace] })));
    return patch(episode, { traces });
  };
}
