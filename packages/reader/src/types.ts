import type { Episode, Json } from "@episodekit/schema";

export type Kind = "train" | "eval";

/** A file, a run folder or a stream of records, as `findRuns` found it. */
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
  /** Those that the config and the first records name. */
  readonly environments: readonly string[];
  /** The config beside the records, as it was written. It can hold secrets. */
  readonly config?: Json;
  /** The bytes on disk that a reading goes through. 0 for a stream. */
  readonly size: number;
}

export interface EpisodeItem {
  readonly type: "episode";
  readonly episode: Episode;
  readonly file: string;
  /** Where the record starts, from 1. In a table, its row. */
  readonly line: number;
  /** What the episode was for. A training run has both kinds. */
  readonly kind: Kind;
  /** The training step, in a training run. */
  readonly step?: number;
}

export interface ProblemItem {
  readonly type: "problem";
  readonly file: string;
  readonly line: number;
  /** The field at fault, such as `traces[0].nodes[2].parent`. Empty if it is the record or the file. */
  readonly path: string;
  readonly message: string;
  /** The record that was refused, without its line end. */
  readonly bytes?: Uint8Array;
}

export type ReadItem = EpisodeItem | ProblemItem;

export interface ReadOptions {
  /** False is faster, and right for a caller that computes figures and writes no episode out. */
  readonly exact?: boolean;
  /** Keeps reading as the run grows, until `signal` aborts. */
  readonly follow?: boolean;
  /** Ends the reading, without an error. */
  readonly signal?: AbortSignal;
  /** Called with each further count of bytes read. A whole run adds up to its `size`. */
  readonly onBytes?: (bytes: number) => void;
}
