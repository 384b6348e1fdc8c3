import { toEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { digestEpisode, episodeTotals, RunStats, RunTally } from "../index.ts";

const digest = (record) => digestEpisode(toEpisode(record));

/** Through a snapshot for each episode, so that merging is tested too. */
const report = (records) =>
  records.reduce((all, record) => all.merge(new RunStats().add(digest(record)).snapshot()), new RunStats()).report();

/** One task, which the policy of step 1 never solves and that of step 2 always does. */
const attempts = (fields) => [1, 1, 2, 2].map((step, i) => quizRecord(`e${i}`, { reward: step - 1, ...fields(step) }));

const during = (type, step) => ({ run: { type: "train", id: "r", work: { type, step } } });

test.each([
  ["groups, even of one step", (step) => ({ ...during("train", 1), group: { id: `g${step}` } })],
  ["steps, where there are no groups", (step) => during("train", step)],
  ["the steps that were evaluated", (step) => during("eval", step)],
])("in a training run, pass@k is taken within %s", (_, fields) => {
  const { tasks, pass_at_k, pass_k_tasks, pass_k_within } = report(attempts(fields));
  expect([tasks, pass_at_k, pass_k_tasks, pass_k_within]).toEqual([1, { 1: 0.5, 2: 0.5 }, { 1: 2, 2: 2 }, "group"]);
});

test("a task that one step drew twice does not take k past the group size", () => {
  const records = [0, 0, 1, 1, 2, 2, 2, 2].map((idx, i) => quizRecord(`e${i}`, { idx, ...during("train", 1) }));
  expect(report(records).pass_k_tasks).toEqual({ 1: 3, 2: 3 });
});

test("outside training, a task's groups are pooled", () => {
  expect(report(attempts((step) => ({ group: { id: `g${step}` } })))).toMatchObject({
    pass_at_k: { 4: 1 },
    pass_k_within: "task",
  });
});

function panel(...traces) {
  const record = quizRecord("e");
  return { ...record, traces: traces.map((fields, i) => ({ ...record.traces[0], id: `t${i}`, ...fields })) };
}

test("a dropped trace leaves its episode the reward of the others", () => {
  const record = panel({ dropped: "", rewards: { correct: { score: 0 } } }, {});
  expect(episodeTotals(digest(record))).toMatchObject({ reward: 1, dropped: null });
  expect(report([record])).toMatchObject({ avg_reward: 1, scored_traces: 1, avg_dropped: 0.5, pass_at_k: { 1: 1 } });
});

test("when every trainable trace is dropped, a judge's does not take its place", () => {
  const record = panel({ dropped: "tampered" }, { agent: { config: {}, trainable: false } });
  const { pass_at_k, ...figures } = report([record]);
  expect(pass_at_k).toEqual({});
  expect(figures).toMatchObject({
    avg_reward: null,
    dropped_reasons: { tampered: 1 },
    tasks_solved: { none: 0, all: 0 },
  });
  expect(new RunTally().add(toEpisode(record)).summary()).toMatchObject({ avg_reward: null, dropped_traces: 1 });
});

test("merged episodes are judged by the pass threshold of the statistics that take them", () => {
  const other = new RunStats().add(digest(quizRecord("e", { reward: 0.5 })));
  expect(new RunStats({ passThreshold: 0.5 }).merge(other.snapshot()).report().pass_at_k).toEqual({ 1: 1 });
});

test("where no trace has a reward or usage, the figures are unknown and not 0", () => {
  const unscored = quizRecord("e", { ok: false, trace: { rewards: {}, calls: [] } });
  const stats = new RunStats({ by: ["step"] }).add(digest(unscored)).report();
  expect(stats).toMatchObject({ avg_reward: null, distributions: { reward: null, total_tokens: null } });
  expect(stats.by.step).toMatchObject([{ avg_reward: null, reward_range: null }]);
  expect(report([unscored, quizRecord("f")]).avg_reward).toBe(0.5);
});
