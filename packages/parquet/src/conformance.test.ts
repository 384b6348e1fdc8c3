import { buffer } from "node:stream/consumers";
import { buildTrainingRows, trainingColumns } from "@episodekit/samples";
import { stringifyExact, toEpisode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { fixture, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { readParquet, writeParquet } from "./index.ts";

/** The rows of a file, with each JSON cell in one spelling: Python's has spaces and ASCII escapes. */
async function comparableRows(source) {
  const respell = ([name, cell]) => [
    name,
    trainingColumns[name] === "text" ? stringifyExact(parseExact(cell), { python: true }) : cell,
  ];
  const rows = [];
  for await (const row of readParquet(source, trainingColumns)) rows.push(Object.entries(row).map(respell));
  return rows;
}

test.each([
  ["episode-0.3.1", { rules: "0.3" }],
  ["episode-0.4.0", {}],
])("the training rows of %s are Python's", async (generation, rules) => {
  const folder = fixture(`conformance/${generation}`);
  const episodes = readLines(`${folder}/episodes.jsonl`).map(toEpisode);
  const options = { ...rules, upstream: true, runId: "run-1", step: 10, createdAt: new Date("2026-08-21T12:00:00Z") };

  const ours = await comparableRows(await buffer(writeParquet(buildTrainingRows(episodes, options), trainingColumns)));

  expect(ours.length).toBeGreaterThan(30);
  expect(ours).toEqual(await comparableRows(`${folder}/training-rows.parquet`));
});
