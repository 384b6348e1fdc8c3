import type { LoadedSink, SinkEntry, SinkReport } from "@episodekit/monitor";
import type { Run } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { PushResult } from "./types.ts";

/**
 * Divides the sinks into those that take this kind of run, and the accounts of those that refuse it. If all refuse,
 * all are kept, so that the run fails to open with their reason.
 */
export function divideSinks(sinks: readonly SinkEntry[], loaded: readonly LoadedSink[], kind: Run["kind"]) {
  const reasons = loaded.map((one) => refusalOf(one, kind));
  const isKept = (_: unknown, index: number) => reasons[index] === undefined || !reasons.includes(undefined);
  const refusing = loaded
    .map((one, index): SinkReport => ({ ...unopenedReport(one), state: "stopped", problem: reasons[index] ?? null }))
    .filter((one, index) => !isKept(one, index));
  return { willing: { sinks: sinks.filter(isKept), loaded: loaded.filter(isKept) }, refusing };
}

export function withRefusals(result: PushResult, refusing: readonly SinkReport[]): PushResult {
  if (refusing.length === 0) return result;
  const sinks = [...result.sinks, ...refusing.map((sink) => ({ ...sink, left_behind: result.episodes }))];
  return { ...result, sinks, complete: false, unsent: true, alreadyDelivered: false };
}

/** Why the sink takes no run of this kind, if it does not. */
function refusalOf({ sink, options }: LoadedSink, kind: Run["kind"]): string | undefined {
  try {
    return void sink.checkKind?.(kind, options);
  } catch (error) {
    return errorMessage(error);
  }
}

/** The account of a sink that was never opened. */
export const unopenedReport = ({ id, sink }: LoadedSink): SinkReport => ({
  id,
  name: sink.name,
  url: null,
  delivered: 0,
  pending: 0,
  set_aside: 0,
  skipped: 0,
  dropped: 0,
  left_behind: 0,
  pending_metrics: 0,
  dropped_metrics: 0,
  backlog_bytes: 0,
  backlog_age_ms: 0,
  state: "delivering",
  last_success: null,
  finished: false,
  problem: null,
});
