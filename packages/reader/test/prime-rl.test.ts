import { join } from "node:path";
import { stalenessLimit } from "@episodekit/aggregates";
import { expect, test } from "vitest";
import { findRuns, readMetrics } from "../src/index.ts";
import { jsonl, line, read, tree } from "./helpers.ts";

const stream = (folder = "file") => `monitors/${folder}/traces/stream/00000.jsonl`;
const resolved = (attempt, name) => `configs/attempt_${attempt}/resolved/${name}.json`;
const evaluated = (...ids) =>
  ids.map((id) => `${line(id, { run: { type: "train", id: "r", work: { type: "eval", step: 0 } } })}\n`).join("");
const change = (path, value) => ({ changes: [{ path, old: 8, new: value }] });

test.each([
  [{ max_off_policy_steps: 2 }, undefined, { steps: 2, countsFrom: "start" }],
  [{ max_staleness: 16 }, undefined, { steps: 16, countsFrom: "end" }],
  [{ max_age: 16 }, undefined, undefined],
  [{ max_staleness: null }, undefined, undefined],
  [{ max_staleness: 8 }, { max_staleness: 32 }, { steps: 32, countsFrom: "end" }],
  [{ max_staleness: 8 }, { revision: 1, config: { max_staleness: 4 } }, { steps: 8, countsFrom: "end" }],
  [{ max_staleness: 8 }, change("max_staleness", 12), { steps: 12, countsFrom: "end" }],
  [{ max_staleness: 8 }, change("batch_size", 512), { steps: 8, countsFrom: "end" }],
  [{ max_staleness: 8 }, { patch: "of a new kind" }, undefined],
])("the staleness limit of %j, updated by %j, is %j", async (config, update, limit) => {
  const [run] = await findRuns(
    tree({
      [stream()]: jsonl("a"),
      [resolved(1, "orchestrator")]: JSON.stringify(config),
      ...(update && { [resolved(1, "updates/rev_1")]: JSON.stringify(update) }),
    }),
  );
  expect(stalenessLimit(run)).toEqual(limit);
});

test("a run has its launches, in order", async () => {
  const configs = [10, 2].map((number) => [resolved(number, "orchestrator"), `{"max_steps":${number}}`]);
  const [run] = await findRuns(tree({ [stream()]: jsonl("a"), ...Object.fromEntries(configs) }));
  const launch = (number) => ({ number, startedAt: expect.any(Number), config: { max_steps: number }, updates: [] });
  expect([run.config, run.attempts]).toEqual([{ max_steps: 10 }, [launch(2), launch(10)]]);
});

test.each([
  [["eval"], "eval"],
  [["eval", "sft"], "train"],
  [["eval", "orchestrator"], "train"],
])("evaluation work in a run with the configs %j is of kind %s", async (names, kind) => {
  const configs = Object.fromEntries(names.map((name) => [resolved(1, name), '{"model":"m"}']));
  expect(await findRuns(tree({ [stream()]: evaluated("a"), ...configs }))).toMatchObject([{ kind }]);
});

test("what a resume of `eval` has set aside is no second run, and stands for the run until more is written", async () => {
  const files = {
    [`run/${resolved(1, "eval")}`]: '{"model":"m"}',
    [`run/${stream("file.attempt_1")}`]: evaluated("a", "failed"),
    [`run/${stream("file.attempt_2")}`]: evaluated("a", "b"),
  };
  expect((await read(tree(files))).ids).toEqual(["a", "b"]);
  const dir = tree({ ...files, [`run/${stream()}`]: evaluated("a", "b", "c") });
  expect((await read(dir)).ids).toEqual(["a", "b", "c"]);
  expect((await read(join(dir, "run/monitors/file.attempt_1"))).ids).toEqual(["a", "failed"]);
});

test("the first row of metrics after a torn line is recovered", async () => {
  const metrics = '{"step": 6, "time": 1, "lo{"step": 4, "time": 2, "loss": 0.5}\n';
  const [run] = await findRuns(tree({ [stream()]: jsonl("a"), "monitors/file/metrics.jsonl": metrics }));
  const items = [];
  for await (const item of readMetrics(run)) items.push(item);
  expect(items).toMatchObject([{ type: "problem" }, { step: 4, values: { loss: 0.5 } }]);
});
