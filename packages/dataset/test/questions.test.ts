import { readdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { freshCache } from "./helpers.ts";

const all = (rows) => Readable.from(rows).toArray();
const ids = async (dataset, question) => (await all(dataset.list(question))).map((row) => row.episode_id);
const streamOf = (path) => Readable.from([readFileSync(path)]);

/** Twelve episodes of six tasks, large enough to be indexed. Tasks 0 and 1 are always solved, and 4 and 5 never. */
function quiz() {
  const records = Array.from({ length: 12 }, (_, at) => {
    const idx = at % 6;
    const data = { idx, prompt: "Q", difficulty: idx < 4 ? "easy" : "hard", essay: `${"word ".repeat(1500)}${idx}!` };
    const rewards = {
      correct: { score: +(idx < 2 || at < 4) },
      ...(at > 0 && { judge: { score: at / 10, weight: 0 } }),
    };
    const messages = [
      { role: "user", content: "Q" },
      { role: "assistant", content: `A${at}` },
    ];
    const trace = { rewards, info: { seat: at % 2 } };
    return quizRecord(`e${at}`, { task: { type: "Quiz", key: `k${idx}`, data }, messages, trace });
  });
  return writeRun(scratch(), "quiz", records);
}

describe("a field", () => {
  test.each([
    ["task.difficulty", "task.difficulty=hard", ["e4", "e5", "e10", "e11"], 2],
    ["task.essay", "task.essay~3!", ["e3", "e9"], 6],
    ["info.seat", "info.seat=1", ["e1", "e3", "e5", "e7", "e9", "e11"], 2],
    ["rewards.judge", "rewards.judge>=1", ["e10", "e11"], 12],
  ])(
    "%s gives one answer cold, from the index, without it and from a stream",
    async (field, condition, kept, groups) => {
      freshCache();
      const path = quiz();
      const where = [condition];
      const indexed = async () => {
        await (await openDataset(path)).stats();
        return openDataset(path);
      };
      const ways = [
        () => openDataset(path),
        indexed,
        () => openDataset(path, { index: false }),
        () => openDataset(streamOf(path)),
      ];
      const sorted = [];
      for (const open of ways) {
        expect(await ids(await open(), { where })).toEqual(kept);
        expect((await (await open()).find({ where })).episode.id).toBe(kept[0]);
        const report = await (await open()).stats({ where, passThreshold: sorted.length });
        expect([report.episodes, report.filtered_out]).toEqual([kept.length, 12 - kept.length]);
        expect((await (await open()).stats({ by: [field], passThreshold: sorted.length })).by[field]).toHaveLength(
          groups,
        );
        sorted.push((await all((await open()).list({ sort: `-${field}` }))).map((row) => ({ ...row, file: "" })));
      }
      for (const rows of sorted) expect(rows).toEqual(sorted[0]);
    },
  );

  test("that is short is answered from the usual index", async () => {
    const folder = freshCache();
    const dataset = await openDataset(quiz());
    const packs = () => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".pack"));
    await dataset.stats();
    const before = packs();
    await dataset.stats({ by: ["task.difficulty"], where: ["rewards.judge>0"] });
    expect([before.length, packs()]).toEqual([1, before]);
  });

  test("that no episode has is refused, with those that there are", async () => {
    const dataset = await openDataset(quiz());
    const message = /No episode has "rewards.jugde".*task\.difficulty.*rewards\.judge/;
    await expect(dataset.stats({ by: ["rewards.jugde"] })).rejects.toThrow(message);
    await expect(ids(dataset, { where: ["rewards.jugde>0"] })).rejects.toThrow(message);
    await expect(ids(dataset, { sort: "rewards.jugde" })).rejects.toThrow(message);
    await expect(all(dataset.export({ format: "sft", where: ["rewards.jugde>0"] }))).rejects.toThrow(message);
    await expect(dataset.find({ where: ["rewards.jugde>0"] })).rejects.toThrow(message);
    for (const text of ["A1", "in no episode"]) {
      await expect(dataset.stats({ text, where: ["rewards.jugde>0"] })).rejects.toThrow(message);
      await expect(dataset.find({ text, where: ["rewards.jugde>0"] })).rejects.toThrow(message);
    }
    await expect(dataset.stats({ text: "A1", by: ["rewards.jugde"] })).rejects.toThrow(message);
    expect(await dataset.stats({ text: "A0", where: ["rewards.judge>0"] })).toMatchObject({ episodes: 0 });
    await expect(dataset.stats({ by: ["difficulty"] })).rejects.toMatchObject({ name: "UsageError" });
    expect(await ids(dataset, { where: ["rewards.judge>5"] })).toEqual([]);
  });

  test("sorts either way, with ties in order and the episodes without it last", async () => {
    const dataset = await openDataset(quiz());
    expect(await ids(dataset, { sort: "-rewards.judge", limit: 2 })).toEqual(["e11", "e10"]);
    expect(await ids(dataset, { sort: "rewards.judge", tasks: ["0", "1"] })).toEqual(["e1", "e6", "e7", "e0"]);
    expect(await ids(dataset, { sort: "-reward", tasks: ["1", "2"] })).toEqual(["e1", "e2", "e7", "e8"]);
  });

  test("chooses whole episodes for a training export, as it does for list", async () => {
    const messages = (content) => [
      { role: "user", content: "Q" },
      { role: "assistant", content },
    ];
    const [right, wrong] = [1, 0].map((reward) =>
      quizRecord(`e${reward}`, { reward, messages: messages(`A${reward}`) }),
    );
    const dataset = await openDataset(
      writeRun(scratch(), "two", [{ ...right, traces: [...right.traces, ...wrong.traces] }]),
    );
    const text = Buffer.concat(await all(dataset.export({ format: "sft", where: ["rewards.correct>0", "traces=2"] })));
    expect(String(text).match(/"A\d"/g)).toEqual(['"A1"', '"A0"']);
  });
});

describe("tasks", () => {
  test("are listed by how often they were solved", async () => {
    const dataset = await openDataset(quiz());
    expect(await dataset.tasks({ solved: ["never", "always"], select: "idx" })).toMatchObject({
      selection: [0, 1, 4, 5],
      all_tasks: 6,
      warnings: [],
    });
    expect(await dataset.tasks({ solved: ["sometimes"], select: "keys" })).toMatchObject({
      selection: ["k2", "k3"],
      tasks: [{ passed: 1, episodes: 2 }, {}],
    });
  });

  test("come with a warning if no reward reaches the threshold", async () => {
    const dataset = await openDataset(writeRun(scratch(), "run", [quizRecord("e", { reward: 0.9 })]));
    expect((await dataset.tasks({ solved: ["never"] })).warnings).toEqual([
      expect.stringContaining("--pass-threshold"),
    ]);
    expect((await dataset.tasks({ passThreshold: 0.9 })).warnings).toEqual([]);
  });

  test("come with a warning if none is left, or if they only ever crashed", async () => {
    const dataset = await openDataset(writeRun(scratch(), "run", [quizRecord("e", { ok: false })]));
    expect((await dataset.tasks({ solved: ["always"], select: "idx" })).warnings).toEqual([
      expect.stringContaining("empty"),
    ]);
    expect((await dataset.tasks({ solved: ["never"] })).warnings).toEqual([
      expect.stringContaining("every episode failed"),
    ]);
  });

  test.each([
    [{ env: { id: "other" }, idx: 1 }, "--envs"],
    [{ task: { type: "Task", key: "other", data: { idx: 0 } } }, "Select by keys"],
  ])("are not selected by an idx that is ambiguous: %j", async (second, message) => {
    const dataset = await openDataset(writeRun(scratch(), "run", [quizRecord("a"), quizRecord("b", second)]));
    await expect(dataset.tasks({ select: "idx" })).rejects.toThrow(message);
  });
});

describe("two ranges of steps", () => {
  /** Training draws new tasks at each step and improves. Evaluation repeats its tasks and gets worse. */
  function training() {
    const batch = (type, step) =>
      Array.from({ length: 10 }, (_, at) =>
        quizRecord(`${type}${step}-${at}`, {
          idx: type === "train" ? 100 * step + at : at,
          reward: +(at < (type === "train" ? 2 * step : 10 - 2 * step)),
          run: { type: "train", id: "r", work: { type, step } },
        }),
      );
    return writeRun(
      scratch(),
      "run",
      [1, 2, 3, 4].flatMap((step) => [...batch("train", step), ...batch("eval", step)]),
    );
  }
  const ranges = { stepsA: "..1", stepsB: "3.." };

  test("compare training, unpaired where its tasks differ, in one pass", async () => {
    const answer = await (await openDataset(streamOf(training()))).compare(ranges);
    expect(answer).toMatchObject({ test: "unpaired", mean_a: 0.2, mean_b: 0.7 });
    expect(answer.warnings).toEqual([
      expect.stringContaining("not paired"),
      expect.stringContaining("30 eval episodes"),
    ]);
  });

  test("compare evaluations task by task", async () => {
    const answer = await (await openDataset(training())).compare({ ...ranges, kind: "eval" });
    expect(answer).toMatchObject({ test: "paired", paired_tasks: 10, mean_a: 0.8, mean_b: 0.3, warnings: [] });
  });

  test("must both be given, and hold episodes of their own", async () => {
    const dataset = await openDataset(training());
    await expect(dataset.compare({ stepsA: "1" })).rejects.toThrow("steps of both");
    await expect(dataset.compare({ stepsA: "1", stepsB: "9.." })).rejects.toThrow("steps of B");
    await expect(dataset.compare({ stepsA: "..2", stepsB: "2.." })).rejects.toThrow("Step 2 is in both");
  });

  test("say so if a condition on a reward chose the episodes", async () => {
    const dataset = await openDataset(training());
    const filtered = async (condition) => (await dataset.compare({ ...ranges, where: [condition] })).filtered_by_reward;
    expect([await filtered("rewards.correct>=0"), await filtered("turns>=0")]).toEqual([true, false]);
  });

  test("keep training and evaluation apart in a breakdown", async () => {
    const dataset = await openDataset(training());
    const steps = async (kind) => (await dataset.stats({ by: ["step"], kind })).by.step;
    const apart = [...(await steps("train")), ...(await steps("eval"))];
    expect(new Set(apart.map(({ key }) => key)).size).toBeLessThan(apart.length);
    expect(await steps()).toEqual(apart.map((row) => ({ ...row, label: `${row.kind} ${row.key}` })));
  });
});
