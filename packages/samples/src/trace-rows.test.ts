import { toEpisode } from "@episodekit/schema";
import { episodeRecord, fixture, readJsonl, readLines, taskRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { traceColumns, traceRows } from "./index.ts";

const folder = fixture("conformance/episode-0.4.0");

test("each trace's row has every column, and the figures that Python derives", () => {
  const expected = readJsonl(`${folder}/expected.jsonl`);
  for (const [index, line] of readLines(`${folder}/episodes.jsonl`).entries()) {
    const { aggregates, details } = expected[index];
    const rows = traceRows(toEpisode(line));
    for (const row of rows) expect(Object.keys(row)).toEqual(Object.keys(traceColumns));
    expect(rows.filter((row) => row.trace_id !== null)).toMatchObject(
      details.traces.map(({ usage, branches, ...counts }, trace) => ({
        ...counts,
        ...usage,
        episode_id: aggregates.episode_id,
        num_branches: branches.length,
        reward: aggregates.rewards[trace],
        agent_seconds: aggregates.agent_seconds[trace],
        error_type: aggregates.trace_error_types[trace] ?? aggregates.last_error_type,
      })),
    );
  }
});

test("an episode without traces has one row, with its task and its error", () => {
  const errors = [{ type: "EnvError", message: "no sandbox" }];
  expect(traceRows(toEpisode(episodeRecord([], { ok: false, errors })))).toMatchObject([
    { trace_id: null, episode_ok: false, error_message: "no sandbox", reward: null, prompt: "When is high tide?" },
  ]);
});

test("a judge's row has the episode's task index, but its own answer", () => {
  const judge = traceRecord({ task: taskRecord({ idx: 900, answer: 2n ** 64n + 1n }), timing: { start: 1e300 } });
  expect(traceRows(toEpisode(episodeRecord([judge])))).toMatchObject([
    { task_idx: 0, answer: "18446744073709551617", reply: "At two.", started_at: null },
  ]);
});

test("the step and kind are the record's unless the caller knows better", () => {
  const run = { type: "train", id: "r", work: { type: "eval", step: 4 } };
  const episode = toEpisode(episodeRecord(undefined, { run }));
  expect(traceRows(episode)).toMatchObject([{ run_id: "r", kind: "eval", step: 4, model: null }]);
  expect(traceRows(episode, { kind: "train", step: 5, model: "m" })).toMatchObject([
    { kind: "train", step: 5, model: "m" },
  ]);
});
