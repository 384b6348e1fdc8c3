import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { findRuns, readEpisodes } from "@episodekit/reader";
import { fixture, quizRecord, scratch, writeRun } from "@episodekit/testkit";
import { tableFromIPC } from "@uwdata/flechette";
import { expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { Source } from "../src/source.ts";
import { all, expected, freshCache, line, lines, ON_WORKERS, SMALL, scanned } from "./helpers.ts";

function write(dir, name, content) {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

const ids = async (rows) => (await all(rows)).map((row) => row.episode_id ?? row.episode.id);

test("ids that are derived only when shown are those of the serial reader, among repeats in any spelling", async () => {
  const row = (n, more) => ({ example_id: n % 2, prompt: "Why?", completion: "So.", reward: n % 2, ...more });
  const plain = [0, 1, 2, 3].map((n) => `${JSON.stringify(row(n))}\n`).join("");
  const respelled = `${JSON.stringify(Object.fromEntries(Object.entries(row(0)).reverse()), null, 2)}\n`;
  const lookalike = `${JSON.stringify(row(0, { answer: "another" }))}\n`;
  const dir = scratch();
  const paths = [write(dir, "a.jsonl", plain + lookalike), write(dir, "b.jsonl.gz", gzipSync(respelled + plain))];
  const serial = await ids(readEpisodes(paths));
  expect(new Set(serial).size).toBe(10);

  const dataset = await openDataset(paths);
  expect(await ids(dataset.list())).toEqual(serial);
  expect(await ids(dataset.list({ sort: "-reward", limit: 4 }))).toEqual([1, 3, 7, 9].map((at) => serial[at]));
  expect((await dataset.get(serial[8])).id).toBe(serial[8]);
  expect(await ids(dataset.list({ text: serial[6] }))).toEqual([serial[6]]);
  expect((await dataset.stats()).repeated_files).toMatchObject([{ episodes: 5 }]);

  const piped = await openDataset(Readable.from([Buffer.from(plain)]));
  expect(await ids(piped.list({ sort: "-reward" }))).toEqual([1, 3, 0, 2].map((at) => serial[at]));
});

test("ranges on workers agree with the serial reader where they depend on each other or cannot be cut", async () => {
  freshCache();
  const dir = scratch();
  const annotation = (n) => `{"version": 1, "trace_id": "e${n}-trace", "info": {"advantage": ${n}}}\n`;
  // Episode e3 comes twice, and only its first copy gets the annotation. No episode has that of e999.
  write(dir, "stream/monitors/file/traces/stream/00000.jsonl", `${lines(0, 30)}oops\n${line(3)}${lines(30, 10)}`);
  write(dir, "stream/monitors/file/traces/annotations/orch/00000.jsonl", [3, 35, 999].map(annotation).join(""));
  write(dir, "array.jsonl", `${lines(0, 10)}[\n${lines(10, 20).trim().replaceAll("\n", ",\n")}\n]\n${lines(30, 10)}`);
  const serial = await expected(dir);
  expect(serial.filter(({ digest }) => digest?.traces[0].advantage).length).toBe(2);
  expect(await scanned(dir, ON_WORKERS)).toEqual(serial);
  expect(await scanned(dir, { threads: 1 })).toEqual(serial);
});

test("a question that forgets its batches keeps few rows, and still knows the copies", async () => {
  const path = join(scratch(), "run.jsonl");
  writeFileSync(path, lines(0, 200) + lines(0, 3));
  const source = new Source(await findRuns(path), { threads: 1, index: false, tuning: SMALL });
  const batches = [];
  for await (const { snapshot, kept } of source.batches({ forgets: true })) {
    batches.push({ held: snapshot.tables.sizes.episodes, ids: kept.rows.map((row) => kept.tables.digest(row).id) });
  }
  expect(batches.flatMap(({ ids }) => ids)).toEqual(Array.from({ length: 200 }, (_, at) => `e${at}`));
  expect(Math.max(...batches.map(({ held }) => held))).toBeLessThan(25);
});

test("an exact id is found although an earlier one starts with it", async () => {
  const [longer, exact] = ["4f9a2c7b1d3e8a60", "4f9a2c7b1d3e"];
  const dataset = await openDataset(writeRun(scratch(), "run", [quizRecord(longer), quizRecord(exact)]));
  expect((await dataset.get(exact)).id).toBe(exact);
});

test("the command's flags can be both a dataset's options and its question", async () => {
  const flags = { sort: "reward", limit: 2 };
  const dataset = await openDataset(write(scratch(), "run.jsonl", lines(0, 5)), flags);
  expect(await ids(dataset.list(flags))).toEqual(["e0", "e2"]);
});

test("64-bit integers in info stay apart", async () => {
  const [low, high] = ["9007199254740992", "9007199254740993"];
  const withSeed = (seed) => line(1, { id: seed, trace: { info: { seed: "SEED" } } }).replace('"SEED"', seed);
  const dataset = await openDataset(write(scratch(), "run.jsonl", withSeed(low) + withSeed(high)));
  expect((await dataset.stats({ by: ["info.seed"] })).by["info.seed"].map(({ key }) => key)).toEqual([low, high]);
  for (const where of [`info.seed=${high}`, `info.seed>${low}`]) {
    expect(await ids(dataset.list({ where: [where] }))).toEqual([high]);
  }
});

test("an answer can be changed, and the next is as the first was", async () => {
  freshCache();
  const dataset = await openDataset(write(scratch(), "run.jsonl", lines(0, 40)));
  const first = structuredClone(await dataset.stats());
  const second = await dataset.stats();
  second.episodes = 0;
  second.warnings.push("mine");
  expect(await dataset.stats()).toEqual(first);
});

test("the tables come as Arrow, with the figures of stats and the ids that join them", async () => {
  const dataset = await openDataset(fixture("sample-run/multi"));
  const read = async (name, filter) =>
    tableFromIPC(new Uint8Array(await buffer(dataset.table(name, filter)))).toArray();
  const [episodes, traces, values, errors] = await Promise.all(
    ["episodes", "traces", "values", "errors"].map((name) => read(name)),
  );
  const stats = await dataset.stats();
  expect(episodes.map((row) => row.episode_id)).toEqual(await ids(dataset.list()));
  expect(traces.reduce((sum, row) => sum + row.total_tokens, 0)).toBe(stats.num_total_tokens);
  expect(new Set(errors.map((row) => row.cause))).toEqual(new Set(stats.errors.map(({ cause }) => cause)));
  const weighted = ({ trace_id }) =>
    values.reduce((sum, row) => sum + (row.trace_id === trace_id ? row.number * row.weight : 0), 0);
  expect(traces.map(weighted)).toEqual(traces.map(({ reward }) => expect.closeTo(reward)));
  expect(await read("episodes", { failed: true })).toHaveLength(stats.failed);
  expect(await read("errors", { envs: ["none"] })).toEqual([]);
  await expect(read("calls")).rejects.toThrow("Choose from episodes, traces");
});
