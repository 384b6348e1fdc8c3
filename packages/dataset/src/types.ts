import type { EpisodeDigest, EpisodeSignals, FieldName, RulesOptions } from "@episodekit/aggregates";
import type { ProblemItem, ReadOptions, SavedRun } from "@episodekit/reader";
import type { SourceEntry } from "@episodekit/sources";
import type { Filter } from "./filter.ts";

export interface DatasetOptions extends RulesOptions {
  /** Is given each record that could not be read, and awaited. Answers count them as `rejected` either way. */
  readonly onProblem?: ((problem: ProblemItem) => unknown) | undefined;
  /** Sources of your own, and built-in ones with options, as `--source` takes them. The built-in ones come after. */
  readonly sources?: readonly SourceEntry[] | undefined;
  /** The most threads to read with. By default one for each core that the process may use. Small inputs get one. */
  readonly threads?: number | undefined;
  /** False neither reads nor writes the index, a cache under `$XDG_CACHE_HOME/episodekit`. No answer depends on it. */
  readonly index?: boolean | undefined;
  /** Files of JSON Lines or CSV with an `episode_id`. Their other columns become the fields `labels.NAME`. */
  readonly labels?: string | readonly string[] | undefined;
  /** Stops the reading for any question, which then rejects. */
  readonly signal?: AbortSignal | undefined;
}

/** What a dataset has gone through so far, over all its questions. */
export interface Progress {
  readonly episodes: number;
  readonly rejected: number;
  /** How many of the episodes a filter left out. */
  readonly filtered: number;
  /** How many were left out as copies of an earlier episode, and how many because a resume abandoned them. */
  readonly duplicates: number;
  readonly superseded: number;
  /** How many labelled ids no episode had, when a question last went through all the episodes. */
  readonly unmatchedLabels: number;
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. */
  readonly nonFinite: number;
  /** One pass over every run adds up to the sum of their sizes. */
  readonly bytes: number;
}

/** Where an episode was found. */
export interface Origin {
  readonly run: SavedRun;
  readonly file: string;
  readonly line: number;
  /** The shape in which it was written, such as `v0` or `episode-0.4.0`. */
  readonly generation: string;
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. */
  readonly nonFinite: number;
  /** If the fold was asked for `signals`. */
  readonly signals?: EpisodeSignals | undefined;
}

/** Builds an answer from digests. It is given them one at a time, in the order of the runs and their files. */
export interface Fold<Result> {
  add(digest: EpisodeDigest, origin: Origin): unknown;
  /** Is told of each episode that a filter left out. It hears nothing of duplicates and superseded episodes. */
  skip?(origin: Origin): unknown;
  result(): Result;
}

export interface FoldOptions extends Filter {
  /** Some of the dataset's runs. By default all. */
  readonly runs?: readonly SavedRun[] | undefined;
  /** A dotted path in the task's data, whose value each digest then has as `task.field`. */
  readonly taskField?: string | undefined;
  /** The fields that the fold will break its digests down by, such as `task.difficulty`. */
  readonly fields?: readonly FieldName[] | undefined;
  /** Gives the fold what a `RunDiagnosis` needs. That reads every message, and has an index of its own. */
  readonly signals?: boolean | undefined;
}

/** Which tables to read. Of the filters, only `text` and the fields that `where` names make a difference to them. */
export interface SnapshotOptions extends FoldOptions {
  /** Derives at once every id that was not written. Otherwise such an id is "" in the tables until it is asked for. */
  readonly ids?: boolean | undefined;
}

/** A fold's result, and what it was not given. */
export interface Folded<Result> {
  readonly result: Result;
  readonly rejected: number;
  readonly filtered: number;
}

export interface EpisodesOptions
  extends Filter,
    Pick<FoldOptions, "runs">,
    Pick<ReadOptions, "exact" | "follow" | "ended" | "signal" | "occurrences"> {}
