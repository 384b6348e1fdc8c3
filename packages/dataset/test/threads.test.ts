import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { Worker } from "node:worker_threads";
import { readEpisodes } from "@episodekit/reader";
import { SampleBuilder } from "@episodekit/samples";
import { fixture, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDataset } from "../src/index.ts";
import { all, expected, freshCache, line, lines, ON_WORKERS, scanned } from "./helpers.ts";

const within = (folder) => readdirSync(fixture(folder)).map((name) => fixture(`${folder}/${name}`));

const INPUTS = [
  ...within("awkward-inputs").filter((path) => /\.json/.test(path) && !/cases|oversized/.test(path)),
  ...within("awkward-inputs/layouts"),
  ...["episode-0.3.0", "prime-rl-0.8", "v0"].map((name) => fixture(`conformance/${name}`)),
  ...["multi", "single-a", "killed"].map((name) => fixture(`sample-run/${name}`)),
  fixture("next-release/prime-rl"),
].filter((path) => !path.endsWith("cases.json"));

test("threads and the index give the serial reader's digests and problems, in its order", async () => {
  freshCache();
  const warn = vi.spyOn(process, "emitWarning");
  const serial = await expected(INPUTS);
  expect(serial.length).toBeGreaterThan(100);
  expect(await scanned(INPUTS, ON_WORKERS)).toEqual(serial);
  expect(await scanned(INPUTS, { threads: 1 })).toEqual(serial);
  expect(warn).not.toHaveBeenCalled();
});

test("the ranges of a worker that fails are read on the main thread", async () => {
  const path = join(scratch(), "run.jsonl");
  writeFileSync(path, lines(0, 90));
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const post = vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function () {
    setImmediate(() => this.emit("error", new Error("out of memory")));
  });
  onTestFinished(() => [warn, post].forEach((spy) => void spy.mockRestore()));
  expect(await scanned(path, { ...ON_WORKERS, index: false })).toEqual(await expected(path));
  expect(warn.mock.calls).toEqual([["Going on with one thread, since a worker failed: out of memory"]]);
});

test("a program that abandons a scan on threads still ends", async () => {
  const path = join(scratch(), "run.jsonl");
  writeFileSync(path, lines(0, 90));
  const program = `
    import { openDataset } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const dataset = await openDataset(process.argv[1], ${JSON.stringify({ ...ON_WORKERS, index: false })});
    console.log((await dataset.list()[Symbol.asyncIterator]().next()).value.episode_id);`;
  const ran = promisify(execFile)(process.execPath, ["--input-type=module", "-e", program, path], { timeout: 20_000 });
  expect((await ran).stdout).toBe("e0\n");
});

test("samples that threads wrote are numbered as one builder numbers them", async () => {
  const path = join(scratch(), "run.jsonl");
  const tricky = line(1, { id: '"rollout_number":1' });
  writeFileSync(path, tricky + lines(0, 90) + readFileSync(fixture("awkward-inputs/lone-surrogates.jsonl")));
  const builder = new SampleBuilder();
  const rows = (await all(readEpisodes(path))).flatMap(({ episode }) => builder.add(episode));
  expect(rows.some(({ sample }) => sample.rollout_number > 9)).toBe(true);
  const written = await buffer((await openDataset(path, ON_WORKERS)).export({ format: "samples" }));
  expect(written.toString()).toBe(rows.map(({ json }) => `${json}\n`).join(""));
});

test.each([
  { format: "parquet", table: "calls" },
  { format: "sft", bestPerTask: 1 },
])("threads change no byte or count of the export %o", async (options) => {
  const paths = ["sample-run/multi", "conformance/v0", "awkward-inputs/big-integers.jsonl"].map(fixture);
  const exported = async (reading) => {
    const file = (await openDataset(paths, reading)).export(options);
    return [(await buffer(file)).toString("latin1"), file.summary];
  };
  const warn = vi.spyOn(process, "emitWarning");
  expect(await exported(ON_WORKERS)).toEqual(await exported({ threads: 1 }));
  expect(warn).not.toHaveBeenCalled();
});

test("a number of threads that makes no sense is refused", async () => {
  await expect(openDataset(fixture("sample-run/multi"), { threads: 0 })).rejects.toThrow(/whole number from 1, not 0/);
});
