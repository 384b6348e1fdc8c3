import { readFileSync } from "node:fs";
import { patch, stringifyExact, toEpisode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { fixture, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { buildSamples, MAX_REQUEST_BYTES, SampleBuilder } from "./index.ts";

const inPythonSpelling = (value) => stringifyExact(value, { python: true });

test("prime-runs' samples of verifiers 0.4.1.dev86 are ours, byte for byte, dropped traces included", () => {
  const episodes = readLines(fixture("next-release/records/run/traces.jsonl")).map(toEpisode);
  const expected = readLines(fixture("next-release/records/samples.jsonl"));
  expect([...buildSamples(episodes)].map(inPythonSpelling)).toEqual(
    expected.map((line) => inPythonSpelling(parseExact(line))),
  );
});

describe.each([
  ["episode-0.3.1", { rules: "0.3" }],
  ["episode-0.4.0", {}],
])("Python's samples of %s", (generation, rules) => {
  const options = { ...rules, upstream: true };
  const folder = fixture(`conformance/${generation}`);
  const episodes = readLines(`${folder}/episodes.jsonl`).map(toEpisode);
  const expected = readLines(`${folder}/samples.jsonl`);

  test("are ours, byte for byte", () => {
    expect([...buildSamples(episodes, options)].map(inPythonSpelling)).toEqual(expected);
  });

  test("are what a builder's text says, with the same kinds of number", () => {
    const builder = new SampleBuilder(options);
    const rows = episodes.flatMap((episode) => builder.add(episode));
    expect(rows.map((row) => inPythonSpelling(parseExact(row.json)))).toEqual(expected);
    expect(rows.map((row) => row.json)).toEqual(rows.map((row) => stringifyExact(row.sample)));
  });

  describe("at the size limit", () => {
    const limit = JSON.parse(readFileSync(`${folder}/size-limit.json`, "utf8"));
    const episode = episodes.find(({ id }) => id === limit.rows_when_over[0].episode_id);
    const rowsWithPad = (bytes) => {
      const trace = episode.traces[limit.trace];
      const pad = "é".repeat(1000) + "x".repeat(bytes - 2000);
      const traces = episode.traces.with(limit.trace, patch(trace, { info: patch(trace.info, { pad }) }));
      return new SampleBuilder(options).add(patch(episode, { traces }));
    };

    test("the largest episode that fits fills a request", () => {
      const rows = rowsWithPad(limit.max_pad_bytes);
      expect(rows.map((row) => row.whole)).toEqual([true]);
      expect(Buffer.byteLength(`{"samples":[${rows[0].json}]}`)).toBe(MAX_REQUEST_BYTES);
    });

    test("one byte more gives a row for each trace", () => {
      const rows = rowsWithPad(limit.max_pad_bytes + 1);
      expect(rows.map((row) => row.sample)).toMatchObject(limit.rows_when_over);
      expect(rows.some((row) => row.whole || row.sample.info?.native_wrapper)).toBe(false);
    });
  });
});
