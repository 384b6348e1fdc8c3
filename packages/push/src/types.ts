import type { Finding, FindingCode } from "@episodekit/aggregates";
import type { MonitorOptions, RedactionReport, SinkReport, Warning } from "@episodekit/monitor";
import type { DecodeOptions, EpisodeItem, ProblemItem, SavedRun } from "@episodekit/reader";
import type { End, Run } from "@episodekit/sink";

/** What `push`, `pushPending` and `watch` share. The monitor's own options are passed on to it. */
export interface DeliveryOptions
  extends Pick<MonitorOptions, "sinks" | "cwd" | "builtins" | "redact" | "fresh" | "retry">,
    Pick<MonitorOptions, "backoff" | "timeoutMs" | "deadlineMs" | "maxSpoolBytes"> {
  /** Holds a folder for each run, with what has been sent. By default, `defaultStateFolder()`. */
  readonly state?: string;
  /** Overrides what the records and the run's config say. */
  readonly run?: Partial<Pick<Run, "name" | "model" | "environments">>;
  /** Keeps only the episodes for which it returns true. */
  readonly filter?: (item: EpisodeItem, run: SavedRun) => boolean;
  /** The environments that `filter` keeps. Sinks are told of only these, among those that the run names. */
  readonly onlyEnvironments?: readonly string[];
  /** False leaves out a training run's metrics. */
  readonly metrics?: boolean;
  /** Leaves the remote runs open. In `push`, the episodes of a training run that may still change wait for a later one. */
  readonly keepOpen?: boolean;
  /** Is asked before each run is ended. False leaves that one open. */
  readonly mayEnd?: () => boolean;
  /** How the runs ended. By default `completed` in `push`, and as the job did in `watch`. */
  readonly status?: End["status"];
  /** By default, warnings go to stderr. */
  readonly onWarning?: (warning: PushWarning) => void;
  /** Takes each record that cannot be read. They are counted in `rejected` either way. */
  readonly onProblem?: (problem: ProblemItem) => unknown;
}

/** One of the monitor's warnings, or one about the input. */
export interface PushWarning extends Omit<Warning, "code"> {
  readonly code:
    | Warning["code"]
    | "waiting" // there is no run to follow yet
    | "unsettled" // episodes that may still change are left for a later push
    | "no_run" // a watched job has written nothing under the path
    | "own_uploader" // the job's own uploader is on too
    | "left_open" // a watched job's exit does not show that its run has ended
    | "alert" // a watched run has an incident, or has stalled
    | "alert_failed" // an alert did not reach one of its targets
    | "new_run" // a different run is at a path that was pushed before
    | "short_run" // a training run that stopped short of `max_steps` is being completed
    | "non_finite" // a metric is NaN or Infinity, which is left out
    | "late_update" // something was added to an episode after it was sent
    | "reading_again"; // following failed, and starts over
}

export interface PushOptions extends DeliveryOptions, Pick<DecodeOptions, "parquet" | "sources"> {
  /** Waits for one run, and reads it as it grows until `signal` aborts. The remote run stays open. */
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

export interface PushProgress {
  readonly episodes: number;
  /** The most episodes that any sink still waits for. */
  readonly pending: number;
  /** The share that is delivered, from 0 to 1, if the size of the input is known. */
  readonly fraction?: number;
}

/** What became of one run. */
export interface PushResult {
  readonly name: string;
  /** The run's path, as it was given or found. */
  readonly path?: string;
  /** The run's state folder. Null if there was nothing to push. */
  readonly state: string | null;
  readonly episodes: number;
  /** Episodes that `filter` left out. */
  readonly filtered: number;
  /** Records that could not be read or accepted. */
  readonly rejected: number;
  /** Numbers that were written as NaN or Infinity, and were sent as null. */
  readonly nonFinite: number;
  /** What was taken out of the episodes that this call spooled. Null if redaction is off, or nothing was pushed. */
  readonly redaction: RedactionReport | null;
  readonly sinks: readonly SinkReport[];
  /** The end that was asked for, or that the job's exit stands for. A sink's `finished` says whether it has it. */
  readonly status?: End["status"];
  /** The input was read to its end, nothing was rejected, set aside or dropped, and nothing is unsent. */
  readonly complete: boolean;
  /** A sink still waits for something, which the same push again would send. */
  readonly unsent: boolean;
  /** Every sink had the whole run and its end before, so nothing was sent. */
  readonly alreadyDelivered: boolean;
  /** Why the input could not be read to its end. The remote run is then left open. */
  readonly inputFault?: string;
  /** Why this run, one of several or a followed one, could not be pushed. */
  readonly error?: string;
}

/** Something about a watched job that a person should know now. It is redacted. */
export interface Alert {
  /** What happened, for a person. */
  readonly text: string;
  /** The code of an incident's likeliest cause, or one of the watcher's own. */
  readonly code: FindingCode | "stall" | "sink-stopped" | "ended";
  /** The run's path, or the watched path if there is no run. */
  readonly run: string;
  readonly finding?: Finding;
  /** For `ended`, how. It is `open` if the run may go on. */
  readonly status?: End["status"] | "open";
}

export interface WatchOptions extends DeliveryOptions {
  /** Each alert is posted to these as JSON, which a Slack webhook takes. */
  readonly alertUrls?: readonly string[];
  /** Shell commands that are run for each alert, with its JSON on their standard input. */
  readonly alertCommands?: readonly string[];
  readonly onAlert?: (alert: Alert) => unknown;
  /** How long a run may go without a new episode before that is an alert. 30 minutes by default. */
  readonly stallMs?: number;
  /** Interrupts the job, as Ctrl-C would. With no job it stops the following, and the runs stay open. */
  readonly signal?: AbortSignal;
  /** Descriptors above stderr that the job takes over, under the same numbers. This process then closes its pipes and sockets among them. */
  readonly descriptors?: readonly number[];
}

export interface WatchResult {
  /** The job's, as a shell gives it: 128 and the signal's number, if a signal ended it. With no job, as `push` exits. */
  readonly exitCode: number;
  readonly signal: NodeJS.Signals | null;
  /** The runs that it wrote to. One with no `status` was left open. */
  readonly runs: readonly PushResult[];
}
