import { toEpisode } from "@episodekit/schema";
import { fixture, quizRecord, readLines, trainingRun } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { digestEpisode, numTotalTokens, RunStats, RunTally, sumUsage, usage } from "../index.ts";

const read = (path) => readLines(fixture(path)).map(toEpisode);
const accumulate = (episodes, options) =>
  episodes.reduce((stats, episode) => stats.add(digestEpisode(episode)), new RunStats(options));
const report = (records, options) => accumulate(records.map(toEpisode), options).report();
const singleA = read("sample-run/single-a/traces.jsonl");
const multi = read("sample-run/multi/traces.jsonl");

test.each([
  ["one agent", singleA],
  ["a judge", multi],
  ["the conformance cases", read("conformance/episode-0.3.1/episodes.jsonl")],
  ["only fixed agents", [toEpisode(quizRecord("e", { trace: { agent: { config: {}, trainable: false } } }))]],
  ["nothing", []],
])("the figures of a run with %s have the digits of its summary", (_, episodes) => {
  expect(accumulate(episodes).report()).toMatchObject({
    ...episodes.reduce((tally, episode) => tally.add(episode), new RunTally()).summary(),
    num_total_tokens: episodes.reduce((sum, episode) => sum + numTotalTokens(episode), 0),
    usage: sumUsage(episodes.flatMap((episode) => episode.traces.map(usage))),
  });
});

describe("pass@k", () => {
  test("a task that was never solved stays in, although one of its episodes failed", () => {
    const figures = accumulate(singleA).report();
    expect(figures.pass_at_k[1]).toBeCloseTo(13 / 24, 12);
    expect(figures.pass_at_k[4]).toBeCloseTo(5 / 6, 12);
    expect(figures.pass_hat_k[4]).toBeCloseTo(2 / 6, 12);
    expect(figures.pass_k_tasks).toEqual({ 1: 6, 2: 6, 4: 6 });
    expect(figures.tasks_solved).toEqual({ none: 1, some: 3, all: 2 });
  });

  test("a failed episode misses whatever its reward, and a small group stands only behind the small k", () => {
    const records = [
      quizRecord("a"),
      quizRecord("b", { ok: false }),
      quizRecord("c", { ok: false, traces: [] }),
      quizRecord("d", { idx: 1, reward: 0.5 }),
    ];
    expect(report(records)).toMatchObject({
      pass_at_k: { 1: expect.closeTo(1 / 6), 2: expect.closeTo(2 / 3), 3: 1 },
      pass_k_tasks: { 1: 2, 2: 1, 3: 1 },
    });
    expect(report(records, { passThreshold: 0.5 }).pass_at_k[1]).toBeCloseTo(2 / 3);
  });

  test("equal keys in two environments are two tasks", () => {
    const records = [quizRecord("a"), quizRecord("b", { env: { id: "other" } })];
    expect(report(records, { by: ["task"] }).by.task.map(({ label }) => label)).toEqual(["other #0", "quiz #0"]);
    expect(report(records).tasks).toBe(2);
  });
});

test("repeating every episode does not shrink the standard error, and one task has none", () => {
  const once = accumulate(singleA).report().reward_standard_error;
  expect(once).toBeCloseTo(0.16351, 4);
  expect(accumulate([...singleA, ...singleA]).report().reward_standard_error).toBeCloseTo(once, 12);
  expect(accumulate(singleA.slice(0, 4)).report().reward_standard_error).toBeNull();
});

describe("errors", () => {
  const failing = (id, message) => quizRecord(id, { ok: false, errors: [{ type: "EnvError", message }] });

  test("they are found on episodes, traces and calls, and one that was survived fails nothing", () => {
    const { errors } = accumulate(multi).report();
    const counts = errors.map((e) => [
      e.status_code ?? e.type,
      e.episodes,
      e.failed,
      e.on_episodes,
      e.on_traces,
      e.on_calls,
    ]);
    expect(counts).toEqual([
      ["EnvError", 1, 1, 1, 0, 0],
      ["EnvError", 1, 1, 1, 0, 0],
      [500, 1, 1, 0, 1, 1],
      ["HarnessError", 1, 1, 0, 1, 0],
      ["TaskError", 1, 1, 0, 1, 0],
      [429, 1, 0, 0, 0, 1],
      [400, 1, 0, 0, 0, 1],
    ]);
  });

  test("messages that differ only in numbers and ids share a cause", () => {
    const messages = [
      "box sb-4f9a2c (123e4567-e89b-12d3-a456-426614174000) died after 1.5 s",
      "box sb-77abcd (abcdefab-0000-1111-2222-333333333333) died after 120 s",
      "disk full",
    ];
    const { errors } = report(messages.map((message, at) => failing(`e${at}`, message)));
    expect(errors.map(({ cause, episodes, message }) => [cause, episodes, message])).toEqual([
      ["EnvError: box sb-# (#) died after # s", 2, messages[0]],
      ["EnvError: disk full", 1, messages[2]],
    ]);
  });

  test("a failure that recorded no error is still listed", () => {
    expect(report([quizRecord("e", { ok: false })]).errors).toMatchObject([{ type: "Unknown", failed: 1 }]);
  });

  test("endless variety is counted under its type, and crowds out no other", () => {
    const word = (number) => String(number).replace(/\d/g, (digit) => "ghijklmnop"[digit]);
    const late = quizRecord("late", { ok: false, errors: [{ type: "OSError", message: "disk full" }] });
    const { errors } = report([...Array.from({ length: 120 }, (_, at) => failing(`e${at}`, word(at))), late]);
    expect(errors).toHaveLength(102);
    expect(errors[0]).toMatchObject({ cause: "EnvError", episodes: 20 });
    expect(errors.at(-1).cause).toBe("OSError: disk full");
  });
});

test("each agent is charged for its own traces", () => {
  const { by, num_total_tokens } = accumulate(multi, { by: ["agent", "model"] }).report();
  expect(
    by.agent.map((g) => [g.key, g.episodes, g.traces, g.failed_traces, g.num_total_tokens, g.usage?.cost]),
  ).toEqual([
    ["judge", 11, 11, 0, 396, undefined],
    ["solver", 11, 22, 3, num_total_tokens - 396, expect.closeTo(0.003404, 9)],
    [null, 1, 0, 0, 0, undefined],
  ]);
  expect(by.model.map(({ key }) => key)).toEqual(["tiny-a", "tiny-judge", null]);
});

test("names such as __proto__ are data", () => {
  const trace = { metrics: JSON.parse('{"__proto__": 2}'), stop_condition: "__proto__" };
  const { metrics, stop_conditions } = report([quizRecord("e", { trace })]);
  expect([Object.entries(metrics), Object.entries(stop_conditions)]).toEqual([
    [["__proto__", { mean: 2, traces: 1 }]],
    [["__proto__", 1]],
  ]);
});

describe("merging", () => {
  const options = { by: ["step", "agent", "task"] };
  const episodes = [...multi, ...trainingRun({ steps: 11, episodesPerStep: 8 }).map(toEpisode)];
  const rounded = (stats) =>
    JSON.parse(
      JSON.stringify(stats.report(), (_, value) => (typeof value === "number" ? +value.toPrecision(9) : value)),
    );

  test("two parts of a run, one sent from another thread, give the figures of the whole", () => {
    const whole = rounded(accumulate(episodes, options));
    const check = (cut) => {
      const sent = structuredClone(accumulate(episodes.slice(cut), options).snapshot());
      expect(rounded(accumulate(episodes.slice(0, cut), options).merge(sent))).toEqual(whole);
    };
    fc.assert(fc.property(fc.nat(episodes.length), check), { numRuns: 15 });
  });
});
