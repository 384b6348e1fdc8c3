// The copies of an episode, as overlapping copies of a run have them.
import { lastReply, modelName, reward } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { mapList } from "@episodekit/utils";
import { hashOf } from "./hash.ts";

/** An id of this length is a UUID. A shorter one, such as `e1`, may well be another episode's too. */
const UNIQUE_ID_LENGTH = 32;

/**
 * A number that is equal for the copies of an episode, also after annotation or migration. It differs for an episode
 * that was scored again, and for another episode with the same short id. `rewards` are those of the traces.
 */
export function signatureOf({ id, env, run, task, traces }: Episode, rewards = mapList(traces, reward)): number {
  const total = rewards.reduce((sum, one) => sum + one, traces.length);
  if (id.length >= UNIQUE_ID_LENGTH || id === "") return total;
  const attempts = mapList(traces, (trace) => [modelName(trace), trace.timing.start, lastReply(trace)]);
  return hashOf([total, env.id, run?.id, task.data.idx, attempts]);
}

/** Equal for the copies of an episode. */
export const copyKey = (id: string, signature: number) => `${signature} ${id}`;

/** The episodes that have been met, by their written ids and their signatures. */
export class SeenEpisodes {
  /** The signature of the first episode with each id. Building a key for every episode would cost more. */
  readonly #first = new Map<string, number>();
  readonly #others = new Set<string>();

  /** How many episodes had the id of a different one. */
  get sharedIds(): number {
    return this.#others.size;
  }

  has(id: string, signature: number): boolean {
    const first = this.#first.get(id);
    return first !== undefined && (Object.is(first, signature) || this.#others.has(copyKey(id, signature)));
  }

  /** Returns false if a copy of the episode has been added before. */
  add(id: string, signature: number): boolean {
    if (!this.#first.has(id)) this.#first.set(id, signature);
    else if (this.has(id, signature)) return false;
    else this.#others.add(copyKey(id, signature));
    return true;
  }
}
