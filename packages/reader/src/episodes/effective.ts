import { type Episode, patch, type Trace } from "@episodekit/schema";

/**
 * Folds an episode's copy from `effective` into the whole episode. The copy holds only the traces that were used,
 * as they stood later, with their advantages.
 */
export function withEffective(episode: Episode, copy: Episode): Episode {
  const used = new Map(copy.traces.map((trace) => [trace.id, trace]));
  const traces = episode.traces.map((trace) => {
    const later = used.get(trace.id);
    used.delete(trace.id);
    return later ? merged(trace, later) : trace;
  });
  return patch(episode, { traces: [...traces, ...[...used.values()].map((trace) => merged(trace, trace))] });
}

function merged(trace: Trace, later: Trace): Trace {
  const info = patch(patch(trace.info, later.info), { effective: true });
  const nodes = trace.nodes.map((node, index) => {
    const scored = later.nodes[index];
    return scored && scored !== node ? patch(node, scored) : node;
  });
  return patch(trace, { nodes, info });
}
