import { type MetricsBatch, SinkError } from "@episodekit/sink";
import type { Upload } from "../upload.ts";

const MINUTE_MS = 60_000;

/** A training run's metrics. The Platform keeps one row a step, so sending one again is harmless. */
export function metricsRoute({ platform, settings }: Upload) {
  let sentAt: number[] = [];
  let latest: Pick<MetricsBatch, "step" | "values"> | undefined;

  return async (runId: string, { step, time, values: given }: MetricsBatch, signal: AbortSignal): Promise<void> => {
    const now = performance.now();
    sentAt = sentAt.filter((then) => then > now - MINUTE_MS);
    if (sentAt.length >= settings.metricsPerMinute) {
      const retryAfterMs = Math.ceil((sentAt[0] ?? now) + MINUTE_MS - now);
      const message = `waiting, to stay within ${settings.metricsPerMinute} metrics requests a minute`;
      throw new SinkError("retry", message, { retryAfterMs });
    }

    // A second row for a step may replace the first, so it repeats it.
    const values = step !== undefined && latest?.step === step ? { ...latest.values, ...given } : given;
    const json = { run_id: runId, metrics: { ...values, ...(step !== undefined && { step }), _timestamp: time } };
    await platform.call("POST", "/rft/metrics", { json, carriesData: true, signal });
    sentAt.push(performance.now());
    latest = { step, values };
  };
}
