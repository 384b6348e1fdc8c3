import { compareRuns, digestEpisode, TaskScores } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { wording } from "../src/index.ts";

/** A run from `[key, index, reward, more]` for each episode. */
function run(episodes, { taskField, agents } = {}) {
  const scores = new TaskScores({ agents });
  for (const [key, idx, reward, { data, ...more } = {}] of episodes) {
    const record = quizRecord("e", { reward, task: { type: "Task", key, data: { idx, ...data } }, ...more });
    scores.add(digestEpisode(toEpisode(record), { taskField }));
  }
  return scores;
}
const graded = (rewards, prefix = "t") => run(rewards.map((reward, idx) => [prefix + idx, idx, reward]));

test("the interval is that of a paired t-test", () => {
  const comparison = compareRuns(graded([1, 0.5, 1, 0.5, 0.25, 0]), graded([1, 1, 1, 1, 1, 0.5]));
  expect(comparison).toMatchObject({
    paired_tasks: 6,
    mean_difference: 0.375,
    standard_error: expect.closeTo(0.125, 12),
    // The 97.5th percentile of Student's t with five degrees of freedom is 2.570582.
    confidence_interval: [expect.closeTo(0.375 - 0.125 * 2.570582, 6), expect.closeTo(0.375 + 0.125 * 2.570582, 6)],
    p_value: expect.closeTo(0.030099, 6),
    won: 4,
    lost: 0,
    tied: 2,
  });
});

test.each([
  [[], [1], "No task is in both runs."],
  [[0], [1], "One task is too few to tell the runs apart."],
  [[0, 0, 0.1], [1, 1, 1], "There are too few independent tasks to tell the runs apart."],
  [[0, 1, 0, 1, 0, 1], [0, 1, 0, 1, 0, 1], "The runs did the same on every task."],
  [
    [0.1, 0.2, 0.7, 0, 0.3, 0.5],
    [0.3, 0.4, 0.9, 0.2, 0.5, 0.7],
    "B did better than A by the same amount on every task.",
  ],
])("%j against %j has no p-value: %s", (a, b, verdict) => {
  const comparison = compareRuns(graded(a), graded(b));
  expect([comparison.p_value, wording.verdict(comparison)]).toEqual([null, verdict]);
});

test("each task weighs the same, and an episode that crashed counts against its run", () => {
  const a = run([
    ["x", 0, 1],
    ["x", 0, 1],
    ["x", 0, 1],
    ["y", 1, 0],
  ]);
  const b = run([
    ["x", 0, 1],
    ["x", 0, 1, { ok: false, traces: [] }],
    ["y", 1, 0],
  ]);
  expect(compareRuns(a, b)).toMatchObject({ mean_a: 0.5, mean_b: 0.25, lost: 1, tied: 1 });
});

test("the same rewards in another order are a tie", () => {
  const [a, b] = [
    [0.1, 0.2, 0.3],
    [0.3, 0.2, 0.1],
  ].map((rewards) => run(rewards.map((reward) => ["x", 0, reward])));
  expect(compareRuns(a, b).tied).toBe(1);
});

test("runs with different prompts join by index, and what is left over is named", () => {
  const comparison = compareRuns(graded([0, 0, 0], "old"), graded([1, 0], "new"));
  expect(comparison).toMatchObject({ paired_by: { key: 0, index: 2 }, only_in_a: [{ key: "old2" }], only_in_b: [] });
  expect(compareRuns(graded([0], "old"), graded([1], "new"), { pairBy: "key" }).paired_tasks).toBe(0);
});

test("runs that were shuffled differently are not joined by index", () => {
  const comparison = compareRuns(
    run([
      ["x", 0, 0],
      ["y", 1, 0],
      ["p", 2, 0],
    ]),
    run([
      ["y", 0, 0],
      ["x", 1, 0],
      ["q", 2, 0],
    ]),
  );
  expect(comparison).toMatchObject({
    paired_by: { key: 2, index: 0 },
    only_in_a: [{ key: "p" }],
    only_in_b: [{ key: "q" }],
  });
});

test("environments are kept apart when a run has several, and crossing them draws a caution", () => {
  const other = { env: { id: "other" } };
  const b = run([["z", 0, 1, other]]);
  expect(
    compareRuns(
      run([
        ["x", 0, 0],
        ["y", 0, 1, other],
      ]),
      b,
    ),
  ).toMatchObject({ tied: 1, only_in_a: [{ key: "x" }] });
  expect(wording.cautions(compareRuns(graded([0]), b))).toEqual([expect.stringContaining("different environments")]);
});

test("environments whose names differ pair by id, unless a run has several of that id", () => {
  const of = (...envs) => run(envs.map(([id, name], at) => [`${envs.length}-${at}`, 0, 1, { env: { id, name } }]));
  const paired = (a, b) => compareRuns(a, b, { pairBy: "index" }).pairs.map((pair) => [pair.a.env, pair.b.env]);
  const unnamed = of(["sums"], ["code"]);
  // The first is a request that failed: it has the name for its id.
  const named = of(["math", "math"], ["sums", "math"], ["code", "easy"], ["code", "hard"]);
  expect(paired(unnamed, named)).toEqual([["sums", "math"]]);
  expect(paired(named, of(["code", "easy"], ["code", "tough"]))).toEqual([["easy", "easy"]]);
  expect(
    wording.cautions(compareRuns(of(["sums"]), run([["z", 0, 1, { env: { id: "sums", name: "math" } }]]))),
  ).toEqual([]);
});

test("a nested field joins tasks, and a task without it stays alone", () => {
  const withId = (id) => ({ data: { info: { id } } });
  const a = run(
    [
      ["a", 0, 0, withId(7)],
      ["b", 1, 0],
    ],
    { taskField: "info.id" },
  );
  const b = run(
    [
      ["c", 5, 1, withId("7")],
      ["d", 1, 0],
    ],
    { taskField: "info.id" },
  );
  expect(compareRuns(a, b, { pairBy: "field" })).toMatchObject({ paired_tasks: 1, mean_difference: 1 });
});

test("one agent of a game can be compared alone", () => {
  const player = (name, score) => ({ ...quizRecord(name, { reward: score }).traces[0], agent: { name, config: {} } });
  const game = (white) => [["x", 0, 0, { traces: [player("white", white), player("black", -white)] }]];
  const difference = (options) => compareRuns(run(game(-1), options), run(game(1), options)).mean_difference;
  expect([difference({}), difference({ agents: ["white"] })]).toEqual([0, 2]);
});
