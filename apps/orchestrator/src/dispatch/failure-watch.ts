import type { Episode } from "@episodekit/schema";
import { groupBy } from "@episodekit/utils";
import { causes } from "./failures.ts";

/**
 * Notices a run in which everything fails. It judges by the first episodes sent, not the first to arrive,
 * because a failure usually comes back sooner than a success.
 */
export class FailureWatch {
  readonly #sample: number;
  readonly #causes: string[] = [];
  #sent = 0;
  #succeeded = false;

  constructor(sample: number) {
    this.#sample = sample;
  }

  /** Call it as an episode is sent. What it returns takes the episode, and gives an error if the run should stop. */
  sending(): (episode: Episode) => Error | undefined {
    const sampled = this.#sent++ < this.#sample;
    return (episode) => {
      this.#succeeded ||= episode.ok;
      if (this.#succeeded || !sampled) return undefined;
      this.#causes.push(describeFailure(episode));
      return this.#causes.length === this.#sample ? everythingFailed(this.#causes) : undefined;
    };
  }
}

export function describeFailure(episode: Episode): string {
  const [cause] = causes(episode);
  return cause ? `${cause.type}: ${cause.message}` : "no error was recorded";
}

export function everythingFailed(failures: readonly string[]): Error {
  const [commonest = []] = [...groupBy(failures, (cause) => cause).values()].sort((a, b) => b.length - a.length);
  return new Error(`All ${failures.length} episodes failed, ${commonest.length} of them with ${commonest[0]}`);
}
