import type { Monitor, SinkReport } from "@episodekit/monitor";
import type { RunSource } from "./source.ts";
import type { PushOptions, PushProgress, PushResult } from "./types.ts";
import { anyOf, unlessAborted } from "./waiting.ts";

export const DEFAULT_DEADLINE_MS = 300_000;
/** How long delivery goes on after the signal has aborted. */
const GRACE_MS = 3000;
const PROGRESS_MS = 100;

interface Work {
  readonly source?: RunSource;
  readonly feed?: () => Promise<unknown>;
  /** Ends the run, or returns undefined to leave it open. */
  readonly end: (signal: AbortSignal) => Promise<unknown> | undefined;
}

/** Feeds a monitor, ends its run if the input was read to its end, and closes it. */
export async function deliver(monitor: Monitor, dir: string, options: PushOptions, work: Work): Promise<PushResult> {
  const { signal = anyOf(), deadlineMs = DEFAULT_DEADLINE_MS, onProgress } = options;
  const { source } = work;
  const overdue = new AbortController();
  const startGrace = () => setTimeout(() => overdue.abort(), GRACE_MS).unref();
  if (signal.aborted) startGrace();
  signal.addEventListener("abort", startGrace);
  const timer = onProgress && setInterval(() => onProgress(progressOf(monitor, source)), PROGRESS_MS).unref();
  const before = monitor.report().sinks;
  let end: Promise<unknown> | undefined;
  try {
    if (work.feed) await unlessAborted(work.feed(), signal);
    const isRead = !signal.aborted && source?.fault === undefined;
    if (isRead && !options.keepOpen && options.mayEnd?.() !== false) end = work.end(overdue.signal);
    await (end ?? monitor.close({ deadlineMs, signal: overdue.signal }));
  } finally {
    await monitor.close({ signal: overdue.signal });
    clearInterval(timer);
    signal.removeEventListener("abort", startGrace);
  }

  const { summary, sinks, ...report } = monitor.report();
  const rejected = report.rejected + (source?.rejected ?? 0);
  // With no input there may be no end to send, and then only a problem shows that one is still owed.
  const ending = end !== undefined && (source !== undefined || sinks.some(({ problem }) => problem !== null));
  const unsent = sinks.some(
    (sink) => sink.pending + sink.pending_metrics + sink.left_behind > 0 || (ending && !sink.finished),
  );
  const refused = sinks.some((sink) => sink.dropped + sink.dropped_metrics + sink.set_aside > 0);
  return {
    name: monitor.run.name,
    state: dir,
    episodes: summary.episodes,
    filtered: source?.filtered ?? 0,
    rejected,
    redaction: report.redaction,
    nonFinite: source?.nonFinite ?? 0,
    sinks,
    complete: !unsent && !refused && rejected === 0 && source?.fault === undefined,
    unsent,
    alreadyDelivered: report.rejected === 0 && sinks.every((sink, index) => isUnchanged(sink, before[index])),
    inputFault: source?.fault,
  };
}

const isUnchanged = (sink: SinkReport, before: SinkReport | undefined) =>
  sink.finished && JSON.stringify(sink) === JSON.stringify(before);

function progressOf(monitor: Monitor, source: RunSource | undefined): PushProgress {
  const { summary, sinks } = monitor.report();
  const pending = Math.max(0, ...sinks.map((sink) => sink.pending));
  const read = source ? source.fraction : 1;
  const fraction = read && read * (1 - pending / Math.max(1, summary.episodes));
  return { episodes: summary.episodes, pending, fraction };
}
