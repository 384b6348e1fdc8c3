import { isRawObject, merge, type RawObject } from "../exact/raw.ts";
import { onEachTrace } from "./adapter.ts";

/** The agent's span was called `generation`. Upstream's reader drops it, and then reports an agent time of 0. */
export const timingGeneration = onEachTrace({
  id: "timing-generation",
  applies: ({ timing }) => isRawObject(timing) && timing.generation != null && timing.agent == null,
  upgrade(trace) {
    const { generation, ...timing } = trace.timing as RawObject;
    return { ...trace, timing: merge(timing, { agent: generation }) };
  },
});
