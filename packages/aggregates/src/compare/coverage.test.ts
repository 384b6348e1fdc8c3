// How often each 95% interval holds the truth, in seeded simulations. With 1,000 trials, one point is about 1.5 errors.
import { toEpisode } from "@episodekit/schema";
import { quizRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { digestEpisode } from "../digest/digest.ts";
import { rewardRange, scoreInterval } from "../stats/clustered-mean.ts";
import { EpisodeTables, leaderboardOf, Selection } from "../tables/index.ts";
import { pairedTest, unpairedTest } from "./t-test.ts";
import { taskMean } from "./task-mean.ts";

const TRIALS = Number(process.env.RUNS ?? 1000);

let state = 1;
function random() {
  state = (state + 0x9e3779b9) | 0;
  const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
}
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const solved = (chance, attempts = 1) => times(attempts, () => +(random() < chance)).reduce((a, b) => a + b) / attempts;
/** The chance of a random task, for a model whose mean is `mean`. One draw gives the same task for any model. */
const chance = (mean, draw = random()) => draw ** (1 / mean - 1);

function coverage(name, truth, interval) {
  state = 1;
  const held = times(TRIALS, interval).filter(([low, high]) => low <= truth && truth <= high).length / TRIALS;
  if (process.env.RUNS) console.log(`${name}: ${held}`);
  return held;
}

/** Each makes the scores of two models on the same tasks, given their means. */
const DESIGNS = {
  "3 tasks": (means) => sample(means, 3),
  "8 tasks": (means) => sample(means, 8),
  "25 tasks": (means) => sample(means, 25),
  "100 tasks": (means) => sample(means, 100),
  "12 tasks of 4 attempts": (means) => sample(means, 12, { attempts: 4 }),
  "8 clusters of 1 to 8 tasks": (means) => {
    const clusters = times(8, (at) => sample(means, at + 1, { draw: random(), cluster: `c${at}` }));
    return means.map((_, model) => clusters.flatMap((scores) => scores[model]));
  },
  "environments of 8 and 40 tasks": (means) => {
    const [hard, easy] = [-0.01, 0.01].map((shift) => means.map((mean) => mean + shift));
    const envs = [sample(hard, 8, { env: "hard" }), sample(easy, 40, { env: "easy" })];
    return means.map((_, model) => envs.flatMap((scores) => scores[model]));
  },
};

function sample(means, tasks, { attempts = 1, draw, ...place } = {}) {
  const draws = times(tasks, () => draw ?? random());
  return means.map((mean) => draws.map((own) => ({ value: solved(chance(mean, own), attempts), ...place })));
}

test.each(Object.entries(DESIGNS))("the interval of a reward holds for %s", (name, design) => {
  for (const mean of [0.02, 0.5, 0.9]) {
    const held = coverage(`reward, ${name}, ${mean}`, mean, () => {
      const [tasks] = design([mean]);
      return scoreInterval(taskMean(tasks), rewardRange([]));
    });
    expect(held).toBeGreaterThan(0.9);
  }
});

test.each(Object.entries(DESIGNS))("the interval of a difference holds for %s", (name, design) => {
  for (const [a, b] of [
    [0.5, 0.5],
    [0.02, 0.08],
    [0.3, 0.9],
  ]) {
    const paired = () => pairedTest(...design([a, b]), 0.95).confidence_interval;
    const unpaired = () => unpairedTest(design([a])[0], design([b])[0], 0.95).confidence_interval;
    expect(coverage(`paired, ${name}, ${a} ${b}`, b - a, paired)).toBeGreaterThan(0.9);
    expect(coverage(`unpaired, ${name}, ${a} ${b}`, b - a, unpaired)).toBeGreaterThan(0.9);
  }
});

test("a small and steady gain in a graded reward is still found", () => {
  const a = times(30, (at) => ({ value: at / 40 }));
  const b = a.map(({ value }, at) => ({ value: value + 0.01 + (at % 3) / 100 }));
  expect(pairedTest(a, b, 0.95).confidence_interval[0]).toBeGreaterThan(0.015);
});

test("eight equal models seldom get different ranks", () => {
  const digests = times(30, (idx) =>
    [0, 1].map((reward) => digestEpisode(toEpisode(quizRecord("e", { idx, reward })))),
  );
  state = 1;
  const split = times(100, () => {
    const chances = times(30, () => chance(0.5));
    const run = (at) =>
      chances.map((own, idx) => ({ ...digests[idx][solved(own)], run: { name: "m", label: `${at}` } }));
    const { rows } = leaderboardOf(new Selection(new EpisodeTables(times(8, run).flat())));
    expect(rows).toHaveLength(8);
    return rows.some(({ rank }) => rank !== 1);
  });
  expect(split.filter(Boolean).length).toBeLessThanOrEqual(7);
});
