import type { EpisodeItem, SavedRun } from "@episodekit/reader";
import type { Assembled, ParserOptions } from "@episodekit/reader/internal";
import type { Episode } from "@episodekit/schema";

/** What a job is told of an episode's run. */
export type RunFacts = Pick<SavedRun, "path" | "name" | "model">;

/** An episode and its place. Its `line` counts from the start of the range that is being read. */
export type JobItem = Pick<EpisodeItem, "episode" | "file" | "line" | "kind" | "step">;

export interface ScannedItem extends Assembled {
  /** Reads the episode again with the spelling of its numbers. Ids that were not written are right only with `ids`. */
  exact(): Episode;
}

/** Takes consecutive episodes of one run, and makes plain data of them, which `postMessage` can carry. */
export interface Collector<Result> {
  add(item: ScannedItem): void;
  finish(): Result;
}

/** What a scan makes of the episodes. A collector may run on any thread, and its result may be thrown away. */
export interface Job<Result> extends Pick<ParserOptions, "perToken" | "readsMessages"> {
  /** True for a job that writes episodes out. Others get lazy ones, and must not keep or change them. */
  readonly exact?: boolean;
  /** Whether ids that were not written are derived. Otherwise they may be "". `exact` implies it. */
  readonly ids?: boolean;
  /** True if it keeps state between collectors. Each episode is then given once, in order, on the calling thread. */
  readonly serial?: boolean;
  /** True if its results are small beside the input, so that a worker may take a whole file of any size. */
  readonly compact?: boolean;
  /** A collector that is `inTurn` runs on the calling thread after all earlier episodes, and its result is used. */
  start(run: RunFacts, inTurn: boolean): Collector<Result>;
  /** Is offered the results that were made ahead of their turn. If it returns false, they are made again in turn. */
  accept?(results: readonly Result[]): boolean;
}
