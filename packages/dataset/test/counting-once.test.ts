import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { hashOf } from "../src/hash.ts";
import { openDataset } from "../src/index.ts";
import { all, lines, ON_WORKERS } from "./helpers.ts";

const stats = async (paths, question) => (await openDataset(paths)).stats(question);
const streamOf = (...paths) => Readable.from(paths.map((path) => readFileSync(path)));

async function exported(paths, options = {}, datasetOptions = {}) {
  const file = (await openDataset(paths, datasetOptions)).export({ format: "episodes", ...options });
  return { lines: (await text(file)).trimEnd().split("\n"), notes: file.summary.notes };
}

describe("copies of an episode", () => {
  const copies = ["a", "b"].map((name) => fixture(`cases/merge-duplicates/${name}.jsonl`));
  const ids = ["e0", "e1", "e2", "e3", "e4", "e5"];

  test.each([
    ["two files", () => copies],
    ["one stream", () => streamOf(...copies)],
  ])("in %s count once in every answer, and are counted", async (_, paths) => {
    const figures = await stats(paths());
    expect(figures).toMatchObject({ episodes: 6, avg_reward: 1 / 3, duplicates: 2, filtered_out: 0 });
    expect(figures.warnings).toEqual([expect.stringContaining("2 duplicates")]);
    expect((await all((await openDataset(paths())).list())).map((row) => row.episode_id)).toEqual(ids);
    expect((await all((await openDataset(paths())).episodes())).map((item) => item.episode.id)).toEqual(ids);
    expect(await (await openDataset(paths())).diagnose()).toMatchObject({ episodes: 6 });
    const merged = await exported(paths());
    expect([merged.lines.map((line) => JSON.parse(line).id), merged.notes]).toEqual([ids, { duplicate: 2 }]);
    expect(await stats(paths(), { includeDuplicates: true })).toMatchObject({ episodes: 8, avg_reward: 0.5 });
  });

  test("are exported once by threads too", async () => {
    const dir = scratch();
    writeFileSync(join(dir, "a.jsonl"), lines(0, 30) + lines(28, 4));
    writeFileSync(join(dir, "b.jsonl"), lines(20, 30));
    const merged = await exported([join(dir, "a.jsonl"), join(dir, "b.jsonl")], {}, ON_WORKERS);
    expect(merged.lines.map((line) => JSON.parse(line).id)).toEqual(Array.from({ length: 50 }, (_, at) => `e${at}`));
    expect(merged.notes).toEqual({ duplicate: 14 });
  });

  test("are told from episodes whose ids only have the same hash", async () => {
    const byHash = new Map();
    let number = 0;
    const idOf = (at) => at.toString(36).padStart(32, "0");
    while (!byHash.has(hashOf(idOf(number)))) byHash.set(hashOf(idOf(number)), idOf(number++));
    const [first, second] = [byHash.get(hashOf(idOf(number))), idOf(number)].map((id) => quizRecord(id));
    const path = writeRun(scratch(), "a", [first, second, second, first]);
    expect(await stats(path)).toMatchObject({ episodes: 2, duplicates: 2, shared_ids: 0 });
  });

  test("are not rows without ids, an episode that was scored again, or another with the same short id", async () => {
    const dir = scratch();
    const uuid = "0123456789abcdef0123456789abcdef";
    const saying = (content) => quizRecord("e1", { messages: [{ role: "assistant", content }] });
    const row = { prompt: "Name a bird.", completion: "wren", reward: 1, example_id: 0 };
    const paths = [
      writeRun(dir, "a", [quizRecord(uuid, { reward: 0 }), saying("wren"), row]),
      writeRun(dir, "b", [quizRecord(uuid, { reward: 1 }), saying("gull"), row]),
    ];
    expect(await stats(paths)).toMatchObject({ episodes: 6, duplicates: 0, shared_ids: 2 });
    expect((await exported(paths)).lines).toHaveLength(6);
  });
});

describe("the steps that a resume redid", () => {
  const T0 = 1_700_000_000;
  const steps = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

  /** An episode that arrived `second` seconds into the job. */
  function arrived(id, step, second, { type = "train", reward = 1, info = {} } = {}) {
    return quizRecord(id, {
      reward,
      messages: [
        { role: "user", content: "Name a bird." },
        { role: "assistant", content: id },
      ],
      run: { type: "train", id: "r", work: { type, step } },
      trace: { timing: { start: T0 + second - 1 }, info: { arrival: { step, time: T0 + second }, ...info } },
    });
  }

  /** `launches` are the seconds at which each attempt's config was written. */
  function writeJob(records, launches = []) {
    const run = scratch();
    const folder = join(run, "monitors/file/traces/stream");
    mkdirSync(folder, { recursive: true });
    for (const [at, second] of launches.entries()) {
      const config = join(run, `configs/attempt_${at + 1}/resolved/orchestrator.json`);
      mkdirSync(join(config, ".."), { recursive: true });
      writeFileSync(config, "{}");
      utimesSync(config, T0 + second, T0 + second);
    }
    return { run, file: writeRun(folder, "00000", records) };
  }

  // The first launch went wrong at step 7 and was stopped after 12. The second went on from the checkpoint of step 6.
  const resumed = [
    ...steps(1, 12).map((step) => arrived(`first-${step}`, step, step * 10, { reward: Number(step < 7) })),
    ...steps(7, 12).map((step) => arrived(`second-${step}`, step, 200 + step * 10)),
  ];
  const listed = async (paths, filter) =>
    (await all((await openDataset(paths)).list(filter))).map((row) => row.episode_id);

  test("are out of the figures, the diagnosis and the training data, and counted", async () => {
    const { run, file } = writeJob(resumed);
    const figures = await stats(run, { by: ["step"] });
    expect(figures).toMatchObject({ episodes: 12, avg_reward: 1, superseded: 6, filtered_out: 0 });
    expect(figures.by.step.map((step) => step.avg_reward)).toEqual(Array(12).fill(1));
    expect(await (await openDataset(run)).diagnose()).toMatchObject({
      episodes: 12,
      warnings: [expect.stringContaining("6 superseded episodes")],
    });
    expect(await all((await openDataset(run)).episodes())).toHaveLength(12);
    for (const paths of [run, streamOf(file)]) {
      const data = await exported(paths, { format: "sft" });
      expect([data.lines.length, data.notes]).toEqual([12, { superseded: 6 }]);
    }
  });

  test("are there when asked for", async () => {
    const { run } = writeJob(resumed);
    expect(await stats(run, { includeSuperseded: true })).toMatchObject({ episodes: 18 });
    expect(await listed(run, { where: ["superseded=true"] })).toEqual(steps(7, 12).map((step) => `first-${step}`));
    const { by } = await stats(run, { by: ["attempt"] });
    expect(by.attempt.map(({ key, episodes }) => [key, episodes])).toEqual([
      [1, 12],
      [2, 6],
    ]);
    expect((await (await openDataset(run)).get("first-9")).id).toBe("first-9");
    const table = await exported(run, {
      format: "csv",
      fields: ["attempt", "superseded"],
      where: ["attempt>0"],
      steps: "9",
    });
    expect(table.lines.map((line) => line.split(",").slice(-2).join().trim())).toEqual([
      "attempt,superseded",
      "1,true",
      "2,false",
    ]);
  });

  test("include work that was shipped in them and their evaluations, but not the evaluation that opens a launch", async () => {
    const { run } = writeJob([
      arrived("kept", 1, 10),
      arrived("shipped-late", 1, 11, { info: { ship: { step: 2 } } }),
      arrived("old-eval", 2, 20, { type: "eval" }),
      arrived("old", 3, 30),
      arrived("new-eval", 2, 40, { type: "eval" }),
      arrived("new", 2, 41),
    ]);
    expect(await listed(run)).toEqual(["kept", "new-eval", "new"]);
  });

  test("are found by the time of the launch if the step did not go back, and a dry run is no launch", async () => {
    const records = [arrived("a", 1, 10), arrived("cut-short", 2, 20), arrived("b", 2, 40), arrived("c", 2, 41)];
    const { run } = writeJob(records, [0, 30, 40.5]);
    expect(await listed(run)).toEqual(["a", "b", "c"]);
  });

  test("leave the annotated copy of an episode to count, whichever run comes first", async () => {
    const records = [arrived("a", 1, 10), arrived("b", 1, 20)];
    const [bare, annotated] = [writeJob(records).run, writeJob(records).run];
    const folder = join(annotated, "monitors/file/traces/annotations/orchestrator");
    mkdirSync(folder, { recursive: true });
    writeRun(folder, "00000", [{ version: 1, trace_id: records[0].traces[0].id, info: { advantage: 0.5 } }]);
    for (const paths of [
      [bare, annotated],
      [annotated, bare],
    ]) {
      expect(await stats(paths)).toMatchObject({ episodes: 2, duplicates: 2 });
      expect(await listed(paths, { where: ["advantage>0"] })).toEqual(["a"]);
      const items = await all((await openDataset(paths)).episodes());
      expect(items.map(({ episode }) => episode.traces[0].info.advantage).sort()).toEqual([0.5, undefined]);
      const data = await exported(paths);
      expect(data.lines.map((line) => JSON.parse(line).traces[0].info.advantage).sort()).toEqual([0.5, undefined]);
    }
  });

  test("are the same beside a copy from before the resume, and in a file of any order", async () => {
    const [before, after] = [writeJob(resumed.slice(0, 12)).run, writeJob(resumed).run];
    expect(await stats([before, after])).toMatchObject({ episodes: 12, avg_reward: 1, duplicates: 12, superseded: 6 });
    expect((await exported([before, after])).lines).toHaveLength(12);
    const reversed = (records) => writeRun(scratch(), "sorted", records.toReversed());
    expect(await stats(reversed(resumed))).toMatchObject({ episodes: 12, avg_reward: 1, superseded: 6 });
    expect(await stats(reversed(resumed.slice(0, 12)))).toMatchObject({ episodes: 12, superseded: 0 });
  });
});

test.each([
  [{ limit: 8 }, [1, 4, 5, 6, 7], "Tasks with no rollout: 1, 4..7. Tasks with too few: 3."],
  [{ limit: 8, shuffle: true }, null, "are here. Tasks with too few: 3."],
  [{ limit: 8, exclude: { idx: [1] } }, null, "are here. Tasks with too few: 3."],
])("a partial run that selects %j names the tasks that it lacks", async (select, missing, sentence) => {
  const run = scratch();
  mkdirSync(join(run, "configs"));
  writeFileSync(join(run, "configs/eval.json"), JSON.stringify({ num_rollouts: 2, select }));
  writeRun(
    run,
    "traces",
    [0, 0, 2, 2, 3].map((idx, at) => quizRecord(`e${at}`, { idx })),
  );
  expect(await stats(run)).toMatchObject({
    partial_runs: [{ episodes: 5, expected: 16, missing_tasks: missing, incomplete_tasks: [3] }],
    warnings: [expect.stringContaining(sentence)],
  });
});
