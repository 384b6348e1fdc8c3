import { isUtf8 } from "node:buffer";
import { fixture, readLines } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseEpisode, patch, taskHash } from "../index.ts";
import { decodeLazily, scanEpisode } from "./scan-episode.ts";

// `FUZZ=1000000 SEED=7 npm test -- scan-episode` is the long form.
const RUNS = Number(process.env.FUZZ ?? 1500);

const WRITERS = {
  "verifiers 0.3.1": "conformance/episode-0.3.1/episodes.jsonl",
  "verifiers 0.4.0": "conformance/episode-0.4.0/episodes.jsonl",
  "a real vf-eval": "sample-run/multi/traces.jsonl",
  "verifiers 0.4.1.dev86": "next-release/records/run/traces.jsonl",
  "prime-rl's stream": "next-release/prime-rl/control/monitors/file/traces/stream/00000.jsonl",
};
const lines = Object.values(WRITERS)
  .flatMap((path) => readLines(fixture(path)))
  .filter((line) => line.length < 12_000);
const plain = (bytes) => parseEpisode(bytes.toString(), { exact: false });

/** Returns whether the lazy decoder took the record, after checking that it agrees with the plain parser. */
function agrees(bytes) {
  const scanned = isUtf8(bytes) ? decodeLazily(bytes) : undefined;
  if (scanned) expectSame(scanned, plain(bytes));
  if (isUtf8(bytes)) expect(decodeLazily(bytes, {}, true)).toEqual(scanned);
  return scanned !== undefined;
}

function expectSame(scanned, expected) {
  expect(scanned).toEqual(expected);
  if (expected.ok && !expected.episode.task.key && !expected.episode.task.hash) {
    expect(taskHash(scanned.episode.task.data)).toBe(taskHash(expected.episode.task.data));
  }
}

describe.each(Object.entries(WRITERS))("what %s writes", (_, path) => {
  const records = readLines(fixture(path));

  test("is decoded lazily", () => {
    const left = records.filter((line) => !agrees(Buffer.from(line)));
    expect(left.filter((line) => !line.includes('"__proto__"'))).toEqual([]);
    expect(left.length).toBeLessThan(records.length);
  });

  test("is decoded lazily when indented, too", () => {
    expect(agrees(Buffer.from(`${JSON.stringify(JSON.parse(records[0]), null, 1)}\r\n`))).toBe(true);
  });
});

test("a message is decoded when it is read, and survives a patch", () => {
  const bytes = Buffer.from(lines.find((line) => line.includes('"role":"assistant"')));
  const [node] = decodeLazily(bytes).episode.traces[0].nodes;
  expect(Object.getOwnPropertyDescriptor(node, "message").get).toBeDefined();
  expect(patch(node, { sampled: true })).toEqual({ ...plain(bytes).episode.traces[0].nodes[0], sampled: true });
});

const OLDER = [
  "conformance/episode-0.3.0/episodes.jsonl",
  "conformance/episode-0.2.2/episodes.jsonl",
  "conformance/v0/results.jsonl",
];

/** Checks that a scan gives what exact parsing does, apart from ids that were not written. */
function scansLikeExact(line) {
  const [scanned, exact] = [scanEpisode(Buffer.from(line)), parseEpisode(line)];
  if (scanned.ok && exact.ok) {
    const ids = [exact.episode, ...exact.episode.traces].map(({ id }) => id);
    for (const [place, record] of [scanned.episode, ...scanned.episode.traces].entries()) {
      if (record.id === "" && !line.includes(ids[place])) record.id = ids[place];
    }
  }
  expectSame(scanned, exact);
}

test.each(OLDER)("%s is scanned through its adapters", (path) => {
  for (const line of readLines(fixture(path))) scansLikeExact(line);
});

test("a 0.3.0 record is decoded lazily", () => {
  const left = readLines(fixture(OLDER[0])).filter((line) => !agrees(Buffer.from(line)));
  expect(left.filter((line) => !line.includes('"__proto__"'))).toEqual([]);
});

test("a scan derives no id, and still tells the answer 2.0 from 2", () => {
  const scan = (answer) =>
    scanEpisode(Buffer.from(`{"example_id":0,"prompt":"?","completion":"!","answer":${answer}}`));
  const [float, whole] = [scan("2.0").episode, scan("2").episode];
  expect([float.id, float.traces[0].id]).toEqual(["", ""]);
  expect(taskHash(float.task.data)).not.toBe(taskHash(whole.task.data));
});

describe("a record that leaves out its defaults", () => {
  const record = (data, reward = '{"score":1}') =>
    `{"id":"e","task":{"type":"T","data":${data}},"traces":[{"id":"t","task":{"type":"T","data":${data}},` +
    `"agent":{"config":{}},"nodes":[{"message":{"role":"user"}}],"rewards":{"r":${reward}}}]}`;

  const levels = ["2", "2.5", "2.0", "2.50", "-0", "-0.0", "2e0", "1E2", "0.10000000000000000001", "[1,2.00]"];
  test.each([...levels.map((level) => `{"level":${level}}`), '{"idx":9007199254740993}'])(
    "is decoded lazily with the task %s",
    (data) => {
      expect(agrees(Buffer.from(record(data)))).toBe(true);
      scansLikeExact(record(data));
    },
  );

  test("keeps the key of a task whose limit is written as a whole number", () => {
    scansLikeExact(record('{"timeout":{"agent":600}}'));
  });

  test("is unscored if a reward's weight is null", () => {
    const { episode } = scanEpisode(Buffer.from(record("{}", '{"score":1,"weight":null}')));
    expect(episode.traces[0].rewards).toEqual({ r: null });
  });
});

test("a default does not hide an older shape from its adapter", () => {
  const record = JSON.parse(lines[0]);
  const { agent, ...timing } = record.traces[0].timing;
  record.traces[0].timing = { ...timing, generation: agent };
  expect(decodeLazily(Buffer.from(JSON.stringify(record))).episode.traces[0].timing.agent).toEqual(agent);
});

test("every number is the double that JSON.parse gives", () => {
  const digits = (min, max) => fc.stringMatching(new RegExp(`^[0-9]{${min},${max}}$`));
  const token = fc
    .tuple(fc.constantFrom("", "-"), fc.oneof(fc.nat(), fc.maxSafeNat(), fc.nat(9)), fc.nat(8), digits(0, 18))
    .map(([sign, whole, zeros, rest]) => `${sign}${whole}${rest && `.${"0".repeat(zeros)}${rest}`}`);
  const [before, after] = lines[0].split(/(?<="timing":\{"start":)[\d.]+/);
  fc.assert(
    fc.property(token, (text) => {
      const { episode } = decodeLazily(Buffer.from(before + text + after));
      return Object.is(episode.traces[0].timing.start, Number(text));
    }),
    { numRuns: RUNS },
  );
});

const TOKENS = /"(?:[^"\\]|\\.)*"|[-\d][-+.\de]*|true|false|null|\[\]|\{\}/g;
const MEMBERS = /"\w+": ?(?:"(?:[^"\\]|\\.)*"|[-+.\de]+|true|false|\[[^[\]"]*\]|\{[^{}[\]]*\}), ?/g;
const VALUES = [
  ...'null true false 0 -0 -1 7 1.0 1e3 1e999 01 1. .5 - NaN nul 9007199254740993 "" "1" "é" [] {} [1] [null]'.split(
    " ",
  ),
  ...String.raw`"\ud800" "\x" "\u12" "__proto__" "10" "id" "generation" "run" "usage" "prompt" {"a":1.0} [1,] {"a"}`.split(
    " ",
  ),
  '"a\tb"',
  `${"[".repeat(600)}${"]".repeat(600)}`,
];

function replaceMatch(text, pattern, nth, replacement) {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { index, 0: found } = matches[nth % matches.length];
  return text.slice(0, index) + replacement(found) + text.slice(index + found.length);
}

const place = fc.noBias(fc.nat());
const mutation = fc.oneof(
  fc.tuple(place, fc.constantFrom(...VALUES)).map(
    ([nth, value]) =>
      (text) =>
        replaceMatch(text, TOKENS, nth, () => value),
  ),
  fc.tuple(place, fc.nat(2)).map(
    ([nth, copies]) =>
      (text) =>
        replaceMatch(text, MEMBERS, nth, (member) => member.repeat(copies)),
  ),
  fc.tuple(place, fc.nat(1), fc.constantFrom("", ...' \n,:"\\[]{}0e-\0')).map(([nth, removed, added]) => (text) => {
    const at = nth % (text.length + 1);
    return text.slice(0, at) + added + text.slice(at + removed);
  }),
);

test("a damaged or unusual record is decoded as the plain parser does, or not at all", { timeout: 0 }, () => {
  const outcomes = { taken: 0, left: 0 };
  fc.assert(
    fc.property(fc.constantFrom(...lines), fc.array(mutation, { minLength: 1, maxLength: 2 }), (line, mutations) => {
      const bytes = Buffer.from(mutations.reduce((text, mutate) => mutate(text), line));
      outcomes[agrees(bytes) ? "taken" : "left"]++;
    }),
    { numRuns: RUNS },
  );
  expect(Math.min(outcomes.taken, outcomes.left)).toBeGreaterThan(RUNS / 5);
});

test("a damaged or unusual older record is scanned as exact parsing reads it", { timeout: 0 }, () => {
  const older = OLDER.flatMap((path) => readLines(fixture(path))).filter((line) => line.length < 6000);
  fc.assert(
    fc.property(fc.constantFrom(...older), mutation, (line, mutate) => {
      if (mutate(line).isWellFormed()) scansLikeExact(mutate(line));
    }),
    { numRuns: RUNS / 5 },
  );
});
