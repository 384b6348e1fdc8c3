import { type MetricsBatch, SinkError } from "@episodekit/sink";
import type { Upload } from "../upload.ts";

const MINUTE_MS = 60_000;
/** An eval reports at the step that triggered it, which by then can be many steps back. */
const REMEMBERED_STEPS = 128;

/** A training run's metrics. The Platform keeps one row a step, so sending one again is harmless. */
export function metricsRoute({ platform, settings }: Upload) {
  let sentAt: number[] = [];
  const rows = new Map<number, MetricsBatch["values"]>();

  return async (runId: string, { step, time, values: given }: MetricsBatch, signal: AbortSignal): Promise<void> => {
    const now = performance.now();
    sentAt = sentAt.filter((then) => then > now - MINUTE_MS);
    if (sentAt.length >= settings.metricsPerMinute) {
      const retryAfterMs = Math.ceil((sentAt[0] ?? now) + MINUTE_MS - now);
      const message = `waiting, to stay within ${settings.metricsPerMinute} metrics requests a minute`;
      throw new SinkError("retry", message, { retryAfterMs });
    }

    // A second row for a step may replace the first, so it repeats it.
    const values = step === undefined ? given : { ...rows.get(step), ...given };
    const json = { run_id: runId, metrics: { ...values, ...(step !== undefined && { step }), _timestamp: time } };
    await platform.call("POST", "/rft/metrics", { json, carriesData: true, signal });
    sentAt.push(performance.now());
    if (step !== undefined) rows.set(step, values);
    const [oldest] = rows.keys();
    if (oldest !== undefined && rows.size > REMEMBERED_STEPS) rows.delete(oldest);
  };
}
