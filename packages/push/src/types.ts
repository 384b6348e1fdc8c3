import type { MonitorOptions, SinkReport } from "@episodekit/monitor";
import type { DecodeOptions, EpisodeItem, ProblemItem, SavedRun } from "@episodekit/reader";
import type { Run } from "@episodekit/sink";

/**
 * What `push`, `pushPending` and `watch` share. The monitor's own options are passed on to it.
 * @since 1.1.0
 */
export interface DeliveryOptions extends Omit<MonitorOptions, "dir" | "run" | "whenFull"> {
  /** Holds a folder for each run, with what has been sent. By default, `defaultStateFolder()`. */
  readonly state?: string;
  /** Overrides what the records and the run's config say. */
  readonly run?: Partial<Pick<Run, "name" | "model" | "environments">>;
  /** Keeps only the episodes for which it returns true. */
  readonly filter?: (item: EpisodeItem) => boolean;
  /** False leaves out a training run's metrics. */
  readonly metrics?: boolean;
  /** Leaves the remote runs open. */
  readonly keepOpen?: boolean;
  /** Takes each record that cannot be read. They are counted in `rejected` either way. */
  readonly onProblem?: (problem: ProblemItem) => unknown;
}

/** @since 1.1.0 */
export interface PushOptions extends DeliveryOptions, Pick<DecodeOptions, "parquet"> {
  /** Keeps reading one run as it grows, until `signal` aborts. */
  readonly follow?: boolean;
  /** Stops the reading, delivers for three more seconds, and leaves the run open. Nothing is lost. */
  readonly signal?: AbortSignal;
  /** Called with the runs that were found, before anything is sent. To refuse them, throw. */
  readonly onRuns?: (runs: readonly SavedRun[]) => unknown;
  /** Called ten times a second while a run is being delivered. */
  readonly onProgress?: (progress: PushProgress) => void;
  /** Called as each run is done with, before the next one starts. */
  readonly onResult?: (result: PushResult) => unknown;
}

/** @since 1.1.0 */
export interface PushProgress {
  readonly episodes: number;
  /** The most episodes that any sink still waits for. */
  readonly pending: number;
  /** The share that is delivered, from 0 to 1, if the size of the input is known. */
  readonly fraction?: number;
}

/**
 * What became of one run.
 * @since 1.1.0
 */
export interface PushResult {
  readonly name: string;
  /** The run's state folder. Null if there was nothing to push. */
  readonly state: string | null;
  readonly episodes: number;
  /** Records that could not be read or accepted. */
  readonly rejected: number;
  readonly sinks: readonly SinkReport[];
  /** Nothing was rejected, set aside or dropped, and nothing is unsent. */
  readonly complete: boolean;
  /** A sink still waits for something, which the same push again would send. */
  readonly unsent: boolean;
  /** Every sink had the whole run and its end before, so nothing was sent. */
  readonly alreadyDelivered: boolean;
  /** Why this run, one of several, could not be pushed. */
  readonly error?: string;
}
