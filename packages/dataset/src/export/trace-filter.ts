import { episodeFilter, type RulesOptions } from "@episodekit/aggregates";
import { type Episode, patch } from "@episodekit/schema";
import { type Filter, filterOf } from "../filter.ts";

/**
 * Splits off the filters that can judge a trace. Training data needs them applied to each one: an episode with a
 * good mean reward may still hold a solver that was wrong.
 */
export function splitFilters({ minReward, maxReward, truncated, dropped, agents, ...ofEpisodes }: Filter) {
  return { ofEpisodes, ofTraces: { minReward, maxReward, truncated, dropped, agents } };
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
