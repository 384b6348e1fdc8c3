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
