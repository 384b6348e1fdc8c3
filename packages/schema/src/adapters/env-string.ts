import { isRawObject } from "../exact/raw.ts";
import type { Adapter } from "./adapter.ts";

const hasConfig = (trace: unknown) => isRawObject(trace) && isRawObject(trace.agent) && trace.agent.config != null;

/** The first envelopes held the environment's id as a bare string. */
export const envString: Adapter = {
  id: "env-string",
  applies: (episode) => typeof episode.env === "string",
  generation: ({ traces }) => (Array.isArray(traces) && traces.some(hasConfig) ? "episode-0.2.2" : "episode-first"),
  upgrade: (episode, context) => ({ ...episode, env: { id: episode.env || context.env } }),
};
