import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { batchOf, drive, episode, stepOf } from "../test/drive.ts";

const SAVED = JSON.parse(readFileSync(new URL("../fixtures/state-1.json", import.meta.url), "utf8"));

async function resumed(kind, changes = {}) {
  const host = await drive({ kind });
  host.emulator.launch(kind);
  host.state = { ...SAVED[kind], baseUrl: `${host.emulator.url}/api/v1`, ...changes };
  return host;
}

test("an evaluation goes on from a state of version 1", async () => {
  const host = await resumed("eval");
  await host.write(batchOf([1, 3, 5].map((idx) => episode(`e${idx}`, { idx }))));
  expect(host.emulator.evaluations[0].samples.map((row) => row.rollout_number)).toEqual([3, 1, 2]);
  expect(host.state).toMatchObject({ rows: 10, rollouts: { 1: "3", 2: "0,2,5", 3: "1" } });
});

test("a training run goes on from a state of version 1", async () => {
  const host = await resumed("train");
  host.emulator.faults.next("POST /rft/samples/confirm", { status: 200, body: {} });
  await host.write({ ...stepOf(4, [episode("a")]), id: "batch-2" });
  expect(host.emulator.requests.map(({ body }) => JSON.parse(body).s3_key)).toEqual(["train-1/step_4/2.parquet"]);
  await host.write(stepOf(4, [episode("b")]));
  expect(host.emulator.trainingRuns[0].objects[0].rows[0].sample_id).toBe(2 * 2 ** 32);
});

test.each([
  [{ version: 2 }, "Upgrade episodekit"],
  [{ team: null }, "(personal account), not"],
  [{ baseUrl: "http://other.invalid" }, "is of http://other.invalid"],
])("a state with %o is refused", async (changes, advice) => {
  const host = await resumed("eval", changes);
  await expect(host.open()).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining(advice) });
});

test("a state that numbered its rows with no step goes on without doing so", async () => {
  const host = await resumed("train", {
    metrics: { highestStep: 3, stepless: { step: 3, times: { load: 2 } }, lastRow: "r" },
  });
  await host.writeMetrics([{ id: "s", time: 5, values: { load: 1 } }]);
  expect(host.emulator.trainingRuns[0].metrics).toEqual([{ _timestamp: 5, load: 1 }]);
});

test("the saved hashes of names and of trace ids keep their meaning", async () => {
  const saved = JSON.parse(readFileSync(new URL("../fixtures/state-1-series.json", import.meta.url), "utf8"));
  const host = await resumed("train", saved);
  await host.writeMetrics([
    { id: "c", step: 1, time: 3001, producer: "trainer", values: { "time/step": 2 } },
    { id: "d", time: 3005, producer: "orchestrator", values: { load: 2 } },
  ]);
  expect(host.emulator.trainingRuns[0].metrics).toEqual([{ step: 1, _timestamp: 3001, "trainer/time/step": 2 }]);
  const { rejected } = await host.write(stepOf(1, [{ ...episode("a"), id: "twin" }]));
  expect(rejected).toMatchObject([{ episodeId: "twin" }]);
});
