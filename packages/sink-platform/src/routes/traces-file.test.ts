import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { batchOf, episode } from "../../test/drive.ts";
import { stampLines, tracesFile } from "./traces-file.ts";

const remote = { id: "remote", type: "eval" };

async function sent(batch, { signal = new AbortController().signal } = {}) {
  const stamped = (await stampLines(batch.jsonl(), remote, false)).lines;
  const traced = stamped.filter(({ traceIds }) => traceIds.length > 0).length;
  const content = await tracesFile(stamped, signal);
  const bytes = gunzipSync(Buffer.concat(content.gzipped));
  expect(content.digest).toBe(createHash("sha256").update(bytes).digest("hex"));
  const lines = bytes.toString().split("\n");
  expect(lines.pop()).toBe("");
  return { lines, traced };
}

const ofLines = (lines) => ({ jsonl: () => Buffer.from(lines.map((line) => `${line}\n`).join("")) });

// JSON text in every spelling that a line may have: padded, with escaped and repeated keys, and with decoys in strings.
const space = fc.constantFrom("", "", " ", "\t ");
const padded = (text) => fc.tuple(space, text, space).map((parts) => parts.join(""));
const list = (item) => fc.array(padded(item), { maxLength: 3 }).map((items) => `[${items}]`);
const member = (keys, value) => fc.tuple(padded(fc.constantFrom(...keys)), padded(value)).map((pair) => pair.join(":"));
const object = (first, ...members) =>
  fc.array(fc.oneof(...members), { maxLength: 4 }).map((rest) => `{${[first, ...rest]}}`);

const words = fc.array(fc.constantFrom('"run":', "\\", '"', "}", "]", "{", ",", "é", "🙂", "x".repeat(40)));
const text = words.map((parts) => JSON.stringify(parts.join("")));
const scalar = fc.oneof(text, fc.constantFrom("null", "true", "1.0", "-2e-7"));
const lists = list(fc.oneof(scalar, fc.constant("{}"), list(scalar)));
const nested = fc.oneof(scalar, lists, object('"run":{"id":"inner"}', member(['"traces"'], list(scalar))));
const other = member(['"ru"', '"runs"', '"trace"', '"r\\u0075"', '""', '"é"'], nested);
const run = member(['"run"', '"r\\u0075n"'], fc.oneof(scalar, object('"id":"local"', other)));
const traces = member(['"traces"', '"\\u0074races"'], list(object('"id":"t"', run, other)));
const line = object('"traces":[]', run, traces, other);

/** The same rule, on parsed values. */
function stamped(record) {
  const over = (own) => (typeof own === "object" && own !== null ? { ...own, ...remote } : undefined);
  const run = over(record.run) ?? remote;
  return { ...record, run, traces: record.traces.map((trace) => ({ ...trace, run: over(trace.run) ?? run })) };
}

test("the run is stamped on a line of any spelling, and nothing else changes", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 3 }), async (given) => {
      const { lines, traced } = await sent(ofLines(given));
      const expected = given.map((it) => stamped(JSON.parse(it)));
      expect(lines.map((it) => JSON.parse(it))).toEqual(expected);
      expect(traced).toBe(expected.filter((it) => it.traces.length > 0).length);
    }),
    { numRuns: 300 },
  );
});

test("numbers keep their spelling, and half a surrogate pair is replaced", async () => {
  const given = String.raw`{"run":{"n":1.0},"traces":[{"big":12345678901234567890,"a":"\ud83d\ude42 \ud83d \\ud83d é"}]}`;
  const run = '"run":{"n":1.0,"id":"remote","type":"eval"}';
  expect((await sent(ofLines([given]))).lines).toEqual([
    String.raw`{${run},"traces":[{"big":12345678901234567890,"a":"\ud83d\ude42 \ufffd \\ud83d é",${run}}]}`,
  ]);
});

test("a batch of many parts is one gzip stream, in order, and can be aborted", async () => {
  const episodes = Array.from({ length: 12 }, (_, n) => episode(`e${n}`, { text: `${n} `.repeat(200_000) }));
  const { lines } = await sent(batchOf(episodes));
  expect(lines.map((it) => JSON.parse(it))).toEqual(episodes.map(stamped));
  await expect(sent(batchOf(episodes), { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
});

test("a line whose images cannot be dropped is rejected alone", async () => {
  const lines = ["a", "bad", "c"].map((id) => JSON.stringify({ ...episode(id), ...(id === "bad" && { errors: 42 }) }));
  const { lines: kept, rejected } = await stampLines(ofLines(lines).jsonl(), remote, true);
  expect(rejected).toEqual([{ episodeId: "bad", reason: expect.stringContaining("errors") }]);
  expect(kept.map(({ episodeId }) => episodeId)).toEqual(["a", "c"]);
});
