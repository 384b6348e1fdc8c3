import type { MetricsBatch } from "@episodekit/sink";
import type { State } from "../state.ts";
import type { Row } from "./step-rows.ts";

/** Rows with no step move on to the next step once they have put this many values in one. */
const MAX_STEPLESS_VALUES = 10_000;

type Position = Pick<NonNullable<State["metrics"]>, "highestStep" | "stepless">;

/**
 * Merges rows into one for each step. A row with no step joins the highest step so far, where a name that comes again
 * is numbered: `load`, `load#2`. In a run with no steps of its own, a name that comes again starts the next step.
 *
 * The result depends only on the arguments, so rows that are sent again land in the same places.
 */
export function mergeBySteps(batches: readonly MetricsBatch[], from: Position, expectsSteps: boolean) {
  const rows = new Map<number, Row>();
  let { highestStep } = from;
  let steplessAt = from.stepless?.step ?? 0;
  const times = new Map(Object.entries(from.stepless?.times ?? {}));

  function placeStepless(values: Row): [number, Row] {
    const full =
      expectsSteps || highestStep !== undefined
        ? [...times.values()].reduce((sum, count) => sum + count, 0) >= MAX_STEPLESS_VALUES
        : Object.keys(values).some((name) => times.has(name));
    const step = Math.max(highestStep ?? 0, steplessAt + (full ? 1 : 0));
    if (step !== steplessAt) times.clear();
    steplessAt = step;
    const numbered = Object.entries(values).map(([name, value]) => {
      const nth = (times.get(name) ?? 0) + 1;
      times.set(name, nth);
      return [nth === 1 ? name : `${name}#${nth}`, value];
    });
    return [step, Object.fromEntries(numbered)];
  }

  for (const batch of batches) {
    if (batch.step !== undefined) highestStep = Math.max(batch.step, highestStep ?? batch.step);
    const [step, values] = batch.step === undefined ? placeStepless(batch.values) : [batch.step, batch.values];
    rows.set(step, { ...rows.get(step), ...values, step, _timestamp: batch.time });
  }
  const position: Position = { highestStep, stepless: { step: steplessAt, times: Object.fromEntries(times) } };
  return { rows, position };
}
