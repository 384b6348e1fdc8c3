import type { Monitor } from "@episodekit/monitor";
import { unlessAborted } from "./feed.ts";
import type { RunSource } from "./source.ts";
import type { PushOptions, PushProgress, PushResult } from "./types.ts";

const DEFAULT_DEADLINE_MS = 300_000;
/** How long delivery goes on after the signal has aborted. */
const GRACE_MS = 3000;
const PROGRESS_MS = 100;

interface Work {
  readonly source?: RunSource;
  readonly feed?: () => Promise<unknown>;
  readonly end: (signal: AbortSignal) => Promise<unknown>;
}

/** Feeds a monitor, ends its run if the input was read to its end, and closes it. */
export async function deliver(monitor: Monitor, dir: string, options: PushOptions, work: Work): Promise<PushResult> {
  const { signal = new AbortController().signal, deadlineMs = DEFAULT_DEADLINE_MS, onProgress } = options;
  const overdue = new AbortController();
  const startGrace = () => setTimeout(() => overdue.abort(), GRACE_MS).unref();
  if (signal.aborted) startGrace();
  signal.addEventListener("abort", startGrace);
  const timer = onProgress && setInterval(() => onProgress(progressOf(monitor, work.source)), PROGRESS_MS).unref();
  const before = monitor.report().sinks;
  let ending = false;
  try {
    if (work.feed) await unlessAborted(work.feed(), signal);
    ending = !options.keepOpen && !options.follow && !signal.aborted;
    if (ending) await work.end(overdue.signal);
  } finally {
    await monitor.close({ deadlineMs, signal: overdue.signal });
    clearInterval(timer);
    signal.removeEventListener("abort", startGrace);
  }

  const { summary, sinks, ...report } = monitor.report();
  const rejected = report.rejected + (work.source?.rejected ?? 0);
  // With no input there may be no end to send, and then only a problem shows that one is still owed.
  ending &&= work.feed !== undefined || sinks.some(({ problem }) => problem !== null);
  const unsent = sinks.some((sink) => sink.pending + sink.left_behind > 0 || (ending && !sink.finished));
  return {
    name: monitor.run.name,
    state: dir,
    episodes: summary.episodes,
    rejected,
    sinks,
    complete: !unsent && rejected === 0 && sinks.every((sink) => sink.dropped + sink.set_aside === 0),
    unsent,
    alreadyDelivered: sinks.every((sink, i) => sink.finished && JSON.stringify(sink) === JSON.stringify(before[i])),
  };
}

function progressOf(monitor: Monitor, source: RunSource | undefined): PushProgress {
  const { summary, sinks } = monitor.report();
  const pending = Math.max(0, ...sinks.map((sink) => sink.pending));
  const read = source ? source.fraction : 1;
  return {
    episodes: summary.episodes,
    pending,
    fraction: read && read * (1 - pending / Math.max(1, summary.episodes)),
  };
}
