import { toEpisode } from "@episodekit/schema";
import { episodeRecord, taskRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { buildTrainingRows, MAX_REQUEST_BYTES, trainingColumns } from "./index.ts";

const rowsOf = (episodes, options) => [...buildTrainingRows(episodes, { runId: "run", step: 3, ...options })];
const single = (fields) => toEpisode(episodeRecord([traceRecord(fields)]));

test("a row without messages is kept with no tokens; `upstream` drops it and leaves a gap", () => {
  const episodes = [toEpisode(episodeRecord([])), single({ nodes: [] }), single()];
  const ours = rowsOf(episodes, { firstSampleId: 2 ** 32 });
  expect(ours.map((row) => row.sample_id - 2 ** 32)).toEqual([0, 1, 2]);
  expect(ours[0]).toMatchObject({ trajectory: "[]", reward: null, num_input_tokens: 0, num_output_tokens: 0 });
  expect(Object.keys(ours[0])).toEqual(Object.keys(trainingColumns));

  const notes = [];
  const theirs = rowsOf(episodes, { upstream: true, onNote: (note) => notes.push(note) });
  expect([theirs.map((row) => row.sample_id), notes]).toEqual([[1], ["dropped", "dropped"]]);
});

test("each row of an oversized episode has its own trace's advantage; with `upstream`, the first one's", () => {
  const traces = [0.5, -0.5].map((advantage) => traceRecord({ info: { advantage } }));
  const episode = toEpisode(episodeRecord(traces, { log: "x".repeat(MAX_REQUEST_BYTES) }));
  const advantages = (options) =>
    rowsOf([episode], options).flatMap((row) => [row.advantage, JSON.parse(row.trajectory)[0].advantage]);
  expect(advantages({})).toEqual([0.5, 0.5, -0.5, -0.5]);
  expect(advantages({ upstream: true })).toEqual([0.5, 0.5, 0.5, 0.5]);
});

test("values that their column cannot hold do not cost the row", () => {
  const episodes = [2n ** 63n - 1n, 2n ** 63n].map((idx) =>
    single({ task: taskRecord({ idx }), info: { advantage: "high" } }),
  );
  expect(rowsOf(episodes)).toMatchObject([
    { problem_id: 2n ** 63n - 1n, advantage: null },
    { problem_id: 1, task: expect.stringContaining("9223372036854775808") },
  ]);
});
