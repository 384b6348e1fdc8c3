import { label } from "./adapters/values.ts";
import { patch } from "./exact/edit.ts";
import type { Episode } from "./model/episode.ts";
import type { Trace } from "./model/trace.ts";
import { toEpisode } from "./parse-episode.ts";

/** One trace, as a trainer holds it. A field that is absent here is looked for in the trace's `info`. */
export interface Rollout {
  readonly trace: Trace;
  /** The id of the episode that it was part of. It may be empty. */
  readonly episode_id?: string;
  readonly env_name?: string;
  readonly group_id?: string;
  readonly policy_version?: number;
}

/**
 * The episodes of some loose rollouts, in order and with distinct ids. A rollout whose episode is in `envelopes`
 * gives that whole episode, once. Any other becomes an episode of one trace, named by its `episode_id`, or by its
 * trace's id if that is empty or taken. Throws for a trace that is not valid.
 */
export function episodesFromRollouts(
  rollouts: Iterable<Rollout | Trace>,
  envelopes?: ReadonlyMap<string, Episode>,
): Episode[] {
  const episodes = new Map<string, Episode>();
  const loneTraces = new Set<string>();
  for (const item of rollouts) {
    const rollout = "trace" in item ? item : { trace: item };
    const episodeId = label(rollout.episode_id ?? rollout.trace.info?.episode_id);
    const envelope = episodeId === undefined ? undefined : envelopes?.get(episodeId);
    if (envelope) {
      episodes.set(envelope.id, envelope);
      continue;
    }
    const { episode, traceId } = alone(rollout);
    if (loneTraces.has(traceId)) continue;
    loneTraces.add(traceId);
    // Whatever delivers episodes takes a repeated id for a repeated episode, and would lose this trace.
    const id = [episodeId, traceId].find((name) => name !== undefined && !episodes.has(name)) ?? `${traceId}-lone`;
    episodes.set(id, toEpisode(patch(episode, { id })));
  }
  return [...episodes.values()];
}

function alone({ trace: given, env_name, group_id, policy_version }: Rollout): { episode: Episode; traceId: string } {
  const stamped =
    policy_version === undefined ? given : patch(given, { info: patch(given.info ?? {}, { policy_version }) });
  const wrapped = toEpisode(stamped);
  const [trace] = wrapped.traces;
  if (!trace) throw new TypeError("Invalid rollout: expected a trace");
  const envName = label(env_name ?? trace.info.env_name);
  const groupId = label(group_id ?? trace.info.group_id);
  const episode = patch(wrapped, {
    env: envName === undefined ? wrapped.env : { id: envName },
    group: groupId === undefined ? wrapped.group : { id: groupId },
    errors: trace.errors,
  });
  return { episode, traceId: trace.id };
}
