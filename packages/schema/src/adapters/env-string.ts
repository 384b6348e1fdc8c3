import type { Adapter } from "./adapter.ts";

/** The first envelopes held the environment's id as a bare string. */
export const envString: Adapter = {
  id: "env-string",
  applies: (episode) => typeof episode.env === "string",
  upgrade: (episode) => ({ ...episode, env: { id: episode.env } }),
};
