import type { RedactionReport } from "@episodekit/redact";
import type { Account, RunSummary } from "@episodekit/sink";
import type { SinkLedger } from "./disk/sink-ledger.ts";

/** Where one sink's episodes are. */
export interface SinkStatus extends Account {
  readonly id: string;
  readonly name: string;
  /** What its `finish` returned. */
  readonly url: string | null;
  /** It has been told of the run's end, and nothing has come since. */
  readonly finished: boolean;
  /** Why its last attempt failed. */
  readonly problem: string | null;
  /** Rows of metrics that wait in the spool. A spool on JetStream does not count them. */
  readonly pending_metrics?: number;
  /** Rows of metrics that the sink refused, or that could not be spooled for it. Those can be logged again. */
  readonly dropped_metrics?: number;
}

export interface SinkReport extends SinkStatus {
  /** Episodes that `whenFull: "wait"` never accepted for it, since it had stopped. Log them again. */
  readonly left_behind: number;
  readonly pending_metrics: number;
  readonly dropped_metrics: number;
  /**
   * `retrying` while there is a `problem`, and `stopped` from a `fatal` failure until the sink is tried again. A sink with nothing
   * to do is `delivering`.
   */
  readonly state: "delivering" | "retrying" | "stopped";
  /** The size of the pending episodes, as JSONL. */
  readonly backlog_bytes: number;
  /** How long the oldest pending episode or row has waited. 0 if there is none. */
  readonly backlog_age_ms: number;
  /** When the sink last acknowledged a batch or the run's end, in epoch seconds. */
  readonly last_success: number | null;
}

export interface Report {
  /** Over every episode that the folder has seen, each counted once. A sink's `finish` gets that of its own episodes. */
  readonly summary: RunSummary;
  /** Episodes that this monitor was given and could not accept. Each had a warning. */
  readonly rejected: number;
  readonly sinks: readonly SinkReport[];
  /** What this monitor has taken out of the run and of the episodes that it was given. Null if redaction is off. */
  readonly redaction: RedactionReport | null;
}

export function statusOf(id: string, ledger: SinkLedger): Required<SinkStatus> {
  const { name = id, url = null, problem = null, finished = false } = ledger.committed.progress;
  return {
    id,
    name,
    url,
    ...ledger.account,
    finished: finished && ledger.hasReached(ledger.lastData),
    problem,
    pending_metrics: ledger.pendingRows.length,
    dropped_metrics: ledger.droppedRows,
  };
}

export function backlogOf({ pendingEpisodes, pendingRows, committed }: SinkLedger) {
  return {
    backlog_bytes: pendingEpisodes.bytes,
    backlog_age_ms: ageMs(Math.min(pendingEpisodes.oldest, pendingRows.oldest)),
    last_success: committed.progress.lastSuccess ?? null,
  };
}

/** A host can replace `Date.now`, and `report` must not throw even if that does. */
function ageMs(since: number): number {
  try {
    return Math.max(0, Date.now() - since);
  } catch {
    return Number.NaN;
  }
}
