import type { EpisodeDigest } from "../digest/digest.ts";
import type { ErrorDigest } from "../digest/errors.ts";
import { fatalErrors } from "../digest/failure.ts";
import { allErrors } from "../digest/totals.ts";
import type { Fields } from "./distribution.ts";
import { addCounts, entry } from "./maps.ts";

/** Messages can differ without end. Past this many causes of a type, a new one is counted under the type alone. */
const MAX_CAUSES = 100;

/** The errors that share a cause. */
export interface ErrorGroup {
  /** The type, the status and the message with `#` for its numbers and ids. The `error` filter accepts it. */
  readonly cause: string;
  readonly type: string;
  readonly status_code: number | null;
  /** The start of the first such message, and the episode that has it. */
  readonly message: string;
  readonly episode_id: string;
  /** How many episodes met it, and how many of those it failed. In the others, the agent that met it ended ok. */
  readonly episodes: number;
  readonly failed: number;
  /** How many times it was recorded on an episode, on a trace and on a call. */
  readonly on_episodes: number;
  readonly on_traces: number;
  readonly on_calls: number;
}

const emptyCounts = () => ({ episodes: 0, failed: 0, on_episodes: 0, on_traces: 0, on_calls: 0 });

interface Group {
  readonly first: ErrorDigest;
  readonly episodeId: string;
  readonly counts: ReturnType<typeof emptyCounts>;
}

export class ErrorGroups {
  readonly groups = new Map<string, Group>();
  readonly #causesByType = new Map<string, number>();

  add(episode: EpisodeDigest): void {
    const errors = allErrors(episode);
    if (errors.length === 0) return;
    const groupsOf = (some: readonly ErrorDigest[]) => new Set(some.map((error) => this.#group(error, episode.id)));
    for (const error of errors) this.#group(error, episode.id).counts[`on_${error.level}s`]++;
    for (const { counts } of groupsOf(errors)) counts.episodes++;
    for (const { counts } of groupsOf(fatalErrors(episode))) counts.failed++;
  }

  merge(other: Fields<ErrorGroups>): void {
    for (const { first, episodeId, counts } of other.groups.values()) {
      addCounts(this.#group(first, episodeId).counts, counts);
    }
  }

  #group(error: ErrorDigest, episodeId: string): Group {
    const known = this.groups.get(error.cause);
    if (known) return known;
    const causes = (this.#causesByType.get(error.type) ?? 0) + 1;
    this.#causesByType.set(error.type, causes);
    const first =
      causes <= MAX_CAUSES ? error : { ...error, cause: error.type, statusCode: null, message: "(other messages)" };
    return entry(this.groups, first.cause, () => ({ first, episodeId, counts: emptyCounts() }));
  }

  /** Those that failed the most episodes come first. */
  report(): ErrorGroup[] {
    return [...this.groups.values()]
      .map(({ first: { cause, type, statusCode, message }, episodeId, counts }) => ({
        cause,
        type,
        status_code: statusCode,
        message,
        episode_id: episodeId,
        ...counts,
      }))
      .sort((a, b) => b.failed - a.failed || b.episodes - a.episodes);
  }
}
