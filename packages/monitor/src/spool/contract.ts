import type { RunTallyJson } from "@episodekit/aggregates";
import type { Json } from "@episodekit/schema";
import type { Account, End, Run } from "@episodekit/sink";

/**
 * All that delivery knows of storage: one run's records in order, and one `SinkProgress` for each sink. A sink is
 * named by its id. Any method may reject for a passing fault, and is then called again.
 */
export interface Spool {
  readonly run: Run;
  /**
   * Stores records in order, and resolves once they would survive a kill or a power cut. Calls may overlap. An episode is not
   * queued again for a sink that has accepted its id. Gives each record's position, if it was queued.
   */
  append(records: readonly NewRecord[]): Promise<(Position | undefined)[]>;
  /** Up to `limit` of the sink's records past a position, oldest first. It gives none only if there are none. */
  read(sink: string, after: Position, limit: number): Promise<SpoolRecord[]>;
  /** Resolves once the sink has a record past a position, or `signal` has aborted. */
  wait(sink: string, after: Position, signal: AbortSignal): Promise<void>;
  /** The lines of these episodes, in memory of their own. A damaged one is counted as dropped, and left out. */
  lines(sink: string, records: readonly EpisodeRecord[]): Promise<Lines>;
  /** The sink's last commit. Before the first, it is `NO_PROGRESS`. */
  progress(sink: string): Promise<Committed>;
  /**
   * Replaces the sink's progress and keeps the refused episodes, all or nothing. Gives the new revision, or
   * undefined if `revision` is no longer the last, because another worker has taken over. Episodes' lines up
   * to the cursor may be discarded.
   */
  commit(sink: string, change: Committed, refused?: readonly RejectedEpisode[]): Promise<number | undefined>;
  account(sink: string): Promise<Account>;
}

/** Grows with each record, not always by one. 0 comes before them all. */
export type Position = number;

export interface EpisodeHeader {
  readonly type: "episode";
  readonly id: string;
  readonly kind: "train" | "eval";
  readonly step?: number;
  /** Identifies the user's redaction hook that made its line. */
  readonly hook?: number;
}

/** Two 32-bit hashes, of an episode without its annotations (never 0) and of those, and how many values those hold. */
export type ContentDigest = readonly [core: number, annotations: number, annotationValues: number];

export interface NewEpisode extends EpisodeHeader {
  /** Tells it from another episode with its id. Releases 1.0 and 1.1 stored none. */
  readonly digest?: ContentDigest;
  /** The episode as JSON in UTF-8, with its `\n`. */
  readonly line: Uint8Array;
  /** What it adds to the run's summary. */
  readonly tally: RunTallyJson;
}

export interface NewMetrics {
  readonly type: "metrics";
  /** The `rowId` from before its names were redacted, if any was. */
  readonly id?: string;
  readonly step?: number;
  readonly time: number;
  readonly producer?: string;
  readonly values: Readonly<Record<string, number>>;
}

/** How the run is meant to end. Any record after it cancels it, unless a sink's `finish` may have succeeded. */
export interface NewEnd extends Pick<End, "status" | "error" | "summary"> {
  readonly type: "end";
}

export type NewRecord = NewEpisode | NewMetrics | NewEnd;

export interface EpisodeRecord extends EpisodeHeader {
  readonly position: Position;
  /** The length of its line. */
  readonly bytes: number;
}

export type SpoolRecord = EpisodeRecord | ((NewMetrics | NewEnd) & { readonly position: Position });

export interface Lines {
  /** Those that could be read, in order. */
  readonly records: readonly EpisodeRecord[];
  readonly jsonl: Uint8Array;
}

/** An episode that a sink refused. */
export interface RejectedEpisode {
  readonly record: EpisodeRecord;
  readonly reason: string;
}

/** A batch whose id and members are fixed: the sink's records after the batch before it, up to `through`. */
export interface OpenBatch {
  readonly id: string;
  readonly through: Position;
  /** Set before each attempt, and cleared only by a failure that is known to have stored nothing. */
  readonly maybeDelivered: boolean;
}

/** Everything about one sink that must change at once. It is JSON. */
export interface SinkProgress {
  /** Every record up to here is settled, except the rows that `metrics` covers. */
  readonly cursor: Position;
  /** The batch in flight, or the batches that it has been split into. */
  readonly open: readonly OpenBatch[];
  readonly settled: Pick<Account, "delivered" | "set_aside" | "skipped">;
  /** Present while episodes have overtaken metrics: the rows past this `cursor` are pending, up to the one above. */
  readonly metrics?: { readonly cursor: Position; readonly open?: OpenBatch };
  /** How many rows of metrics the sink has refused. */
  readonly refusedMetrics?: number;
  /** When the sink last acknowledged a call, in epoch seconds. */
  readonly lastSuccess?: number;
  /** The sink's own. */
  readonly state?: Json;
  /** `finish` succeeded, and the sink has stored nothing since. */
  readonly finished?: boolean;
  readonly url?: string;
  /** The sink's name and its last failure, for people. */
  readonly name?: string;
  readonly problem?: string;
}

export interface Committed {
  readonly revision: number;
  readonly progress: SinkProgress;
}

export const NO_PROGRESS: Committed = {
  revision: 0,
  progress: { cursor: 0, open: [], settled: { delivered: 0, set_aside: 0, skipped: 0 } },
};
