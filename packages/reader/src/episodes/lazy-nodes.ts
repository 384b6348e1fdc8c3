import { type Episode, patch, type Trace, type TraceNode } from "@episodekit/schema";
import { PER_TOKEN } from "./annotations.ts";

const ANNOTATED = new Set<string | symbol>(PER_TOKEN);

/**
 * An episode whose nodes take their per-token values from `annotate` when one is first read. Spreading an annotation
 * over the nodes decodes every token list, which most figures never need.
 */
export function withLazyNodes(episode: Episode, annotate: () => Episode): Episode {
  let annotated: Episode | undefined;
  const lazyTrace = (trace: Trace, traceIndex: number) => {
    const nodes = trace.nodes.map((node, index) =>
      overlay(node, () => {
        annotated ??= annotate();
        return annotated.traces[traceIndex]?.nodes[index] ?? node;
      }),
    );
    return patch(trace, { nodes });
  };
  return patch(episode, { traces: episode.traces.map(lazyTrace) });
}

function overlay(node: TraceNode, annotated: () => TraceNode): TraceNode {
  const holderOf = (key: string | symbol) => (ANNOTATED.has(key) ? annotated() : node);
  return new Proxy({} as TraceNode, {
    get: (_, key) => Reflect.get(holderOf(key), key),
    has: (_, key) => key in holderOf(key),
    ownKeys: () => Object.keys(annotated()),
    getOwnPropertyDescriptor: (_, key) =>
      Object.hasOwn(holderOf(key), key)
        ? { value: Reflect.get(holderOf(key), key), enumerable: true, configurable: true }
        : undefined,
  });
}
