import type { Episode } from "@episodekit/schema";
import { projectEpisode, type SampleOptions, type SerializedSample } from "./project-episode.ts";
import type { Sample } from "./sample.ts";
import { SampleWriter } from "./sample-writer.ts";
import { type Episodes, type Rows, type StreamOptions, streamRows } from "./stream.ts";

/** A `SampleBuilder`'s counters as they are stored: the attempts so far, by the task's `idx` or `"null"`. */
export type SampleBuilderJson = {
  readonly version: 1;
  readonly rollouts: { readonly [idx: string]: number };
};

/** Projects episodes one at a time. Its counters can be saved, so that a resumed upload goes on numbering rollouts. */
export class SampleBuilder {
  readonly #options: SampleOptions;
  #rollouts = new Map<string, number>();

  constructor(options: SampleOptions = {}) {
    this.#options = options;
  }

  /** Goes on from what `toJSON` gave. */
  static from(json: unknown, options?: SampleOptions): SampleBuilder {
    const { version, rollouts = {} } = (json ?? {}) as Partial<SampleBuilderJson>;
    if (version !== 1) throw new TypeError(`Cannot read rollout counters of version ${version}: this release reads 1.`);
    const builder = new SampleBuilder(options);
    builder.#rollouts = new Map(Object.entries(rollouts));
    return builder;
  }

  /**
   * An episode's row, or a row for each of its traces if that one would not fit in a request. Throws, and counts
   * nothing, if the episode cannot be written.
   */
  add(episode: Episode): SerializedSample[] {
    return projectEpisode(episode, this.#rollouts, new SampleWriter(), this.#options);
  }

  toJSON(): SampleBuilderJson {
    return { version: 1, rollouts: Object.fromEntries(this.#rollouts) };
  }
}

/** The Platform's samples: a row for each episode, with the whole episode in `info.native_wrapper`. */
export function buildSamples<From extends Episodes>(
  episodes: From,
  options: SampleOptions & StreamOptions = {},
): Rows<From, Sample> {
  const builder = new SampleBuilder(options);
  return streamRows(episodes, (episode) => builder.add(episode).map((row) => row.sample), options);
}
