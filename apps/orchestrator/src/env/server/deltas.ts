import { patch } from "@episodekit/schema";
import { isRecord } from "@episodekit/utils";

type Fields = Readonly<Record<string, unknown>>;

const LISTS = ["nodes", "calls", "errors", "extra_usage", "request_rewrites", "response_rewrites"] as const;

type GrowingTrace = Fields & Record<(typeof LISTS)[number], Fields[]>;

const fields = (value: unknown): Fields => (isRecord(value) ? value : {});
const items = (value: unknown): Fields[] => (Array.isArray(value) ? value : []);

/**
 * Builds an episode from the deltas that verifiers streams since 0.4.0. It ignores the keys that it does not know,
 * and two that it does: `pending` is a preview, and `routing_repairs` changes a tensor that no record keeps.
 */
export class EpisodeAssembly {
  readonly #traces = new Map<unknown, GrowingTrace>();

  apply(delta: Fields): void {
    if (delta.discard) {
      this.#traces.delete(delta.trace);
      return;
    }
    const trace = this.#traces.get(delta.trace) ?? opened(delta);
    for (const [index, links] of Object.entries(fields(delta.links))) {
      const node = trace.nodes[Number(index)];
      if (!node) throw new Error(`a delta links node ${index} of trace ${delta.trace}, which has not arrived`);
      trace.nodes[Number(index)] = patch(node, { semantic_parents: items(node.semantic_parents).concat(items(links)) });
    }
    for (const list of LISTS) for (const item of items(delta[list])) trace[list].push(item);
    this.#traces.set(delta.trace, patch<Fields>(trace, fields(delta.set)) as GrowingTrace);
  }

  /** The episode, from the final reply's `head` and its list of traces. Throws if a delta was lost. */
  finish(reply: Fields): Fields {
    const traces = items(reply.traces).map(({ id, nodes, calls }) => {
      const trace = this.#traces.get(id);
      if (trace && trace.nodes.length === nodes && trace.calls.length === calls) return trace;
      const arrived = trace ? `${trace.nodes.length} and ${trace.calls.length}` : "none";
      throw new Error(`trace ${id} has ${nodes} nodes and ${calls} calls, and ${arrived} arrived`);
    });
    return patch(fields(reply.head), { traces });
  }
}

function opened(delta: Fields): GrowingTrace {
  if (!isRecord(delta.open)) throw new Error(`a delta changes trace ${delta.trace}, which was never opened`);
  return patch(delta.open, Object.fromEntries(LISTS.map((list) => [list, []]))) as GrowingTrace;
}
