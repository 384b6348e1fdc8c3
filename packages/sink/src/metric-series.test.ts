import { expect, test } from "vitest";
import { describeThinning, toSeries } from "./index.ts";

const START = 1_800_000_000;
const row = (id, more) => ({ type: "metrics", id: `${id}`, time: START, ...more });
const engine = Object.fromEntries(Array.from({ length: 450 }, (_, index) => [`inference/m${index}`, index]));
const anHour = Array.from({ length: 720 }, (_, at) => row(at, { time: START + 5 * at, values: engine }));
const points = (rows) => rows.reduce((sum, { values }) => sum + Object.keys(values).length, 0);

test("an hour of an engine's readings is thinned and counted, however the rows are grouped", () => {
  const whole = toSeries(anHour);
  expect(points(whole.rows)).toBe(10_000 + 11 * 450);
  expect(whole.rows.every(({ step }) => step === undefined)).toBe(true);
  expect(describeThinning(whole.state)).toContain("309,050 of 324,000");

  const first = toSeries(anHour.slice(0, 70));
  const rest = toSeries(anHour.slice(70), JSON.parse(JSON.stringify(first.state)));
  expect([...first.rows, ...rest.rows]).toEqual(whole.rows);
});

test("thinning spares a step, a rare name, another producer, and a run that asks for all", () => {
  const { state } = toSeries(anHour.slice(0, 30));
  const spared = [
    row("a", { step: 1, values: engine }),
    row("b", { values: { rare: 1 } }),
    row("c", { producer: "other", values: engine }),
  ];
  expect(points(toSeries(spared, state).rows)).toBe(901);
  expect(points(toSeries(anHour.slice(30, 40), state, { steplessSeconds: 0 }).rows)).toBe(4500);
});

test("a name stays its first producer's, and rows that were taken are not taken again", () => {
  const orchestrator = row("a", { step: 1, producer: "orchestrator", values: { "time/step": 1 } });
  const trainer = row("b", { step: 1, producer: "trainer", values: { "time/step": 2, loss: 3 } });
  const { state } = toSeries([orchestrator]);
  const { rows } = toSeries([orchestrator, trainer, { ...orchestrator, id: "c" }], state);
  expect(rows.map(({ values }) => values)).toEqual([{ "trainer/time/step": 2, loss: 3 }, { "time/step": 1 }]);
  expect(describeThinning(state)).toBeUndefined();
});
