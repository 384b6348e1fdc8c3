import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { wording } from "@episodekit/wording";
import { describe, expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { all } from "./helpers.ts";

let episodes = 0;

/** A model's episodes at the first `tasks` tasks of an environment, of which it solves the first `solved`. */
function attempts(model, env, tasks, solved, more = () => ({})) {
  return Array.from({ length: tasks }, (_, idx) => {
    const { trace, ...rest } = more(idx);
    const options = { idx, reward: +(idx < solved), env: { id: env }, ...rest };
    return quizRecord(`e${episodes++}`, { ...options, trace: { agent: { config: { model } }, ...trace } });
  });
}

function open(runs) {
  const dir = scratch();
  return openDataset(Object.entries(runs).map(([name, records]) => writeRun(dir, name, records)));
}

const ranks = ({ rows }) => rows.map(({ name, rank }) => `${rank} ${name.replace(".jsonl", "")}`);
const near = (value) => expect.closeTo(value, 3);
const withData = (data) => (idx) => ({
  task: { type: "Task", data: { idx, prompt: `Question ${idx}`, ...data(idx) } },
});

describe("a model that skipped the hard environment", () => {
  const runs = () =>
    open({
      "strong-easy": attempts("strong", "easy", 10, 9),
      "strong-hard": attempts("strong", "hard", 10, 3),
      "weak-easy": attempts("weak", "easy", 10, 7),
    });

  test("does not lead, and its row says what it lacks", async () => {
    expect(await (await runs()).rank({ by: "model" })).toMatchObject({
      shared_tasks: 10,
      rows: [
        { name: "strong", reward: 0.9, envs: { easy: 0.9, hard: 0.3 }, missing_tasks: 0 },
        { name: "weak", reward: 0.7, envs: { easy: 0.7 }, missing_tasks: 10, difference: near(-0.2) },
      ],
      warnings: [expect.stringContaining("weak lacks 10"), "Not counted in the ranks: hard."],
    });
  });

  test("makes stats say that its rows cover different tasks, and give a row for each run", async () => {
    const { warnings, unlike_runs, by } = await (await runs()).stats({ by: ["model", "model+env"] });
    expect(warnings).toContainEqual(expect.stringContaining("rows by model cover different tasks"));
    expect(unlike_runs.map((run) => run.avg_reward)).toEqual([0.9, 0.3, 0.7]);
    expect(by["model+env"].map(({ keys, avg_reward }) => [...keys, avg_reward])).toEqual([
      ["strong", "easy", 0.9],
      ["strong", "hard", 0.3],
      ["weak", "easy", 0.7],
    ]);
  });
});

test("pass@k draws from the runs of one model together, and never from two models", async () => {
  const passAtK = async (second) =>
    (await (await open({ a: attempts("m", "e", 4, 4), b: attempts(second, "e", 4, 0) })).stats()).pass_at_k;
  expect([await passAtK("m"), await passAtK("other")]).toEqual([{ 1: 0.5, 2: 1 }, { 1: 0.5 }]);
});

test("parts of one evaluation are summed up as one run", async () => {
  const records = attempts("m", "e", 10, 5);
  const dataset = await open({ first: records.slice(0, 5), second: records.slice(5) });
  expect((await dataset.stats()).unlike_runs).toEqual([]);
});

describe("rank", () => {
  test("weighs environments equally, and lets close rows share a rank", async () => {
    const both = (model, small, large) => [
      ...attempts(model, "small", 20, small),
      ...attempts(model, "large", 80, large),
    ];
    const board = await (await open({ a: both("a", 20, 40), b: both("b", 17, 50), c: both("c", 2, 10) })).rank();
    expect(ranks(board)).toEqual(["1 a", "1 b", "3 c"]);
    expect(board.rows.map(({ reward }) => reward)).toEqual([0.75, near(0.7375), near(0.1125)]);
    expect(board.warnings).toEqual([]);
  });

  test("leaves an unfinished run unranked, and the others their tasks", async () => {
    const runs = { a: attempts("a", "e", 40, 36), b: attempts("b", "e", 39, 10), c: attempts("c", "e", 3, 3) };
    const board = await (await open(runs)).rank();
    expect([ranks(board), board.shared_tasks]).toEqual([["1 a", "2 b", "null c"], 39]);
    expect(board.rows[2]).toMatchObject({ missing_tasks: 37, difference: null });
    expect(board.warnings).toContainEqual(expect.stringMatching(/^Not ranked.*c.* \(3 tasks\)/));
  });

  test("does not let a run that has barely begun an environment cut it to one task", async () => {
    const run = (model, solved, second = 40) => [
      ...attempts(model, "x", 40, solved),
      ...attempts(model, "y", second, solved),
    ];
    const board = await (await open({ a: run("a", 36), b: run("b", 10), c: run("c", 20, 1) })).rank();
    expect([ranks(board), board.shared_tasks]).toEqual([["1 a", "2 b", "null c"], 80]);
  });

  test("ranks nothing if no task is shared, and pairs reworded tasks on request", async () => {
    const worded = (text, extra) => withData((idx) => ({ prompt: `${text} ${idx}`, extra }));
    const a = attempts("a", "e", 20, 18, worded("Solve"));
    const reworded = await open({ a, b: attempts("b", "e", 20, 2, worded("Answer")) });
    expect(ranks(await reworded.rank())).toEqual(["null a", "null b"]);
    expect(ranks(await reworded.rank({ pairBy: "index" }))).toEqual(["1 a", "2 b"]);
    const rekeyed = await open({ a, b: attempts("b", "e", 20, 2, worded("Solve", 1)) });
    expect(ranks(await rekeyed.rank())).toEqual(["1 a", "2 b"]);
  });

  test("counts a crash against the model of its run", async () => {
    const crashing = attempts("b", "e", 10, 5, (idx) => (idx < 5 ? {} : { ok: false, traces: [] }));
    const { rows } = await (await open({ a: attempts("a", "e", 10, 8), b: crashing })).rank({ by: "model" });
    expect(rows).toMatchObject([{ reward: 0.8 }, { name: "b", reward: 0.5, failed: 5, missing_tasks: 0 }]);
  });

  test("keeps runs of one name apart, and dates each", async () => {
    const dir = scratch();
    const paths = [1_700_000_000, 1_800_000_000].map((start) => {
      const folder = join(dir, `${start}`, "baseline");
      mkdirSync(folder, { recursive: true });
      writeRun(
        folder,
        "traces",
        attempts("m", "e", 2, 1, () => ({ trace: { timing: { start } } })),
      );
      return folder;
    });
    expect((await (await openDataset(dir)).rank()).rows).toMatchObject([
      { name: paths[0], runs: [paths[0]], date: "2023-11-14T22:13:20.000Z" },
      { name: paths[1], runs: [paths[1]], date: "2027-01-15T08:00:00.000Z" },
    ]);
  });
});

test("the field run chooses the same episodes in every question", async () => {
  const dataset = await open({ first: attempts("a", "e", 2, 1), second: attempts("a", "e", 3, 1) });
  const where = [`run=${dataset.runs[1].name}`];
  const exported = Buffer.concat(await all(dataset.export({ format: "episodes", where })));
  expect([
    (await dataset.stats({ where })).episodes,
    (await all(dataset.episodes({ where }))).length,
    String(exported).trim().split("\n").length,
  ]).toEqual([3, 3, 3]);
});

describe("statistics", () => {
  test("0 of 25 has Wilson's interval, and so has 25 of 25", async () => {
    const interval = async (solved) =>
      (await (await open({ a: attempts("m", "e", 25, solved) })).stats()).reward_interval;
    expect(await interval(0)).toEqual([0, near(0.1332)]);
    expect(await interval(25)).toEqual([near(0.8668), 1]);
  });

  test.each([
    [2, 2, "There are too few independent tasks to tell the runs apart."],
    [5, 5, "There are too few independent tasks to tell the runs apart."],
    [25, 0, "The runs did the same on every task."],
  ])("%i tasks, of which B alone solves %i, give no verdict", async (tasks, solved, verdict) => {
    const answer = await (
      await open({ a: attempts("a", "e", tasks, 0), b: attempts("b", "e", tasks, solved) })
    ).compare();
    expect(wording.verdict(answer)).toBe(verdict);
    expect(answer.confidence_interval[0]).toBeLessThan(0);
    expect(answer.confidence_interval[1]).toBeGreaterThan(0.13);
  });

  test("tasks about one passage count as one draw", async () => {
    const passages = withData((idx) => ({ passage: `p${Math.floor(idx / 10)}` }));
    const [a, b] = [20, 0].map((solved) => attempts("m", "e", 40, solved, passages));
    const clusterBy = "task.passage";
    expect(await (await open({ a })).stats({ clusterBy })).toMatchObject({
      reward_standard_error: near(0.2887),
      clusters: 4,
    });
    const both = await open({ a, b });
    expect(await both.compare({ clusterBy })).toMatchObject({ standard_error: near(0.2887), too_few: true });
    expect([ranks(await both.rank()), ranks(await both.rank({ clusterBy }))]).toEqual([
      ["1 a", "2 b"],
      ["1 a", "1 b"],
    ]);
    await expect(both.stats({ clusterBy: "task.pasage" })).rejects.toThrow('No episode has "task.pasage"');
  });

  test("passing can be judged on one reward", async () => {
    const rewards = (idx) => ({ correct: { score: idx % 2, weight: 0.8 }, style: { score: 0.2, weight: 0.2 } });
    const dataset = await open({ a: attempts("m", "e", 8, 0, (idx) => ({ trace: { rewards: rewards(idx) } })) });
    const passOn = "rewards.correct";
    expect([(await dataset.stats()).pass_at_k, (await dataset.stats({ passOn })).pass_at_k]).toEqual([
      { 1: 0 },
      { 1: 0.5 },
    ]);
    expect((await dataset.tasks({ passOn, solved: ["always"] })).tasks).toHaveLength(4);
    await expect(dataset.stats({ passOn: "env" })).rejects.toThrow("is text");
  });
});

describe("compare", () => {
  const training = (idx) => ({ run: { type: "train", id: "r", work: { type: "train", step: 1 + (idx % 5) } } });

  test("takes two training seeds unpaired, unless told how to pair", async () => {
    const seed = (first) => attempts("m", "e", 200, 100, training).filter((_, idx) => idx % 2 === first || idx < 10);
    const dataset = await open({ a: seed(0), b: seed(1) });
    expect(await dataset.compare({ failIfWorse: true })).toMatchObject({
      test: "unpaired",
      warnings: [expect.stringContaining("not paired")],
      gate: { passed: true },
    });
    expect(await dataset.compare({ pairBy: "key" })).toMatchObject({
      paired_tasks: 10,
      warnings: [expect.stringContaining("only the 10 tasks in both runs")],
    });
  });

  test.each([
    ["is clearly worse", [40, 10], true, /worse than A by at least 0.33/],
    ["is worse by more than the margin", [40, 10], 0.3, /more than the margin of 0.3/],
    ["may be within the margin", [40, 10], 0.4, /^$/],
    ["may be as good", [40, 29], 0, /^$/],
    ["is better, but lacks a task", [39, 39], true, /^B lacks 1 task that A has.$/],
  ])("has a gate for a B that %s", async (_, [tasks, solved], failIfWorse, reasons) => {
    const dataset = await open({ a: attempts("a", "e", 40, 30), b: attempts("b", "e", tasks, solved) });
    const { gate } = await dataset.compare({ failIfWorse });
    expect(gate.reasons.join()).toMatch(reasons);
    expect(gate.passed).toBe(reasons.test(""));
  });
});
