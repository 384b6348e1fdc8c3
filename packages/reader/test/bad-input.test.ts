import { rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findRuns, readRun } from "../src/index.ts";
import { collect, effectiveLine, file, jsonl, line, read, stream, tree, utf16, zstdFrame } from "./helpers.ts";

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

test("a bad line is reported with its file, line, field, cause and bytes, and the rest is read", async () => {
  const bad = line("b").replace('"sampled":true', '"sampled":{}');
  const path = file(`${jsonl("a")}\n${bad}\r\n${jsonl("c")}`);
  const { ids, problems } = await read(path);
  expect(ids).toEqual(["a", "c"]);
  const field = "traces[0].nodes[1].sampled";
  const message = expect.stringContaining("boolean");
  expect(problems).toEqual([
    { type: "problem", file: path, line: 3, code: "invalid-field", path: field, message, bytes: Buffer.from(bad) },
  ]);
});

test.each(
  [
    "[INFO] started",
    "[1, 2]",
    '"text"',
    "}",
    ",",
    "{",
    '{"id":"x","traces":[',
    '{"id":"x","env":',
    '{"id":"cut inside a str',
    '{"id":"ends in a backslash\\',
    "\0\0\0\0\0\0\0\0",
    `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
    `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`,
    line("x").replace(',"ok":true', '},"ok":true'),
  ].map((junk) => [junk.slice(0, 30), junk]),
)("%j costs only itself, wherever it stands", async (_, junk) => {
  const { ids, problems } = await read(file(`${junk}\n${jsonl("a")}${junk}\n${jsonl("b")}${junk}`));
  expect(ids).toEqual(["a", "b"]);
  expect(problems.map((problem) => [problem.line, String(problem.bytes)])).toEqual([1, 3, 5].map((n) => [n, junk]));
});

describe("text that is not valid Unicode is never replaced", () => {
  test("in UTF-8", async () => {
    const latin1 = Buffer.from(line("b").replaceAll("😀", ""), "latin1");
    const { ids, problems } = await read(file(bytes(jsonl("a"), latin1, "\n", jsonl("c"))));
    expect(ids).toEqual(["a", "c"]);
    const message = expect.stringContaining(`not valid UTF-8 at byte ${latin1.indexOf(0xe9) + 1} `);
    expect(problems).toMatchObject([{ line: 2, message, bytes: latin1 }]);
  });

  test("in UTF-16, half of a pair keeps its value", async () => {
    const { episodes } = await read(file(utf16(`\ufeff${line("a").replace("😀", "\ud83d")}\n${jsonl("b")}`)));
    expect(episodes.map(({ episode }) => episode.task.data.prompt.slice(0, 4))).toEqual(["é \ud83d ", "é 😀"]);
  });
});

describe("a file of another kind gets one message", () => {
  const rows = (count, row) => Array.from({ length: count }, (_, n) => `${JSON.stringify(row(n))}\n`).join("");
  const metrics = (count) => rows(count, (step) => ({ step, time: 1.5, "train/loss": 0.1 }));

  test.each([
    ["Git LFS", `version https://git-lfs.github.com/spec/v1\r\noid sha256:${"0".repeat(64)}\r\nsize 480\r\n`],
    ["metrics", metrics(3)],
    ["metrics", metrics(1200)],
    ["index", rows(3, (n) => ({ line: n, id: "x", chunk: 0, offset: 0 }))],
    ["annotation", rows(3, () => ({ version: 1, trace_id: "x", info: {}, branches: [] }))],
    ["binary", bytes([0x89, 0, 1], "\nabc\n", [0xff, 0xfe, 10, 3])],
    ["zip archive", "PK\x03\x04 and more\nand more"],
    [
      "tar archive",
      gzipSync(bytes("run/traces.jsonl".padEnd(257, "\0"), "ustar\0".padEnd(255, "\0"), jsonl("a", "b"))),
    ],
    ["UTF-32", bytes([0xff, 0xfe, 0, 0, 0x7b, 0, 0, 0])],
    ["Parquet", "PAR1 and more\nand more"],
  ])("that names %s", async (cause, content) => {
    expect((await read(file(content))).items).toMatchObject([{ line: 1, message: expect.stringContaining(cause) }]);
  });

  test.each([3, 1200])("but %i rows of metrics hide no episode after them", async (count) => {
    const { ids, problems } = await read(file(metrics(count) + jsonl("a") + metrics(1)));
    expect(ids).toEqual(["a"]);
    expect(problems.map((problem) => problem.line)).toEqual(count === 3 ? [1, 2, 3, 5] : [1, 1200, 1202]);
  });
});

test("each kind of problem has its code", async () => {
  const codes = async (content) => (await read(file(content))).problems.map((problem) => problem.code);
  const mixed = bytes(jsonl("a"), 'oops\n{"a":"b"}\n', [0x7b, 0xe9, 0x7d, 10], line("b").slice(0, 50));
  expect(await codes(mixed)).toEqual(["invalid-json", "not-an-episode", "invalid-encoding", "cut-short"]);
  expect(await codes(gzipSync(jsonl("a")).subarray(0, 99))).toEqual(["unreadable-file"]);
  expect(await codes('{"step":1,"loss":0.5}\n')).toEqual(["wrong-file"]);
});

test("an episode comes with the bytes of its line, and a count of the numbers that became null", async () => {
  const written = line("a").replace('"info":{}', '"info":{"n": NaN}');
  const { episodes } = await read(file(`${written}\r\n`));
  expect(episodes.map((item) => [String(item.bytes), item.nonFinite])).toEqual([[written, 1]]);
});

describe("damaged compression keeps what came before it", () => {
  const good = { gzip: gzipSync, zstd: zstdFrame };

  test.each(["gzip", "zstd"])("%s that is cut short", async (name) => {
    const { ids, problems } = await read(
      file(bytes(good[name](jsonl("a", "b")), good[name](jsonl("c")).subarray(0, 200))),
    );
    expect(ids).toEqual(["a", "b"]);
    expect(problems).toMatchObject([{ line: 3, message: `the ${name} data is cut short` }]);
  });

  test.each(["gzip", "zstd"])("%s that turns to noise", async (name) => {
    const noise = bytes(good[name]("x").subarray(0, 4), Buffer.alloc(100, 0xff));
    const first = good[name](jsonl("a", "b"));
    const { ids, problems } = await read(stream(bytes(first, noise), [first.length]));
    expect(ids).toEqual(["a", "b"]);
    expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining(`the ${name} data is damaged`) }]);
  });
});

describe("limits", () => {
  const long = line("long", { note: "x".repeat(50_000) });

  test.each([
    ["lines", `${line("a")}\n${long}\n${line("b")}\n`],
    ["an array", `[${line("a")},\n${long},${line("b")}]`],
  ])("a record that is too long, in %s, is passed over", async (_, content) => {
    const { ids, problems } = await read(stream(content, [999]), { maxRecordBytes: long.length - 1 });
    expect(ids).toEqual(["a", "b"]);
    expect(problems).toMatchObject([{ line: 2, message: `longer than the limit of ${long.length - 1} bytes` }]);
    expect((await read(stream(content, [999]), { maxRecordBytes: Buffer.byteLength(long) })).problems).toEqual([]);
  });

  test("a file that expands too far is given up there", async () => {
    const member = gzipSync(" ".repeat(1 << 20));
    async function* endless() {
      yield gzipSync(jsonl("a"));
      for (;;) yield member;
    }
    const { ids, problems } = await read(endless(), { maxDecompressedBytes: 4 << 20 });
    expect(ids).toEqual(["a"]);
    expect(problems).toMatchObject([{ message: expect.stringContaining("expands past the limit of 4194304 bytes") }]);
  });
});

test("an array or a page that stops early keeps its whole records, and is one problem", async () => {
  for (const opening of ["[", '{"samples":[']) {
    for (const ending of ["", ",", `,${line("c").slice(0, 99)}`]) {
      const { ids, problems } = await read(file(`${opening}${line("a")},${line("b")}${ending}`));
      expect([ids, problems.length]).toEqual([["a", "b"], 1]);
    }
  }
});

test("a file that has gone since it was found is a problem, not an empty run", async () => {
  const [run] = await findRuns(file(jsonl("a")));
  rmSync(run.path);
  expect((await collect(readRun(run))).problems).toMatchObject([{ message: expect.stringContaining("ENOENT") }]);
});

describe("no mutation of one record crashes the reader, or costs a neighbour", () => {
  const piece = fc.oneof(
    fc.constantFrom(
      "",
      "\n",
      "\r",
      "{",
      "}",
      "[",
      "]",
      '"',
      "\\",
      ",",
      ":",
      " ",
      "\n{",
      "}\n",
      "[{",
      "null",
      '{"samples":[',
    ),
    fc.uint8Array({ maxLength: 4 }),
  );
  const place = fc.oneof(fc.nat(5000), fc.constantFrom(0, 1, -1, -2));
  const edits = fc.array(fc.tuple(place, fc.constantFrom(0, 1, 2, 30, 9999), piece), { minLength: 1, maxLength: 3 });
  const mutate = (text, changes) =>
    changes.reduce((before, [at, removed, inserted]) => {
      const start = (at + before.length) % (before.length || 1);
      return bytes(before.subarray(0, start), inserted, before.subarray(start + removed));
    }, Buffer.from(text));

  const pretty = (id) => JSON.stringify(JSON.parse(line(id)), null, 2);
  const LAYOUTS = {
    "JSON Lines": { record: line, opening: "", separator: "\n", closing: "\n" },
    "an array with a record a line": { record: line, opening: "[\n", separator: ",\n", closing: "\n]" },
    "pretty-printed records": { record: pretty, opening: "", separator: "\n", closing: "\n" },
    "a pretty-printed array": {
      record: (id) => pretty(id).replaceAll("\n", "\n  "),
      opening: "[\n  ",
      separator: ",\n  ",
      closing: "\n]",
    },
  };

  test.each(Object.entries(LAYOUTS))("in %s", async (layout, { record, opening, separator, closing }) => {
    const ids = ["first", "second", "third"];
    const holds = async (victim, changes, size) => {
      const records = ids.map((id, index) => (index === victim ? mutate(record(id), changes) : record(id)));
      const content = bytes(opening, records[0], separator, records[1], separator, records[2], closing);
      const whole = await read(stream(content));
      expect(whole.ids).toEqual(expect.arrayContaining(ids.toSpliced(victim, 1)));
      // The damaged record is read or reported, unless nothing is left of it.
      if (/\w/.test(String(records[victim]))) expect(whole.items.length).toBeGreaterThan(2);
      expect((await read(stream(content, [size]))).items).toEqual(whole.items);
    };
    // Outside JSON Lines only the layout shows where a damaged record ends, and several edits can forge one.
    const damage = layout === "JSON Lines" ? edits : edits.map((changes) => changes.slice(0, 1));
    const property = fc.asyncProperty(fc.nat(2), damage, fc.integer({ min: 20, max: 300 }), holds);
    await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 150) });
  });

  test.each([
    ["gzip", gzipSync],
    ["zstd", zstdFrame],
    ["UTF-16", (text) => utf16(`\ufeff${text}`)],
  ])("and no mutation of %s crashes or hangs it", async (_, encode) => {
    const encoded = encode(jsonl("a", "b"));
    const ends = async (changes) => {
      const content = mutate(encoded, changes);
      const { items } = await read(stream(content));
      if (content.length > 100) expect(items).not.toEqual([]);
    };
    await fc.assert(fc.asyncProperty(edits, ends), { numRuns: Number(process.env.RUNS ?? 100) });
  });
});

test("zstd that needs too long a window is not called damaged", async () => {
  const long = zstdFrame(jsonl("a")).fill((28 - 10) << 3, 5, 6);
  expect((await read(file(long))).items).toMatchObject([{ message: expect.stringContaining("limit of 128 MiB") }]);
});

test("classic rows that fit two groupings are all read, with one problem that says so", async () => {
  const rows = (prompts) =>
    [...prompts].map((prompt, i) => JSON.stringify({ id: i >> 1, prompt, completion: "", reward: 1 }));
  const { episodes, problems } = await read(file(rows("aaaaaa").join("\n")));
  expect(episodes).toHaveLength(6);
  expect(problems).toMatchObject([{ code: "ambiguous-tasks", line: 1, path: "id" }]);
  expect((await read(file(rows("abcabc").join("\n")))).problems).toEqual([]);
});

test("a file of copies that goes during the reading is reported as unreadable, and not as bad JSON", async () => {
  const [all, effective] = ["all", "effective"].map((name) => `rollouts/step_1/train/${name}/traces.jsonl`);
  const dir = tree({ [all]: jsonl("a", "b"), [effective]: `${effectiveLine("b")}\n` });
  const [run] = await findRuns(dir);
  const items = readRun(run);
  await items.next();
  rmSync(`${dir}/${effective}`);
  const { problems } = await collect(items);
  expect(problems).toMatchObject([{ code: "unreadable-file", message: expect.stringContaining("ENOENT") }]);
});
