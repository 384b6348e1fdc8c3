import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as aggregates from "@episodekit/aggregates";
import { writeParquet } from "@episodekit/parquet";
import { buildTrainingRows, SampleBuilder, trainingColumns } from "@episodekit/samples";
import { stringifyExact, toEpisode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { derivedFigures, fixture, readJsonl, readLines } from "@episodekit/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { NEWEST, python } from "../python.ts";
import { readTables } from "./tables.ts";

const SEED = process.env.EPISODEKIT_PARITY_SEED ?? "1";
const COUNT = process.env.EPISODEKIT_PARITY_EPISODES ?? "400";

const root = mkdtempSync(join(tmpdir(), "episodekit-parity-"));
afterAll(() => rmSync(root, { recursive: true }));

const episodesIn = (folder) => readLines(join(folder, "episodes.jsonl")).map(toEpisode);
const generated = new Map();

/** The folder of random vectors that a release of verifiers wrote. */
function randomVectors(environment) {
  const dir = join(root, environment);
  if (!generated.has(dir)) generated.set(dir, python("parity/vectors.py", [dir, SEED, COUNT], { environment }));
  return generated.get(dir).then(() => dir);
}

describe.each([
  [NEWEST, "0.4"],
  ["verifiers-0.3.1", "0.3"],
])("random episodes of %s, under rules %s", (environment, rules) => {
  let dir = "";
  let episodes = [];

  beforeAll(async () => {
    dir = await randomVectors(environment);
    episodes = episodesIn(dir);
    expect(episodes).toHaveLength(Number(COUNT));
  });

  test("they have the figures that verifiers derives", () => {
    for (const [index, line] of readJsonl(join(dir, "expected.jsonl")).entries()) {
      expect(derivedFigures(aggregates, episodes[index], { rules }), line.case).toEqual([
        line.aggregates,
        line.details,
      ]);
    }
  });

  test("their run has Python's metrics, to the last digit", () => {
    const tally = episodes.reduce((tally, episode) => tally.add(episode), new aggregates.RunTally());
    const { avg_reward, avg_metrics, avg_error } = tally.summary();
    const expected = parseExact(readFileSync(join(dir, "run-metrics.json"), "utf8"));
    expect({ avg_reward, avg_metrics, avg_error }).toEqual(expected);
  });

  test("their samples are Python's, byte for byte in its spelling", () => {
    const builder = new SampleBuilder({ rules, upstream: true });
    const ours = episodes.flatMap((episode) => builder.add(episode));
    const theirs = readLines(join(dir, "samples.jsonl"));
    expect(ours).toHaveLength(theirs.length);
    for (const [index, { json }] of ours.entries()) {
      expect(stringifyExact(parseExact(json), { python: true })).toBe(theirs[index]);
    }
  });
});

test("pyarrow finds upstream's schema, compression and rows in our training Parquet", async () => {
  const sources = [
    { folder: await randomVectors(NEWEST), rules: "0.4" },
    { folder: fixture("conformance/episode-0.4.0"), rules: "0.4" },
    { folder: fixture("conformance/episode-0.3.1"), rules: "0.3" },
  ];
  const files = [];
  for (const { folder, rules } of sources) {
    const options = { rules, upstream: true, runId: "run-1", step: 10, createdAt: new Date("2026-08-21T12:00:00Z") };
    const ours = join(root, `ours-${files.length}.parquet`);
    await writeFile(ours, writeParquet(buildTrainingRows(episodesIn(folder), options), trainingColumns));
    files.push(ours, join(folder, "training-rows.parquet"));
  }

  const tables = await readTables("pyarrow", ...files);
  for (let index = 0; index < tables.length; index += 2) {
    expect(tables[index].rows.length).toBeGreaterThan(30);
    expect(tables[index], files[index + 1]).toEqual(tables[index + 1]);
  }
});
