import { isRawObject, membersOf } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

/** The sandbox was the trace's, before it became the agent's. */
export const traceRuntime = onEachTrace({
  id: "trace-runtime",
  applies: ({ runtime, agent }) => runtime !== undefined && isRawObject(agent) && agent.runtime == null,
  upgrade: ({ runtime, ...trace }) => ({ ...trace, agent: { ...membersOf(trace.agent), runtime } }),
});
