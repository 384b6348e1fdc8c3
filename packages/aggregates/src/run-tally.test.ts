import { readFileSync } from "node:fs";
import { patch, toEpisode } from "@episodekit/schema";
import { episodeRecord, fixture, readLines, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { RunTally } from "./index.ts";

const episodes = readLines(fixture("conformance/episode-0.4.0/episodes.jsonl")).map(toEpisode);
const tallyOf = (some, tally = new RunTally()) => some.reduce((sum, episode) => sum.add(episode), tally);
const stored = (tally) => RunTally.from(JSON.parse(JSON.stringify(tally)));
const scored = (score, trainable = true) =>
  traceRecord({ agent: { config: {}, trainable }, rewards: { r: { score } } });

test("an empty run has no mean", () => {
  expect(new RunTally().summary()).toEqual({ episodes: 0, tasks: 0, avg_reward: null, avg_metrics: {}, avg_error: 0 });
});

test("fixed agents count only while the run has no trainable trace", () => {
  const tally = tallyOf([toEpisode(episodeRecord([scored(0.25, false)]))]);
  expect([tally.summary().avg_reward, tally.scoredTraces]).toEqual([0.25, 1]);
  tally.add(toEpisode(episodeRecord([scored(1), scored(0), scored(9, false)])));
  expect([tally.summary().avg_reward, tally.scoredTraces]).toEqual([0.5, 2]);
});

test("storing a tally after every episode changes no digit", () => {
  const tally = episodes.reduce((sum, episode) => stored(sum.add(episode)), new RunTally());
  expect(tally.summary()).toEqual(tallyOf(episodes).summary());
});

test("what rounding took from a sum survives storing and merging", () => {
  const [large, one, cancelling] = [1e16, 1, -1e16].map((score) => toEpisode(episodeRecord([scored(score)])));
  const merged = tallyOf([cancelling]).merge(stored(tallyOf([large, one])));
  expect(merged.summary().avg_reward).toBe(1 / 3);
});

test("merged tallies give the whole run's summary, with a shared task counted once", () => {
  const merged = tallyOf(episodes.slice(0, 1))
    .merge(tallyOf(episodes.slice(1)))
    .summary();
  const whole = tallyOf(episodes).summary();
  const closeTo = Object.entries(whole.avg_metrics).map(([name, mean]) => [name, expect.closeTo(mean, 12)]);
  expect(merged).toEqual({ ...whole, avg_metrics: Object.fromEntries(closeTo) });
  expect(tallyOf(episodes.slice(0, 2)).summary()).toMatchObject({ episodes: 2, tasks: 1 });
});

test("a non-finite score or metric is unscored", () => {
  const episode = toEpisode(episodeRecord());
  const rewards = { bad: { score: Number.NaN, weight: 1 }, good: { score: 1, weight: 1 } };
  const trace = patch(episode.traces[0], { rewards, metrics: { worse: Number.POSITIVE_INFINITY } });
  const { avg_reward, avg_metrics } = tallyOf([patch(episode, { traces: [trace] })]).summary();
  expect([avg_reward, avg_metrics]).toEqual([1, { good: 1 }]);
});

test("a tally stored in version 1 opens, and knows its tasks", () => {
  const json = JSON.parse(readFileSync(new URL("../fixtures/run-tally-v1.json", import.meta.url), "utf8"));
  const again = toEpisode(
    episodeRecord([scored(0)], { env: { id: "quiz" }, task: { type: "Quiz", data: {}, key: "a" } }),
  );
  expect(RunTally.from(json).add(again).summary()).toEqual({
    episodes: 4,
    tasks: 2,
    avg_reward: 0.5,
    avg_metrics: { r: 0.5 },
    avg_error: 0.25,
  });
});

test.each([{ version: 2 }, null])("%j is refused", (json) => {
  expect(() => RunTally.from(json)).toThrow(/this release reads 1/);
});
