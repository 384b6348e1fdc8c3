import { isUnscorable } from "./adapters/non-finite-reward.ts";
import { patch } from "./exact/edit.ts";
import { stringifyExact } from "./exact/stringify.ts";
import type { Episode } from "./model/episode.ts";
import type { Trace } from "./model/trace.ts";

/**
 * An episode as one line of strict JSON, without its newline. What was read and not changed keeps its
 * spelling, so task hashes stay valid. A non-finite number becomes null, and a non-finite score an
 * unscored reward. Throws if the episode holds a circular value.
 */
export function stringifyEpisode(episode: Episode): string {
  const traces = episode.traces.map(withFiniteRewards);
  const changed = traces.some((trace, index) => trace !== episode.traces[index]);
  return stringifyExact(changed ? patch(episode, { traces }) : episode);
}

function withFiniteRewards(trace: Trace): Trace {
  const unscorable = Object.keys(trace.rewards).filter((name) => isUnscorable(trace.rewards[name]));
  if (unscorable.length === 0) return trace;
  return patch(trace, { rewards: patch(trace.rewards, Object.fromEntries(unscorable.map((name) => [name, null]))) });
}
