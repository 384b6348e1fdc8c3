import { isRawObject, membersOf, merge, withoutNulls } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

/** verifiers 0.2.0 had no agent. In 0.2.1 its settings stood directly in it, with the runtime's inside the harness. */
export const flatAgent = onEachTrace({
  id: "flat-agent",
  applies: ({ agent }) => agent == null || (isRawObject(agent) && agent.config == null),
  upgrade(trace, context) {
    const { model, sampling, harness, ...agent } = membersOf(trace.agent);
    const { runtime, ...harnessOnly } = membersOf(harness);
    const config = withoutNulls({
      harness: isRawObject(harness) ? harnessOnly : harness,
      runtime,
      model: model ?? context.model,
      sampling,
    });
    return merge(trace, { agent: merge(agent, { config }) });
  },
});
