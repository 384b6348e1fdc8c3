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
}

export interface SinkReport extends SinkStatus {
  /** Episodes that `whenFull: "wait"` never accepted for it, since it had stopped. Log them again. */
  readonly left_behind: number;
}

export interface Report {
  /** Over every episode that the folder has seen, each counted once. */
  readonly summary: RunSummary;
  /** Episodes that this monitor was given and could not accept. Each had a warning. */
  readonly rejected: number;
  readonly sinks: readonly SinkReport[];
}

export function statusOf(id: string, sinkLedger: SinkLedger): SinkStatus {
  const { name = id, url = null, problem = null, finished = false, cursor } = sinkLedger.committed.progress;
  return { id, name, url, ...sinkLedger.account, finished: finished && cursor >= sinkLedger.lastData, problem };
}
