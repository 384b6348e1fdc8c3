import { readFileSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { derivedFigures, fixture, readJsonl, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import * as aggregates from "./index.ts";

const episodesOf = (generation) => readLines(fixture(`conformance/${generation}/episodes.jsonl`)).map(toEpisode);
const casesOf = (generation) => readJsonl(fixture(`conformance/${generation}/expected.jsonl`));

describe.each([
  ["episode-0.3.1", { rules: "0.3" }],
  ["episode-0.4.0", {}],
])("what Python derives from %s", (generation, options) => {
  const episodes = episodesOf(generation);

  test.each(casesOf(generation).map((line, index) => ({ ...line, episode: episodes[index] })))("$case", (line) => {
    expect(derivedFigures(aggregates, line.episode, options)).toEqual([line.aggregates, line.details]);
  });

  test("the run's metrics", () => {
    const {
      episodes: count,
      tasks,
      ...metrics
    } = episodes.reduce((tally, episode) => tally.add(episode), new aggregates.RunTally()).summary();
    expect(metrics).toEqual(JSON.parse(readFileSync(fixture(`conformance/${generation}/run-metrics.json`), "utf8")));
    expect(count).toBe(episodes.length);
  });
});

test("records of 0.3.1, as they are, give the figures that 0.4.0 derives from them", () => {
  const episodes = episodesOf("episode-0.3.1");
  const expected = casesOf("episode-0.4.0").slice(0, episodes.length);
  expect(episodes.map((episode) => derivedFigures(aggregates, episode, { rules: "0.4" }))).toEqual(
    expected.map((line) => [line.aggregates, line.details]),
  );
});
