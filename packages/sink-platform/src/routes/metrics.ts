import { type MetricsBatch, SinkError } from "@episodekit/sink";
import { configuredCount } from "../runs/config.ts";
import type { Outcome, Upload } from "../upload.ts";
import { mergeBySteps } from "./metric-steps.ts";
import { StepRows } from "./step-rows.ts";

const MINUTE_MS = 60_000;

/**
 * A training run's metrics. The Platform keeps one row a step, and a second may replace the first. So every request
 * holds all that is known of its step, and a row with no step is given one.
 */
export function metricsRoute(upload: Upload) {
  const { platform, settings } = upload;
  const stored = new StepRows(upload);
  const expectsSteps = configuredCount(upload.run, "max_steps") !== undefined;
  let sentAt: number[] = [];

  function checkRateLimit() {
    const now = performance.now();
    sentAt = sentAt.filter((then) => then > now - MINUTE_MS);
    if (sentAt.length < settings.metricsPerMinute) return;
    const retryAfterMs = Math.ceil((sentAt[0] ?? now) + MINUTE_MS - now);
    const message = `waiting, to stay within ${settings.metricsPerMinute} metrics requests a minute`;
    throw new SinkError("retry", message, { retryAfterMs });
  }

  return async (runId: string, batches: readonly MetricsBatch[], signal: AbortSignal): Promise<Outcome> => {
    const lastRow = batches.at(-1)?.id;
    // The same rows come again if our receipt was late, and those with no step must not be numbered twice.
    if (lastRow === upload.state.metrics?.lastRow) return {};
    const { rows, position } = mergeBySteps(batches, upload.state.metrics ?? {}, expectsSteps);
    for (const [step, row] of rows) {
      const before = await stored.get(runId, step, signal);
      // An attempt that failed midway has sent the first steps already.
      if (Object.entries(row).every(([name, value]) => before[name] === value)) continue;
      checkRateLimit();
      const metrics = { ...before, ...row };
      await platform.call("POST", "/rft/metrics", { json: { run_id: runId, metrics }, carriesData: true, signal });
      sentAt.push(performance.now());
      stored.set(runId, step, metrics);
    }
    return { changes: { metrics: { ...position, lastRow, rows: stored.toSave() } } };
  };
}
