import type { Episode, Json, RecordProblem } from "@episodekit/schema";
import type { RunDescription, Source } from "./source/contract.ts";

export type Kind = "train" | "eval";

/** A path, `-` for standard input, or a stream of bytes. */
export type Input = string | AsyncIterable<Uint8Array>;

/** A run folder, a file or a stream, as `findRuns` found it. */
export interface SavedRun {
  /** The real path of the folder or file, or `-` for a stream. */
  readonly path: string;
  /** The path as it was given. The `file` of each item starts with it. */
  readonly label: string;
  /** From the config, else from the records, else the name of the folder or file. */
  readonly name: string;
  /** `train` for a training run, even if it holds evaluations too. */
  readonly kind: Kind;
  readonly model?: string;
  /** Those that the config names, else those of the first records. */
  readonly environments: readonly string[];
  /** The config beside the records, as it was written. It can hold secrets. */
  readonly config?: Json;
  /** The launches of the job, oldest first, if its folder has a `configs/attempt_N` for each. */
  readonly attempts?: readonly Attempt[];
  /** The bytes on disk that a reading goes through. 0 for a stream. */
  readonly size: number;
  /** Other files in the run's folder that hold episodes. They are likely copies, so are read only if named. */
  readonly unread?: readonly string[];
  /** For another tool's log, the source that reads it, and what that says of its figures. */
  readonly source?: { readonly name: string } & Pick<RunDescription, "notes" | "reported">;
  /** For a page of the Platform's samples: how many all the pages hold, and the id of the evaluation or run. */
  readonly page?: { readonly total: number; readonly of?: string | undefined };
}

/** One launch of a prime-rl job. A resume is a launch, and so is a dry run, which writes no episode. */
export interface Attempt {
  /** From 1. */
  readonly number: number;
  /**
   * When its config was written, in epoch seconds. An episode is of the last attempt that began before it arrived.
   * This is the file's time, so it is wrong in a copy of the run that did not keep file times.
   */
  readonly startedAt?: number;
  /** The config that it was launched with. Like the updates, it can hold secrets. */
  readonly config?: Json;
  /** The changes that were made to that config in mid-run, in order. One that cannot be read is null. */
  readonly updates: readonly Json[];
}

export interface EpisodeItem {
  readonly type: "episode";
  readonly episode: Episode;
  readonly file: string;
  /** Where the record starts, from 1. In a Parquet file, its row. */
  readonly line: number;
  /** What the episode was for. A training run has both kinds. */
  readonly kind: Kind;
  /** In a training run, the step that its writer filed it under, else the one that it was dispatched for. */
  readonly step?: number;
  /** The shape in which it was written, such as `v0` or `episode-0.4.0`. */
  readonly generation: string;
  /** What `readAt` needs to read this episode again. It is opaque, and good for this version of the package. */
  readonly location: string;
  /** The record that it was read from, decompressed and without its line end. Absent if several records make it up. */
  readonly bytes?: Uint8Array;
  /** Under `keepJson`, `bytes` where `parseEpisode` reads them as this episode. `episode` is then as with `exact: false`. */
  readonly json?: Uint8Array;
  /** How many numbers were written as `NaN` or `Infinity`, and so became null. Absent if none. */
  readonly nonFinite?: number;
}

export interface ProblemItem extends RecordProblem {
  readonly type: "problem";
  readonly file: string;
  readonly line: number;
  /** The field at fault, such as `traces[0].nodes[2].parent`. Empty if it is the record or the file. */
  readonly path: string;
  readonly message: string;
  /** The record that was refused, decompressed and without its line end. Absent if it was over the limit. */
  readonly bytes?: Uint8Array;
}

export interface MetricsItem {
  readonly type: "metrics";
  readonly step?: number;
  /** Epoch seconds. */
  readonly time?: number;
  /** Which process logged it, such as prime-rl's `trainer`. Two may log the same name. */
  readonly producer?: string;
  /** The row's other members that are finite numbers. */
  readonly values: Readonly<Record<string, number>>;
  /** In a row that holds NaN or Infinity, the members that are one of those, or null. */
  readonly nonFinite?: readonly string[];
}

export type ReadItem = EpisodeItem | ProblemItem;

export interface DecodeOptions {
  /** False is faster, and right for a caller that computes figures and writes no episode out. */
  readonly exact?: boolean;
  /** Gives the rows of a Parquet file. Without it such a file is a problem. */
  readonly parquet?: (path: string) => AsyncIterable<unknown>;
  /** Read other tools' logs. The first that recognises a path gets it. `@episodekit/sources` has the built-in ones. */
  readonly sources?: readonly Source[] | undefined;
  /** A longer record is a problem. 384 MiB by default. */
  readonly maxRecordBytes?: number;
  /** For each compressed file. By default 1 GiB or 500 times its size, whichever is more. */
  readonly maxDecompressedBytes?: number;
}

export interface ReadOptions extends DecodeOptions {
  /**
   * Counts the records without an id. Pass one map for all the runs that go into one output, and a row that two of
   * them share gets two ids. `readEpisodes` does so by itself.
   */
  readonly occurrences?: Map<string, number>;
  /** Faster for a caller that passes episodes on as JSON: where it can, an item has `json` and is not read in full. */
  readonly keepJson?: boolean;
  /**
   * Gives each episode of prime-rl's `eval` as it first arrived: without the mark that the end of its epoch adds, and
   * not as a resume wrote it again. Following always does.
   */
  readonly asArrived?: boolean;
  /** Keeps reading as the run grows, until `signal` or `ended` aborts. It gives no episode that may still change. */
  readonly follow?: boolean;
  /** When following, abort this once the run's writer has gone. The reading then gives all that is left, and ends. */
  readonly ended?: AbortSignal;
  /** Ends the reading, without an error. */
  readonly signal?: AbortSignal;
  /** Called with each further count of bytes read. A whole run adds up to its `size`. */
  readonly onBytes?: (bytes: number) => void;
  /** When following, called once all that was ready at the start has been given, and again after each later look. */
  readonly onCaughtUp?: () => void;
}
