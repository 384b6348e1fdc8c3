import { compareRuns, digestEpisode, RunStats, TaskScores } from "@episodekit/aggregates";
import { EpisodeTables, leaderboardOf, Selection } from "@episodekit/aggregates/tables";
import { toEpisode } from "@episodekit/schema";
import { quizRecord, scratch, writeRun } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { python } from "../python.ts";

const CASES = [
  { tasks: 2, sizes: [4], shift: 0.3, confidence: 0.999 },
  { tasks: 3, sizes: [5], shift: 0, confidence: 0.5 },
  { tasks: 10, sizes: [8], shift: -0.2, confidence: 0.95 },
  { tasks: 31, sizes: [1, 2, 7, 16], shift: 0.05, confidence: 0.9, crashes: true },
  { tasks: 4, sizes: [300, 120], shift: 0.01, confidence: 0.95, crashes: true },
  { tasks: 200, sizes: [3, 4], shift: 0.6, confidence: 0.99, crashes: true },
  { tasks: 1500, sizes: [1], shift: 0.001, confidence: 0.95 },
];

function records({ tasks, sizes, crashes }, shift, seed) {
  const draws = fc.sample(fc.noBias(fc.nat(9999)), { seed, numRuns: 2 * tasks * Math.max(...sizes) });
  const random = () => draws.pop() / 10_000;
  return Array.from({ length: tasks }, (_, idx) =>
    Array.from({ length: sizes[(idx + seed) % sizes.length] }, (_, attempt) => {
      const reward = Math.min(1, (idx % 5) / 8 + random() + shift);
      const fate = crashes ? random() : 1;
      return quizRecord(`${idx}-${attempt}`, { idx, reward, ok: fate > 0.2, ...(fate < 0.1 && { traces: [] }) });
    }),
  ).flat();
}

/** Equal to nine digits, however small, so that a p-value far in the tail is checked too. */
function expectClose(ours, theirs, path) {
  if (typeof theirs === "number") {
    expect(Math.abs(ours - theirs), `${path}: ${ours} against ${theirs}`).toBeLessThanOrEqual(1e-9 * Math.abs(theirs));
    expect(ours, path).toBeTypeOf("number");
  } else {
    for (const [key, value] of Object.entries(theirs)) expectClose(ours[key], value, `${path}.${key}`);
  }
}

test("means, standard errors, pass@k, quantiles, intervals and p-values are SciPy's", async () => {
  const dir = scratch();
  const ours = CASES.map((shape, at) => {
    const runs = [records(shape, 0, 2 * at), records(shape, shape.shift, 2 * at + 1)];
    const digests = runs.map((run) => run.map((record) => digestEpisode(toEpisode(record))));
    const stats = digests[0].reduce((all, digest) => all.add(digest), new RunStats()).report();
    const [a, b] = digests.map((run) => run.reduce((all, digest) => all.add(digest), new TaskScores()));
    const files = { a: writeRun(dir, `a${at}`, runs[0]), b: writeRun(dir, `b${at}`, runs[1]) };
    const question = { ...files, confidence: shape.confidence, ks: Object.keys(stats.pass_at_k).map(Number) };
    return { question, stats, comparison: compareRuns(a, b, shape), unpaired: compareRuns(a, b, { pairBy: "none" }) };
  });

  const answers = JSON.parse(
    await python("statistics/reference.py", [JSON.stringify(ours.map(({ question }) => question))]),
  );
  expect(answers).toHaveLength(CASES.length);
  for (const [at, { stats: theirs, comparison, unpaired }] of answers.entries()) {
    const { error_of_task_means, quantiles, ...figures } = theirs;
    const { stats } = ours[at];
    const { p50, p90, p99 } = stats.distributions.reward;
    expectClose(stats, figures, `case ${at}`);
    expectClose([p50, p90, p99], quantiles, `case ${at} quantiles`);
    expectClose(ours[at].comparison, comparison, `case ${at}`);
    expectClose(ours[at].unpaired, unpaired, `case ${at} unpaired`);
    // With equal groups, the clustered error is the plain standard error of the tasks' means.
    if (!CASES[at].crashes) expectClose(stats.reward_standard_error, error_of_task_means, `case ${at} sem`);
  }
});

test("the interval of a count is Wilson's, and that of a leaderboard's difference is a stratified t-interval", async () => {
  const digest = (options) => digestEpisode(toEpisode(quizRecord("e", options)));
  const counted = (solved, tasks) =>
    Array.from({ length: tasks }, (_, idx) => digest({ idx, reward: +(idx < solved) }))
      .reduce((stats, one) => stats.add(one), new RunStats())
      .report().reward_interval;
  const counts = [
    [0, 25],
    [25, 25],
    [0, 1],
    [4, 10],
    [37, 200],
  ];

  const sizes = { small: 12, large: 50 };
  const score = (model, idx) => ((idx * (model + 2)) % 7) / 7 / (model + 1);
  const tasks = (size) => Array.from({ length: size }, (_, idx) => idx);
  const digests = [0, 1, 2].flatMap((model) =>
    Object.entries(sizes).flatMap(([id, size]) =>
      tasks(size).map((idx) => ({
        ...digest({ idx, env: { id }, reward: score(model, idx) }),
        run: { name: `${model}`, label: `${model}` },
      })),
    ),
  );
  const { rows } = leaderboardOf(new Selection(new EpisodeTables(digests)));
  const differences = Object.values(sizes).map((size) => tasks(size).map((idx) => score(1, idx) - score(0, idx)));

  const theirs = JSON.parse(
    await python("statistics/intervals.py", [JSON.stringify({ counts, differences, pairs: 3 })]),
  );
  for (const [at, [solved, size]] of counts.entries()) {
    expect(counted(solved, size)).toEqual(theirs.wilson[at].map((end) => expect.closeTo(end, 12)));
  }
  // Wilson and Hilferty's formula is approximate, and errs outwards.
  for (const [at, limit] of theirs.poisson.entries()) {
    const gap = limit - 100 * counted(at + 1, 100)[0];
    expect(gap).toBeGreaterThan(0);
    expect(gap).toBeLessThan(0.02);
  }
  expectClose(rows[1].difference_interval, theirs.difference, "difference");
});
