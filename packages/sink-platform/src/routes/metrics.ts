import { type MetricsBatch, SinkError } from "@episodekit/sink";
import { configuredCount } from "../runs/config.ts";
import type { Outcome, Upload } from "../upload.ts";
import { type Row, StepRows } from "./step-rows.ts";

const MINUTE_MS = 60_000;
/** Rows with no step move on to the next step once a row has this many values. */
const MAX_ROW_VALUES = 10_000;

/**
 * A training run's metrics. The Platform keeps one row a step, and a second may replace the first. So every request
 * holds all that is known of its step, and a row with no step is given one.
 */
export function metricsRoute(upload: Upload) {
  const { platform, settings } = upload;
  const rows = new StepRows(upload);
  let sentAt: number[] = [];

  function checkRateLimit() {
    const now = performance.now();
    sentAt = sentAt.filter((then) => then > now - MINUTE_MS);
    if (sentAt.length < settings.metricsPerMinute) return;
    const retryAfterMs = Math.ceil((sentAt[0] ?? now) + MINUTE_MS - now);
    const message = `waiting, to stay within ${settings.metricsPerMinute} metrics requests a minute`;
    throw new SinkError("retry", message, { retryAfterMs });
  }

  /** Where a row with no step goes: into the highest step, or the next one if the run does not count its own steps. */
  async function placeStepless(runId: string, batch: MetricsBatch, signal: AbortSignal) {
    const { highestStep, steplessAt = 0 } = upload.state.metrics ?? {};
    const hasSteps = highestStep !== undefined || configuredCount(upload.run, "max_steps") !== undefined;
    for (let step = Math.max(highestStep ?? 0, steplessAt); ; step++) {
      const row = await rows.get(runId, step, signal);
      if (batch.maybeDelivered && endsWith(row, batch)) return { step, row };
      const names = Object.keys(batch.values);
      const full = hasSteps ? Object.keys(row).length >= MAX_ROW_VALUES : names.some((it) => Object.hasOwn(row, it));
      if (full) continue;
      const added = names.map((name) => [numbered(name, timesIn(row, name) + 1), batch.values[name]]);
      return { step, row: { ...row, ...Object.fromEntries(added) } as Row };
    }
  }

  return async (runId: string, batch: MetricsBatch, signal: AbortSignal): Promise<Outcome> => {
    checkRateLimit();
    const { step, row } =
      batch.step === undefined
        ? await placeStepless(runId, batch, signal)
        : { step: batch.step, row: { ...(await rows.get(runId, batch.step, signal)), ...batch.values } };
    const metrics = { ...row, step, _timestamp: batch.time };
    await platform.call("POST", "/rft/metrics", { json: { run_id: runId, metrics }, carriesData: true, signal });
    sentAt.push(performance.now());
    rows.set(runId, step, metrics);

    const before = upload.state.metrics;
    const position =
      batch.step === undefined ? { steplessAt: step } : { highestStep: Math.max(step, before?.highestStep ?? step) };
    return { changes: { metrics: { ...before, ...position, rows: rows.toSave() } } };
  };
}

/** The key of a name's nth value within one step: `load`, `load#2`, `load#3`. */
const numbered = (name: string, nth: number) => (nth === 1 ? name : `${name}#${nth}`);

function timesIn(row: Row, name: string): number {
  let times = 0;
  while (Object.hasOwn(row, numbered(name, times + 1))) times++;
  return times;
}

/** Whether this batch is the last that was added to the row. */
const endsWith = (row: Row, { time, values }: MetricsBatch) =>
  row._timestamp === time &&
  Object.entries(values).every(([name, value]) => row[numbered(name, timesIn(row, name))] === value);
