import type { EpisodeInput } from "@episodekit/schema";
import type { End, Run } from "@episodekit/sink";
import type { LogReceipt } from "./intake/log-call.ts";
import type { Report } from "./report.ts";
import type { DrainOptions } from "./session.ts";

/** An episode, or its JSON as text or in UTF-8. */
type Loggable = EpisodeInput | string | Uint8Array;

export interface LogOptions {
  /** The training step. */
  readonly step?: number;
  /** What the episodes were for. By default, the run's own kind. */
  readonly kind?: "train" | "eval";
}

export interface MetricsOptions {
  readonly step?: number;
  /** Epoch seconds. By default, now. */
  readonly time?: number;
  /** The process that measured them, such as `trainer`. */
  readonly producer?: string;
}

export interface FinishOptions extends DrainOptions {
  /** By default `failed` with an `error`; else the end that the folder holds, if nothing came since; else `completed`. */
  readonly status?: End["status"];
  readonly error?: string;
}

/** No method throws or rejects: a failure becomes a warning and a count. */
export interface Monitor extends AsyncDisposable {
  /** As the sinks see it, with its config redacted. */
  readonly run: Run;
  /**
   * Resolves when the episodes are in the spool, safe from a kill and a power cut. One logged before goes only to sinks
   * that lack it. They are copied before this returns, so the caller may change them. An async iterable is read as fast
   * as the spool takes it.
   */
  log(episodes: Loggable | Iterable<Loggable> | AsyncIterable<Loggable>, options?: LogOptions): Promise<LogReceipt>;
  /** Values that are not finite numbers are left out. A row with the same step, time and values is sent once. */
  logMetrics(values: Readonly<Record<string, number>>, options?: MetricsOptions): Promise<void>;
  /** Waits for what has been logged to reach the sinks, and stays open. */
  flush(options?: DrainOptions): Promise<Report>;
  /** Spools the run's end, delivers everything, and gives up the folder. A later `log` takes it again. */
  finish(options?: FinishOptions): Promise<Report>;
  /** Like `finish`, but adds no end: it delivers the one that an earlier process spooled, if there is one. */
  drain(options?: DrainOptions): Promise<Report>;
  /** Delivers what it can (its `deadlineMs` is at most 5,000 unless given), and leaves the remote runs open. */
  close(options?: DrainOptions): Promise<Report>;
  /** Opens at once the sinks that a `fatal` failure has stopped, which are otherwise tried every five minutes: all of them, or those with this id or name. */
  restart(sink?: string): Promise<void>;
  /** The accounts at this moment. */
  report(): Report;
}
