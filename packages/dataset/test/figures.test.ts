import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { RunTally, transcript } from "@episodekit/aggregates";
import { readAt } from "@episodekit/reader";
import { toEpisode } from "@episodekit/schema";
import { fixture, quizRecord, readJsonl, readLines, scratch, writeRun } from "@episodekit/testkit";
import { wording } from "@episodekit/wording";
import { describe, expect, test } from "vitest";
import { openDataset } from "../src/index.ts";

const path = (name) => fixture(`cases/${name}`);
const stats = async (source, question) => (await openDataset(source)).stats(question);
const compare = async (a, b, question) => (await openDataset([a, b])).compare(question);
const list = async (source, filter) => Readable.from((await openDataset(source)).list(filter)).toArray();
const episodes = async (source) =>
  (await Readable.from((await openDataset(source)).episodes()).toArray()).map((item) => item.episode);
const streamOf = (text) => Readable.from([Buffer.from(text)]);

describe("classic rows numbered i // rollouts", () => {
  const [run, other] = [path("interleaved-ids/run"), path("interleaved-ids/other")];
  const lines = readLines(`${run}/results.jsonl`);
  const images = readJsonl(`${run}/results.jsonl`).map((row) => ({ ...row, prompt: "What is this?", answer: "" }));

  test.each([
    ["with metadata", () => run],
    ["without metadata", () => writeRun(scratch(), "results", readJsonl(`${run}/results.jsonl`))],
    ["from a stream", () => streamOf(lines.join("\n"))],
    ["with two rows on one line", () => streamOf(`${lines.slice(0, 3).join("\n")}${lines.slice(3).join("\n")}`)],
    ["when all share a prompt", () => writeRun(scratch(), "results", images)],
  ])("are grouped by their true tasks %s", async (_, source) => {
    const { tasks, pass_at_k, pass_k_tasks, rejected } = await stats(source());
    expect({ tasks, pass_k_tasks, rejected }).toEqual({ tasks: 3, pass_k_tasks: { 1: 3, 2: 3 }, rejected: 0 });
    expect(pass_at_k).toEqual({ 1: expect.closeTo(1 / 3), 2: expect.closeTo(2 / 3) });
  });

  test("take the number of tasks from the metadata when the file is cut short", async () => {
    const dir = scratch();
    copyFileSync(`${run}/metadata.json`, join(dir, "metadata.json"));
    writeRun(dir, "results", images.slice(0, 4));
    expect((await list(dir)).map((row) => row.task_label)).toEqual(["#0", "#1", "#2", "#0"]);
  });

  test("pair with another run's", async () => {
    expect(await compare(run, other)).toMatchObject({ paired_by: { key: 3 }, won: 1, lost: 1, tied: 1, warnings: [] });
  });

  test("keep the ids that they derive alone, and their tasks when read again", async () => {
    const dataset = await openDataset(run);
    const items = await Readable.from(dataset.episodes()).toArray();
    expect(items.map(({ episode }) => episode.id)).toEqual(lines.map((line) => toEpisode(line).id));
    for (const { episode, location } of items) {
      expect(await readAt(dataset.runs[0], location)).toEqual(episode);
      expect((await dataset.get(episode.id)).task).toEqual(episode.task);
    }
  });
});

test("ids past 2^53 are different tasks, and a listed task is found again", async () => {
  for (const by of [[], ["task"]]) expect((await stats(path("task-key-by-flag/big-ids.jsonl"), { by })).tasks).toBe(2);
  const file = path("task-key-by-flag/float-answer.jsonl");
  const [{ task_label }] = await list(file);
  expect(await list(file, { tasks: [task_label] })).toHaveLength(1);
});

test.each([
  ["truncated-stop-relabelled", { stop_conditions: { timeout_reached: 2 }, truncated: 1 }],
  ["zero-final-input/in.json", { num_input_tokens: 9000, num_total_tokens: 9700 }],
  [
    "row-cost-and-usage-dropped/run",
    { num_input_tokens: 8000, num_total_tokens: 8300, num_turns: 0, usage: { cost: 0.25 } },
  ],
  ["judge-cost/in.jsonl", { usage: { cost: expect.closeTo(0.002, 6) }, extra_usage: { cost: 0.05 } }],
  [
    "incomplete-run-unflagged/run",
    { partial_runs: [{ episodes: 3, expected: 8 }], warnings: [expect.stringContaining("3 of 8 rollouts")] },
  ],
  [
    "job-and-rollout-copies/job",
    {
      repeated_files: [{ episodes: 1 }, { episodes: 1 }],
      warnings: Array(2).fill(expect.stringContaining("repeats 1 episode of")),
    },
  ],
  ["env-group-pooled/run", { warnings: [] }],
  ["odd-v0-parts/in.jsonl", { unread_parts: 2, warnings: [expect.stringContaining("2 parts")] }],
])("the figures of %s are those that it holds", async (name, expected) => {
  expect(await stats(path(name))).toMatchObject(expected);
});

test("a row with only its input and no messages still has its tokens", async () => {
  const row = { example_id: 0, reward: 0, token_usage: { input_tokens: 80 } };
  expect(await stats(streamOf(JSON.stringify(row)))).toMatchObject({ num_input_tokens: 80, num_total_tokens: 80 });
});

test("the cost in metadata.json is given", async () => {
  const dir = scratch();
  copyFileSync(path("zero-final-input/in.json"), join(dir, "results.jsonl"));
  writeFileSync(join(dir, "metadata.json"), '{"env_id":"birds","num_examples":-1,"cost":{"total_usd":1.5}}');
  expect(await stats(dir)).toMatchObject({ recorded_cost: 1.5, partial_runs: [] });
});

test.each([
  [
    { num_rollouts: 2, select: { limit: 4 } },
    ["unless its taskset has fewer tasks than were asked for: 3 of 8 rollouts"],
  ],
  [{ num_rollouts: 2, num_tasks: null }, ["3 of at least 4 rollouts"]],
  [{ num_rollouts: 3, num_tasks: null }, []],
])("a run of three episodes with the config %j is told to be partial or not", async (config, phrases) => {
  const dir = scratch();
  mkdirSync(join(dir, "configs/resolved"), { recursive: true });
  writeFileSync(join(dir, "configs/resolved/eval.json"), JSON.stringify({ model: "m", ...config }));
  writeRun(
    dir,
    "traces",
    ["a", "b", "c"].map((id) => quizRecord(id)),
  );
  expect((await stats(dir)).warnings).toEqual(phrases.map((phrase) => expect.stringContaining(phrase)));
});

test("warnings do not depend on what the filters keep", async () => {
  const whole = await stats(path("env-group-pooled/run"), { minReward: 1 });
  const copies = await stats(path("job-and-rollout-copies/job"), { minReward: 5 });
  expect([whole.episodes, whole.warnings, copies.episodes, copies.warnings.length]).toEqual([2, [], 0, 2]);
});

test("numbers that became null are counted", async () => {
  const row = '{"example_id":0,"prompt":"NaN","completion":"b","reward":1,"metrics":{"a":NaN,"b":-Infinity}}';
  expect(await stats(streamOf(row))).toMatchObject({
    non_finite_numbers: 2,
    warnings: [expect.stringMatching(/^2 numbers became null/)],
  });
});

describe("a page of samples", () => {
  const samples = (from) =>
    [from, from + 1].map((example_id) => ({ example_id, rollout_number: 1, prompt: "a", completion: "b", reward: 1 }));

  test.each([
    ["after", JSON.stringify({ samples: samples(0), total: 4 }, null, 2)],
    ["before", JSON.stringify({ total: 4, samples: samples(0) })],
  ])("is partial if a larger total stands %s its samples", async (_, text) => {
    const file = join(scratch(), "page.json");
    writeFileSync(file, text);
    for (const source of [file, streamOf(text)]) {
      expect(await stats(source)).toMatchObject({ episodes: 2, partial_runs: [{ episodes: 2, expected: 4 }] });
    }
  });

  test("is whole together with the other pages", async () => {
    const dir = join(scratch(), "pages");
    mkdirSync(dir);
    const pages = [0, 2].map((from) =>
      writeRun(dir, `page-${from}`, [{ evaluation_id: "e", samples: samples(from), total: 4 }]),
    );
    expect(await stats(pages)).toMatchObject({ episodes: 4, partial_runs: [] });
  });
});

test.each([
  ["task", () => path("env-group-pooled/run")],
  [
    "info.env_id",
    () => {
      const rows = readJsonl(path("env-group-pooled/run/results.jsonl"));
      return writeRun(
        scratch(),
        "results",
        rows.map((row) => ({ ...row, task: "default", info: { env_id: row.task } })),
      );
    },
  ],
])("a classic run is broken down and filtered by its rows' %s", async (_, source) => {
  const { by } = await stats(source(), { by: ["category"] });
  expect(by.category).toMatchObject([
    { key: "birds", avg_reward: 1 },
    { key: "fish", avg_reward: 0 },
  ]);
  expect(await list(source(), { envs: ["fish"] })).toMatchObject([{ category: "fish" }, { category: "fish" }]);
});

test.each(["id", "info.id", "task.id"])("classic rows are paired by %s of their info", async (pairBy) => {
  const run = (...ids) =>
    writeRun(
      scratch(),
      "results",
      ids.map((id, at) => ({ example_id: at, prompt: `Q${at}`, completion: "A", reward: 1, info: { id } })),
    );
  expect(await compare(run("x", "y"), run("z", "x"), { pairBy })).toMatchObject({
    pairs: [{ a: { label: "#0" }, b: { label: "#1" } }],
  });
});

describe("other providers' parts", () => {
  const [thinking, odd] = [path("thinking-parts-dropped/in.jsonl"), path("odd-v0-parts/in.jsonl")];

  test.each(
    [
      [thinking, "Check the book"],
      [thinking, '"page":3'],
      [odd, "SECRET THOUGHT"],
      [odd, "BLOCK THOUGHT"],
      [odd, "RESULT 7"],
      [odd, "I cannot help"],
    ].map((pair) => pair.reverse()),
  )("%s reaches the transcript, search and SFT", async (text, file) => {
    const escaped = JSON.stringify(text).slice(1, -1);
    const passages = (await episodes(file)).flatMap(({ traces }) => traces.flatMap(transcript));
    expect(JSON.stringify(passages)).toContain(escaped);
    expect(await list(file, { text })).toHaveLength(1);
    const sft = await Readable.from((await openDataset(file)).export({ format: "sft", dialect: "trl" })).toArray();
    expect(Buffer.concat(sft).toString().replaceAll("\\", "")).toContain(text);
  });

  test("a tool call that cannot be read is raw in the transcript, and is searched", async () => {
    const [{ entries }] = transcript((await episodes(odd))[3].traces[0]);
    expect(entries[1].unread).toEqual([expect.stringMatching(/^ChatCompletionMessageToolCall\(/)]);
    expect(await list(odd, { text: "name='calc'" })).toHaveLength(1);
  });
});

test("a transcript starts at message 0, with a side branch where it began", async () => {
  const [{ traces }] = await episodes(path("side-branch/in.jsonl"));
  expect(
    transcript(traces[0]).map((passage) => [wording.branch(passage), passage.entries.map(({ node }) => node)]),
  ).toEqual([
    ["Branch 1 of 2", [0, 1, 2]],
    ["Branch 2 of 2", [3, 4]],
    ["Branch 1 of 2", [5, 6]],
  ]);
});

describe("what verifiers 0.4.1 writes", () => {
  const folder = fixture("next-release/records");
  const summary = JSON.parse(readFileSync(`${folder}/expected-summary.json`, "utf8"));

  test("gives each episode's figures", async () => {
    expect(await list(`${folder}/run`)).toMatchObject(
      readJsonl(`${folder}/expected.jsonl`).map(({ case: _, id, reward, is_truncated, ...same }) => ({
        ...same,
        episode_id: id,
        rewards: [reward],
        reward: same.dropped === null ? reward : null,
        truncated: is_truncated,
      })),
    );
  });

  test("gives the run's, in stats and in a tally that was stored", async () => {
    const expected = {
      avg_reward: summary.verifiers_headline_mean,
      avg_metrics: { correct: 1 },
      dropped_traces: summary.dropped,
      avg_dropped: 2 / 11,
    };
    expect(await stats(`${folder}/run`)).toMatchObject({
      ...expected,
      truncated: summary.truncated,
      pass_at_k: { 1: 1 },
    });
    const tally = new RunTally();
    for (const episode of await episodes(`${folder}/run`))
      tally.merge(RunTally.from(JSON.parse(JSON.stringify(new RunTally().add(episode)))));
    expect(tally.summary()).toMatchObject(expected);
  });

  test("has its dropped traces out of reward filters and comparisons", async () => {
    const run = `${folder}/run`;
    expect([await list(run, { maxReward: 0.5 }), (await list(run, { dropped: true })).length]).toEqual([[], 2]);
    expect(await compare(run, run)).toMatchObject({ paired_tasks: 9, mean_a: 1, dropped_episodes: { a: 2, b: 2 } });
  });
});

describe("a verdict", () => {
  const opening = "Read this first. ".repeat(20);
  const run = (name, ending, reward) =>
    writeRun(
      scratch(),
      name,
      [0, 1, 2].map((idx) =>
        quizRecord(`${name}${idx}`, {
          reward,
          task: { type: "T", key: name + idx, data: { idx, prompt: opening + ending } },
        }),
      ),
    );

  test("says so if it rests on tasks paired by index whose prompts differ, even late in them", async () => {
    const [same, differing] = [
      await compare(run("a", "x", 0), run("b", "x", 1)),
      await compare(run("a", "x", 0), run("b", "y", 1)),
    ];
    expect([same.index_pairs_with_different_prompts, same.warnings]).toEqual([0, []]);
    expect(differing).toMatchObject({
      index_pairs_with_different_prompts: 3,
      warnings: [expect.stringContaining("prompts differ in 3 of 3")],
    });
    expect(wording.verdict(differing)).toContain("prompts differ");
  });

  test("says so if the episodes were filtered by their reward", async () => {
    const comparison = await compare(run("a", "x", 0.5), run("b", "x", 1), { minReward: 0 });
    expect(comparison).toMatchObject({
      filtered_by_reward: true,
      warnings: [expect.stringContaining("filtered by their reward")],
    });
    expect(wording.verdict(comparison)).toContain("reward filter");
  });
});
