import { type MetricsBatch, SinkError, toSeries } from "@episodekit/sink";
import type { Outcome, Upload } from "../upload.ts";
import { type Row, StepRows } from "./step-rows.ts";

const MINUTE_MS = 60_000;

/**
 * A training run's metrics. The Platform keeps one row a step, and a second may replace the first, so every request
 * holds all that is known of its step. A row with no step goes by itself, with only its time, as prime-runs sends it.
 */
export function metricsRoute(upload: Upload) {
  const { platform, settings } = upload;
  const stored = new StepRows(upload);
  let sentAt: number[] = [];

  function checkRateLimit() {
    const now = performance.now();
    sentAt = sentAt.filter((then) => then > now - MINUTE_MS);
    if (sentAt.length < settings.metricsPerMinute) return;
    const retryAfterMs = Math.ceil((sentAt[0] ?? now) + MINUTE_MS - now);
    const message = `waiting, to stay within ${settings.metricsPerMinute} metrics requests a minute`;
    throw new SinkError("retry", message, { retryAfterMs });
  }

  async function post(runId: string, metrics: Row, signal: AbortSignal) {
    checkRateLimit();
    await platform.call("POST", "/rft/metrics", { json: { run_id: runId, metrics }, carriesData: true, signal });
    sentAt.push(performance.now());
  }

  return async (runId: string, batches: readonly MetricsBatch[], signal: AbortSignal): Promise<Outcome> => {
    const { rows, state: series } = toSeries(batches, upload.state.metrics?.series, settings);
    for (const [step, row] of mergedBySteps(rows)) {
      const before = await stored.get(runId, step, signal);
      // An attempt that failed midway has sent the first steps already.
      if (Object.entries(row).every(([name, value]) => before[name] === value)) continue;
      await post(runId, { ...before, ...row }, signal);
      stored.set(runId, step, { ...before, ...row });
    }

    const stepless = rows.filter(({ step }) => step === undefined);
    const sent = stepless.findIndex(({ id }) => id === upload.state.metrics?.lastStepless) + 1;
    for (const { id, time, values } of stepless.slice(sent)) {
      await post(runId, { ...values, _timestamp: time }, signal);
      await upload.save({ metrics: { ...upload.state.metrics, lastStepless: id } });
    }
    return { changes: { metrics: { series, rows: stored.toSave() } } };
  };
}

function mergedBySteps(rows: readonly MetricsBatch[]): Map<number, Row> {
  const merged = new Map<number, Row>();
  for (const { step, time, values } of rows) {
    if (step !== undefined) merged.set(step, { ...merged.get(step), ...values, step, _timestamp: time });
  }
  return merged;
}
