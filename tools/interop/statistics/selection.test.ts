import { episodekit, fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";

test("verifiers selects the tasks that are listed", async () => {
  const options = { env: { PYTHONPATH: fixture("sample-run/env") } };
  const select = async (...flags) =>
    JSON.parse(
      await python("statistics/selection.py", [JSON.stringify(flags.map((one) => ["sums", ...one]))], options),
    );
  const [keys] = await select([]);
  const records = keys.map((key, idx) =>
    quizRecord(key, { reward: +(idx < 4), task: { type: "T", key, data: { idx } } }),
  );
  const run = writeRun(scratch(), "run", records);
  const list = async (solved, by) =>
    (await episodekit(["tasks", run, "--solved", solved, "--select", by])).stdout.trim();

  const selected = await select(
    ["--select.include.idx", await list("never", "idx")],
    ["--select.exclude.keys", await list("always", "keys")],
    ["--select.exclude.idx", await list("sometimes", "idx")],
  );
  expect(keys).toHaveLength(6);
  expect(selected).toEqual([keys.slice(4), keys.slice(4), keys]);
});
