import { type Episode, patch } from "@episodekit/schema";
import type { RunContext } from "../context.ts";
import type { Group } from "./group.ts";

/** Says where an episode belongs. `liveVersion` is the policy version now, at its end. */
export function stamp(episode: Episode, group: Group, { id, name }: RunContext["run"], liveVersion: number): Episode {
  const env = patch(episode.env, { name: group.env.name });
  const { step, version } = group;
  if (step === undefined) return patch(episode, { env, run: { type: "eval", id, name } });

  const work = {
    type: group.kind,
    step,
    ...(version !== undefined && { policy: { start: version, end: liveVersion } }),
  };
  return patch(episode, { env, group: { id: group.id }, run: { type: "train", id, name, work } });
}
