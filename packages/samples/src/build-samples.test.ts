import { readFileSync } from "node:fs";
import { patch, stringifyExact, toEpisode } from "@episodekit/schema";
import { combNodes, episodeRecord, taskRecord, traceRecord } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { buildSamples, MAX_REQUEST_BYTES, SampleBuilder, traceToSample } from "./index.ts";

const failure = (type) => ({ type, message: "it broke" });
const ofTask = (data) => toEpisode(episodeRecord([traceRecord({ task: taskRecord(data) })]));
const samples = (records, options) => [...buildSamples(records.map(toEpisode), options)];

describe("where Python loses something", () => {
  const traceless = episodeRecord([], { id: "e", ok: false, errors: [failure("EnvError")] });

  test("an episode without traces has a row, and takes a rollout number", () => {
    const [row, next] = samples([traceless, episodeRecord()]);
    expect(row).toMatchObject({ sample_id: "e", example_id: 0, error: failure("EnvError"), reward: null });
    expect(row.info).toEqual({ native_wrapper: toEpisode(traceless), native_trace_index: null });
    expect(Object.keys(row)).toEqual(Object.keys(next));
    expect([row.rollout_number, next.rollout_number]).toEqual([1, 2]);
  });

  test("an episode's error fills a row's, but does not replace its trace's", () => {
    const errors = [failure("EnvError")];
    const records = [[], [failure("KeyError")]].map((own) => episodeRecord([traceRecord({ errors: own })], { errors }));
    expect(samples(records).map((row) => row.error.type)).toEqual(["EnvError", "KeyError"]);
    expect(samples(records, { upstream: true })[0].error).toBeNull();
  });

  test("with `upstream` the episode is dropped, and the caller is told", () => {
    const notes = [];
    const rows = samples([traceless, episodeRecord()], { upstream: true, onNote: (note) => notes.push(note) });
    expect([rows.map((row) => row.rollout_number), notes]).toEqual([[1], ["dropped"]]);
  });

  test("an oversized episode without traces keeps its row", () => {
    const [row] = new SampleBuilder().add(toEpisode({ ...traceless, log: "x".repeat(MAX_REQUEST_BYTES) }));
    expect(row).toMatchObject({ whole: false, sample: { sample_id: "e", info: null, error: failure("EnvError") } });
  });
});

describe("the size limit is that of Python's spelling", () => {
  /** An episode whose line holds `json` as it is, which the wrapper of its sample then copies. */
  const holding = (json) => toEpisode(stringifyExact(toEpisode(episodeRecord())).replace(/}$/, `,"extra":${json}}`));

  test("where ours is shorter", () => {
    const fits = (number) =>
      new SampleBuilder().add(
        holding(`[${`${number},`.repeat(10_000)}"${"x".repeat(MAX_REQUEST_BYTES - 100_000)}"]`),
      )[0].whole;
    expect([fits("1015"), fits("1e15")]).toEqual([true, false]);
  });

  test("where ours is longer, and the text still fits", () => {
    const [row] = new SampleBuilder().add(holding(`"${"\\u00e9".repeat(MAX_REQUEST_BYTES / 5)}"`));
    expect(row.whole).toBe(true);
    expect(Buffer.byteLength(row.json)).toBeLessThan(MAX_REQUEST_BYTES);
  });
});

test("a big integer keeps its digits as an answer and as an index", () => {
  const builder = new SampleBuilder();
  const rows = [1n, 0n, 1n].flatMap((past) => builder.add(ofTask({ idx: 2n ** 53n + past, answer: 2n ** 64n + 1n })));
  expect(rows[0].json).toMatch(/"example_id":9007199254740993,.*"answer":18446744073709551617,"tool_defs"/);
  expect(rows.map((row) => row.sample.rollout_number)).toEqual([1, 1, 2]);
});

test("counters stored in version 1 go on counting, and are stored the same way", () => {
  const json = JSON.parse(readFileSync(new URL("../fixtures/rollout-counters-v1.json", import.meta.url), "utf8"));
  const builder = SampleBuilder.from(json);
  expect(builder.toJSON()).toEqual(json);
  const numbers = [0, 2n ** 53n + 1n, null, 5].map((idx) => builder.add(ofTask({ idx }))[0].sample.rollout_number);
  expect(numbers).toEqual([3, 2, 5, 1]);
  expect(() => SampleBuilder.from({ version: 2 })).toThrow(/this release reads 1/);
});

test("an asynchronous source is read only as far as the rows are", async () => {
  let taken = 0;
  async function* endless() {
    for (;;) yield ofTask({ idx: taken++ });
  }
  for await (const row of buildSamples(endless())) if (row.example_id === 2) break;
  expect(taken).toBe(3);
});

describe("an episode that cannot be written", () => {
  const good = toEpisode(episodeRecord());
  const loop = {};
  loop.self = loop;

  test.each([
    [/circular/, () => patch(good, { loop })],
    [/too many to list/, () => toEpisode(episodeRecord([traceRecord({ nodes: combNodes(5000) })]))],
  ])("(%s) throws, or goes to `onError` and takes no number", (message, make) => {
    const bad = make();
    expect(() => [...buildSamples([bad])]).toThrow(message);

    const failed = [];
    const rows = [...buildSamples([good, bad, good], { onError: (_, episode) => failed.push(episode.id) })];
    expect([rows.map((row) => row.rollout_number), failed]).toEqual([[1, 2], [bad.id]]);
  });
});

test("a trace alone gives a flat sample, without its task's null fields", () => {
  const [trace] = ofTask({ hint: null, answer: "2" }).traces;
  const sample = traceToSample(trace);
  expect(sample).toMatchObject({ sample_id: trace.id, rollout_number: 1, episode_id: null, answer: "2", info: null });
  expect(sample.task).not.toHaveProperty("hint");
  expect(traceToSample(trace, { rolloutNumber: 3, episodeId: "e" })).toMatchObject({
    rollout_number: 3,
    episode_id: "e",
  });
});
