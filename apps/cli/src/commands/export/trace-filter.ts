import { type Episode, patch } from "@episodekit/schema";
import { type FilterFlags, openFilter } from "../../filters.ts";

/**
 * Splits off the filters that can judge a trace. Training data needs them applied to each one: an episode with a
 * good mean reward may still hold a solver that was wrong.
 */
export function splitFilters<Flags extends FilterFlags>(flags: Flags) {
  const { minReward, maxReward, truncated, agents, ...ofEpisodes } = flags;
  return { ofEpisodes, ofTraces: { minReward, maxReward, truncated, agents, rules: flags.rules } };
}

/** What takes out of an episode the traces that the filters refuse. */
export async function openTraceFilter(flags: FilterFlags): Promise<(episode: Episode) => Episode> {
  const wanted = await openFilter(splitFilters(flags).ofTraces);
  if (!wanted) return (episode) => episode;
  return (episode) => {
    const traces = episode.traces.filter((trace) => wanted(patch(episode, { traces: [trace] })));
    return patch(episode, { traces });
  };
}
