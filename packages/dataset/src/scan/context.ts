import type { DecodeOptions } from "@episodekit/reader";
import type { Batch, Guesses } from "./batch.ts";
import type { Job } from "./job.ts";

export interface Guessed<Value> {
  readonly guesses: Guesses<Value>;
  /** The same as columns, if a worker has made them. */
  readonly bytes?: Uint8Array;
}

/** What the runs of one scan share. */
export interface ScanContext<Value> extends Pick<DecodeOptions, "parquet"> {
  readonly job: Job<Value>;
  readonly batchBytes: number;
  readonly occurrences: Map<string, number>;
  readonly signal: AbortSignal | undefined;
  onBytes(bytes: number): void;
  /**
   * Is told the size of each batch. If there are workers, it returns what starts a batch on a free thread, and how
   * many batches may be under way.
   */
  parallelism(bytes: number): Promise<{ start(batch: Batch): Promise<Guessed<Value>>; ahead: number } | undefined>;
}
