import { compareRuns, digestEpisode, TaskScores } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { wording } from "../src/index.ts";

/** Twenty tasks. Each reward is solved on the first so many of them. */
function run(solved, weights = {}, firstTask = 0) {
  const scores = new TaskScores();
  for (let at = 0; at < 20; at++) {
    const terms = Object.entries(solved).map(([name, tasks]) => [
      name,
      { score: +(at < tasks), weight: weights[name] ?? 1 },
    ]);
    const trace = { rewards: Object.fromEntries(terms), metrics: at < 5 ? { calls: at } : {} };
    scores.add(digestEpisode(toEpisode(quizRecord("e", { idx: firstTask + at, trace }))));
  }
  return scores;
}

test("a better total does not hide a reward that fell", () => {
  const comparison = compareRuns(run({ correct: 9, judge: 4 }), run({ correct: 4, judge: 20 }));
  expect(comparison.components).toMatchObject([
    { name: "correct", kind: "reward", mean_a: 0.45, mean_b: 0.2, mean_difference: -0.25, tasks: { a: 20, b: 20 } },
    { name: "judge", mean_difference: 0.8 },
    { name: "calls", kind: "metric", mean_a: 2, mean_difference: 0, tasks: { a: 5, b: 5 } },
  ]);
  expect(comparison.disagreement).toEqual({ better: [null, "judge"], worse: ["correct"] });
  expect(wording.verdict(comparison)).toBe("B is better than A. That holds only for the total: its rewards disagree.");
  expect(wording.cautions(comparison)).toEqual([expect.stringContaining("worse at correct (0.450 to 0.200)")]);
});

test.each([
  ["rise together", { correct: 15, other: 18 }, {}, null],
  ["differ by one task", { correct: 18, other: 9 }, {}, null],
  ["are a gain and a smaller penalty", { correct: 18, other: 2 }, { other: -1 }, null],
  ["are a gain and a larger penalty", { correct: 18, other: 18 }, { other: -1 }, ["other"]],
  ["include an unweighted one that fell", { correct: 18, other: 2 }, { other: 0 }, ["other"]],
])("rewards that %s", (_, after, weights, worse) => {
  const { disagreement } = compareRuns(run({ correct: 10, other: 10 }, weights), run(after, weights));
  expect(disagreement?.worse ?? null).toEqual(worse);
});

test("different tasks can be compared unpaired", () => {
  const comparison = compareRuns(run({ correct: 4 }), run({ correct: 16 }, {}, 100), { pairBy: "none" });
  expect(comparison).toMatchObject({ test: "unpaired", paired_tasks: 0, mean_a: 0.2, mean_b: 0.8 });
  expect(comparison.standard_error).toBeCloseTo(Math.sqrt((2 * 0.16) / 19));
  expect([wording.verdict(comparison), wording.pairing(comparison)]).toEqual([
    "B is better than A.",
    "20 tasks in A and 20 in B, not paired",
  ]);
});

test("a classic run's rewards are found among its metrics", () => {
  const classic = (reward, correct, turns) => {
    const scores = new TaskScores();
    for (let id = 0; id < 20; id++) {
      const metrics = { correct_answer_reward_func: +(id < correct), num_turns: turns };
      scores.add(digestEpisode(toEpisode({ example_id: id, prompt: "Q", completion: "A", reward, metrics })));
    }
    return scores;
  };
  expect(compareRuns(classic(0, 10, 5), classic(1, 2, 1)).disagreement).toEqual({
    better: [null],
    worse: ["correct_answer_reward_func"],
  });
});
