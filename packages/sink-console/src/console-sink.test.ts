import { RunTally } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import { fixture, readLines } from "@episodekit/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import sink from "./index.ts";

afterEach(() => vi.restoreAllMocks());

function capture(name = "stdout", { error = undefined, ...traits } = {}) {
  const stream = { text: "", isTTY: false, listeners: () => [], once() {}, ...traits };
  stream.write = (text, done) => {
    stream.text += text;
    done(error);
  };
  vi.spyOn(process, name, "get").mockReturnValue(stream);
  return stream;
}

const { signal } = new AbortController();
const episodes = readLines(fixture("sample-run/multi/traces.jsonl")).map(toEpisode);
const batch = { type: "episodes", id: "b", kind: "eval", episodes };
const open = (stream = "stdout") => sink.open({ run: { name: "multi" }, options: { stream } });

test("a run reads as a line an episode and a summary, with no escapes when piped", async () => {
  const stdout = capture();
  const writer = open();
  await writer.write(batch, signal);
  await writer.write({ ...batch, maybeDelivered: true }, signal);
  await writer.write({ type: "metrics", id: "m", step: 3, values: { loss: 0.123456, tokens: 123456.7 } }, signal);
  const summary = { episodes: 12, tasks: 6, avg_reward: 0.5, avg_error: 0.25, avg_metrics: { correct: 0.5 } };
  await writer.finish({ status: "completed", summary }, signal);
  expect(stdout.text).toMatchInlineSnapshot(`
    "ok      f7aac533  panel+sums  #0    reward  1.000   5 turns     192 tokens    0.2 s
    ok      05a38b78  panel+sums  #0    reward  1.000   5 turns     192 tokens    0.2 s
    failed  37dcd552  panel+sums  #1    reward      -   0 turns       0 tokens           EnvError: Panel.run(): RuntimeError: fixture file is missing
    ok      556cdf16  panel+sums  #1    reward  1.000   5 turns     192 tokens    0.2 s
    ok      b29c9ecb  panel+sums  #2    reward  1.000   5 turns     256 tokens    0.2 s
    ok      b1dfe7c7  panel+sums  #2    reward  1.000   5 turns     256 tokens    0.2 s
    failed  d0bb954e  panel+sums  #3    reward  1.000   5 turns     312 tokens    0.2 s  EnvError: Panel.finalize(): ValueError: verdict could not be read
    ok      e66c0255  panel+sums  #3    reward  1.000   5 turns     312 tokens    0.2 s
    failed  7b2b6a4c  panel+sums  #4    reward  0.000   3 turns     114 tokens    0.1 s  ProviderError: upstream 500: {"error":{"message":"backend overloaded"}}
    failed  ca924ad8  panel+sums  #4    reward  0.000   2 turns      96 tokens    0.2 s  HarnessError: harness 'sums' exited 1: tool arguments are not JSON
    ok      66ae6517  panel+sums  #5    reward  0.000   5 turns     192 tokens    0.1 s
    failed  386c4be8  panel+sums  #5    reward  0.000   5 turns     192 tokens    0.2 s  TaskError: task SumTask scoring: ValueError: reply is not a number
    step 3 metrics  loss 0.1235  tokens 123457
    multi completed: 12 episodes of 6 tasks, mean reward 0.500, error rate 25.0%
      correct 0.5
    "
  `);
});

test("a terminal gets colour, but none of a record's own control characters", async () => {
  const stderr = capture("stderr", { isTTY: true, hasColors: () => true });
  const text = "\x1b]0;x\x07\n";
  const task = { type: "T", data: { name: text } };
  const episode = toEpisode({ id: text, env: { id: text }, task, errors: [{ type: text, message: text }] });
  await open("stderr").write({ ...batch, episodes: [episode] }, signal);
  expect(stderr.text).toContain("\x1b[31mfailed");
  expect(stderr.text).not.toContain("\x1b]");
  expect(stderr.text.split("\n")).toHaveLength(2);
});

test("once the reader has gone, episodes count as skipped", async () => {
  capture("stdout", { error: new Error("EPIPE") });
  expect(await open().write(batch, signal)).toEqual({ skipped: episodes.map(({ id }) => id) });
});

describe("the console sink", () => {
  // A line shows only the start of an id, and not its run, so the test notes what each run prints.
  let stdout = { text: "" };
  const runs = new Map();
  const listing = {
    ...sink,
    open(context) {
      const writer = sink.open(context);
      const noted = runs.get(context.run.id) ?? { ids: [], text: "" };
      runs.set(context.run.id, noted);
      async function write(batch, signal) {
        const { length } = stdout.text;
        noted.ids.push(...(batch.episodes ?? []).map(({ id }) => id));
        return writer.write(batch, signal).finally(() => {
          noted.text += stdout.text.slice(length);
        });
      }
      return { ...writer, write };
    },
  };
  function destination() {
    stdout = capture();
    const printed = (run, pattern) => Array.from(runs.get(run.id).text.matchAll(pattern), ([, part]) => part);
    return {
      read: (run) =>
        printed(run, /^(?:ok {6}|failed {2})(.*)/gm).map((rest) =>
          runs.get(run.id).ids.find((id) => rest.startsWith(id.slice(0, 8))),
        ),
      readMetrics: (run) => printed(run, /^step (\d+) metrics/gm).map((step) => ({ step: Number(step) })),
    };
  }
  const tests = contractTests({ sink: listing, destination, delivery: "at-least-once" });
  for (const { name, run } of tests) test(name, run);
});

test("a dropped trace shows its reason in place of a reward, and the summary their share", async () => {
  const stdout = capture();
  const writer = open();
  const dropped = readLines(fixture("next-release/records/run/traces.jsonl")).slice(1, 4).map(toEpisode);
  await writer.write({ ...batch, episodes: dropped }, signal);
  const summary = dropped.reduce((tally, episode) => tally.add(episode), new RunTally()).summary();
  await writer.finish({ status: "completed", summary }, signal);
  expect(stdout.text).toMatch(/reward +- .* dropped: judge: sandbox was tampered with/);
  expect(stdout.text).toContain("mean reward 1.000, error rate 0.0%, 2 traces dropped (66.7%)");
});
