import { describe, expect, test } from "vitest";
import { findRuns } from "../src/index.ts";
import { file, jsonl, read, tree } from "./helpers.ts";

const user = [{ role: "user", content: "Time?" }];
const assistant = [{ role: "assistant", content: "Noon." }];
const NEEDS_SOURCE = "the option `sources`";
const gym = { responses_create_params: { input: user }, response: { output: assistant }, reward: 1 };
const trial = { task: { path: "tasks/tides" }, trial_name: "tides__a1", agent: { name: "oracle" } };
const zip = (name) => Buffer.from(`PK\x03\x04${"\0".repeat(26)}${name}`, "latin1");
const twice = (record) => `${JSON.stringify(record)}\n`.repeat(2);

describe("another tool's file gives no episode, and one message", () => {
  test.each([
    [NEEDS_SOURCE, JSON.stringify(trial, null, 2)],
    [NEEDS_SOURCE, twice({ schema_version: "ATIF-v1.4", agent: { name: "a" }, steps: [] })],
    [NEEDS_SOURCE, twice({ ...gym, prompt: "Time?" })],
    [NEEDS_SOURCE, twice({ ...gym, id: 3, answer: "Noon" })],
    [NEEDS_SOURCE, twice({ ...gym, example_id: 3 })],
    [NEEDS_SOURCE, twice({ step: 1, prompt: user, completion: assistant, length_reward: 1, advantage: 0 })],
    [NEEDS_SOURCE, twice({ step: 1, prompt: "Time?", completion: "Noon.", reward: 1, answer: "Noon", advantage: 0 })],
    [
      NEEDS_SOURCE,
      twice({ input: "Time?", output: "Noon.", gts: null, score: 1, step: 2, reward: 1, id: 0, task: "t" }),
    ],
    ["lm-evaluation-harness", twice({ doc_id: 0, doc: {}, resps: [["Noon."]], exact_match: 1 })],
    [NEEDS_SOURCE, JSON.stringify({ version: 2, status: "success", eval: {}, plan: {}, samples: [] }, null, 2)],
    [NEEDS_SOURCE, zip("_journal/start.json")],
    ["Python pickle", Buffer.from([0x80, 4, 0x95, 2, 0, 0, 0, 0, 0, 0, 0, 0x5d, 0x2e])],
    ["PyTorch pickle", zip("rollouts/data.pkl")],
    ["a chat transcript", twice({ id: 1, task: "time", messages: [...user, ...assistant], reward: 1 })],
    ["with no reward", twice({ prompt: "Time?", completion: "Noon." })],
    ["not under `prompt` and `completion`", twice({ prompt: "Time?", response: "Noon.", reward: 1 })],
  ])("that names %s", async (name, content) => {
    expect((await read(file(content))).items).toMatchObject([{ message: expect.stringContaining(name) }]);
  });
});

test.each([
  { id: 7, name: "Slay the dragon", reward: 500 },
  { task: { title: "Deploy" }, agent: { host: "ci-1" } },
  { task: { title: "Survey" }, rewards: { points: 3 } },
])("unrelated JSON such as %j is no episode", async (record) => {
  expect((await read(file(twice(record)))).episodes).toEqual([]);
});

test("a folder of another tool's files is refused, with what it needs", async () => {
  const job = tree({ "job/tides__a1/config.json": JSON.stringify(trial, null, 2) });
  await expect(findRuns(job)).rejects.toThrow(/config\.json looks like another tool's log/);
  await expect(findRuns(tree({ "logs/a.eval": zip("_journal/start.json") }))).rejects.toThrow(NEEDS_SOURCE);
});

test("beside a run, they are not counted as runs", async () => {
  const dir = tree({ "job/tides__a1/config.json": JSON.stringify(trial), "ours/traces.jsonl": jsonl("a") });
  expect((await read(dir)).ids).toEqual(["a"]);
});
