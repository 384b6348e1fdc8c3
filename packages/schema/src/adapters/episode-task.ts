import { isRawObject, merge } from "../exact/raw.ts";
import type { Adapter } from "./adapter.ts";
import { claimsToBeEpisode } from "./non-record.ts";

/** Up to verifiers 0.3.0 only traces had a task. A judge's may be its own, so a trainable trace's comes first. */
export const episodeTask: Adapter = {
  id: "episode-task",
  applies: (episode) => episode.task == null && Array.isArray(episode.traces) && claimsToBeEpisode(episode),
  generation: () => "episode-0.3.0",
  upgrade(episode) {
    const traces = (episode.traces as unknown[]).filter(isRawObject);
    const lead = traces.find(({ agent }) => !isRawObject(agent) || agent.trainable !== false) ?? traces[0];
    return merge(episode, { task: lead?.task ?? { type: "Task", data: {} } });
  },
};
