import { isRawObject, membersOf } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

const holdsCall = (node: unknown) => isRawObject(node) && ("usage" in node || "finish_reason" in node);

/** verifiers 0.2.0 had no `calls`: a sampled node held its own usage and finish reason. */
export const nodeCalls = onEachTrace({
  id: "node-calls",
  applies: ({ calls, nodes }) => calls == null && Array.isArray(nodes) && nodes.some(holdsCall),
  upgrade(trace) {
    const nodes = trace.nodes as unknown[];
    const calls = nodes.map(membersOf).flatMap(({ sampled, usage, finish_reason }, node) => {
      return sampled === true || (usage ?? finish_reason) != null ? [{ node, usage, finish_reason }] : [];
    });
    const withoutCall = (node: unknown) =>
      isRawObject(node) ? { ...node, usage: undefined, finish_reason: undefined } : node;
    return { ...trace, nodes: nodes.map(withoutCall), calls };
  },
});
