import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readParquet } from "@episodekit/parquet";
import { traceColumns, trainingColumns } from "@episodekit/samples";
import {
  combNodes,
  episodekit,
  episodeRecord,
  fixture,
  nodeRecord,
  readJsonl,
  readLines,
  root,
  scratch,
  traceRecord,
} from "@episodekit/testkit";
import { expect, test, vi } from "vitest";

const multi = fixture("sample-run/multi");

async function exported(path, format, ...flags) {
  const out = join(scratch(), "out");
  return { out, ...(await episodekit(["export", path, "--format", format, "--out", out, ...flags])) };
}

async function table(path, columns) {
  const rows = [];
  for await (const row of readParquet(path, columns)) rows.push(row);
  return rows;
}

test.each([
  ["episode-0.3.1", ["--rules", "0.3"]],
  ["episode-0.4.0", []],
])("--upstream gives Python's samples of %s, and says what that loses", async (generation, flags) => {
  const folder = fixture(`conformance/${generation}`);
  const { out, status, stderr } = await exported(`${folder}/episodes.jsonl`, "samples", "--upstream", ...flags);
  expect(readJsonl(out)).toEqual(readJsonl(`${folder}/samples.jsonl`));
  expect([status, stderr]).toEqual([0, expect.stringMatching(/Skipped \d rows? without messages/)]);
});

test("every episode of a run has a sample, here on stdout", async () => {
  const { status, stdout, stderr } = await episodekit(["export", multi, "--format", "samples", "--out", "-"]);
  const samples = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(samples.map((sample) => sample.info.native_wrapper)).toEqual(readJsonl(join(multi, "traces.jsonl")));
  expect([status, stderr]).toEqual([0, "Wrote 12 rows from 12 episodes.\n"]);
});

test("training rows take their run and step from the flags, else from the records", async () => {
  const stamps = async (path, ...flags) => {
    const rows = await table((await exported(path, "training-parquet", ...flags)).out, trainingColumns);
    return rows.map((row) => `${row.run_id}@${row.step}`);
  };
  expect(await stamps(multi, "--run-id", "mine", "--step", "7")).toEqual(Array(12).fill("mine@7"));

  const input = join(scratch(), "traces.jsonl");
  const run = { type: "train", id: "theirs", work: { type: "train", step: 4 } };
  writeFileSync(input, JSON.stringify(episodeRecord(undefined, { run })));
  expect(await stamps(input)).toEqual(["theirs@4"]);
});

test("sft says what it skipped", async () => {
  const { out, status, stderr } = await exported(multi, "sft", "--dialect", "trl");
  expect(readFileSync(out, "utf8")).toContain('"arguments":{"a":2,"b":3}');
  expect(stderr.split("\n")).toEqual([
    `Wrote ${readLines(out).length} rows from 12 episodes to ${out}.`,
    "Skipped 1 episode without traces.",
    "Skipped 11 traces of a fixed agent (--all-agents keeps them).",
    "Skipped 3 traces that ended in an error (--include-failed keeps them).",
    "Skipped 15 rows that would repeat another.",
    "Skipped 1 trace without a sampled turn.",
    expect.stringMatching(/^Kept \d unsampled assistant turns? in the loss: the trl dialect cannot/),
    "",
  ]);
  expect(status).toBe(0);
});

test("for sft the filters judge each trace, and for a table each episode", async () => {
  const solver = (name, score, trainable = true) =>
    traceRecord({
      agent: { config: {}, name, trainable },
      rewards: { r: { score } },
      nodes: [nodeRecord(null, "assistant", name)],
    });
  const input = join(scratch(), "traces.jsonl");
  const episodes = [[solver("right", 1), solver("wrong", 0), solver("judge", 0, false)], [solver("lost", 0)]];
  writeFileSync(input, episodes.map((traces) => JSON.stringify(episodeRecord(traces))).join("\n"));
  const replies = ({ out }) => readJsonl(out).map((row) => row.messages[0].content);

  const good = await exported(input, "sft", "--min-reward", "1");
  expect(replies(good)).toEqual(["right"]);
  expect(good.stderr).toContain("Skipped 3 traces that the filters left out.\nOpenAI needs at least 10 rows");
  expect(replies(await exported(input, "sft", "--agents", "judge"))).toEqual(["judge"]);

  const { stderr } = await exported(input, "csv", "--min-reward", "0.5");
  expect(stderr).toMatch(/Wrote 3 rows from 1 episode .*\nSkipped 1 episode that the filters left out/);
});

test("--holdout writes the rows of other tasks beside --out", async () => {
  const cwd = scratch();
  const flags = ["--format", "sft", "--with-ids", "--holdout", "0.5", "--out", "train.jsonl"];
  const { stderr } = await episodekit(["export", multi, ...flags], { cwd });
  const [train, held] = ["train.jsonl", "train.holdout.jsonl"].map((name) => readJsonl(join(cwd, name)));
  expect(stderr).toContain(`Wrote ${held.length} row`);
  expect(Math.min(train.length, held.length)).toBeGreaterThan(0);
  expect(held.filter((row) => train.some(({ task_key }) => task_key === row.task_key))).toEqual([]);
});

test("the table has a row for each trace, and one for an episode without any", async () => {
  const ids = readJsonl(join(multi, "traces.jsonl")).flatMap(({ traces }) =>
    traces.length > 0 ? traces.map((trace) => trace.id) : [null],
  );
  const rows = await table((await exported(multi, "parquet")).out, traceColumns);
  expect(rows.map((row) => row.trace_id)).toEqual(ids);
  expect(readLines((await exported(multi, "csv")).out)).toHaveLength(1 + ids.length);
});

test("a bad line and an episode that cannot be projected are named and counted, and the rest is written", async () => {
  const input = join(scratch(), "traces.jsonl");
  const comb = episodeRecord([traceRecord({ nodes: combNodes(5000) })], { id: "comb" });
  writeFileSync(input, [episodeRecord(), comb, 7, episodeRecord()].map((line) => `${JSON.stringify(line)}\n`).join(""));

  const { out, status, stderr } = await exported(input, "training-parquet");
  expect(await table(out, trainingColumns)).toHaveLength(2);
  expect(stderr).toContain(`${input}:2: cannot export episode comb: `);
  expect(stderr).toContain("Skipped 1 record that could not be read.\nSkipped 1 episode that could not be exported.");
  expect(status).toBe(1);
});

test("an oversized episode is split, with a note", async () => {
  const { out, status, stderr } = await exported(
    fixture("awkward-inputs/oversized-image.jsonl.gz"),
    "training-parquet",
  );
  expect(await table(out, { sample_id: "int64" })).toHaveLength(3);
  expect([status, stderr]).toEqual([0, expect.stringContaining("Split 1 episode over 25 MiB")]);
});

test.each([
  [["--format", "csv", "--out", "link"], "is one of the inputs"],
  [["--format", "csv", "--out", "absent/out"], "Cannot write --out absent/out: no such file"],
  [["--format", "parquet", "--out", "-"], "cannot go to --out -"],
  [["--format", "csv", "--out", "out", "--dialect", "trl"], "--dialect is for --format sft, not csv"],
  [["--format", "training-parquet", "--out", "out", "--step", "1.5"], "whole number"],
])("%j does not start, and changes nothing", async (flags, message) => {
  const cwd = scratch();
  copyFileSync(join(multi, "traces.jsonl"), join(cwd, "in.jsonl"));
  symlinkSync("in.jsonl", join(cwd, "link"));

  const { status, stderr } = await episodekit(["export", "in.jsonl", ...flags], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(cwd).sort()).toEqual(["in.jsonl", "link"]);
  expect(readLines(join(cwd, "in.jsonl"))).toEqual(readLines(join(multi, "traces.jsonl")));
});

test("a link is written through, and its file keeps its permissions", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "private.csv"), "old", { mode: 0o600 });
  symlinkSync("private.csv", join(cwd, "link"));
  await episodekit(["export", multi, "--format", "csv", "--out", "link"], { cwd });
  expect(readFileSync(join(cwd, "private.csv"), "utf8")).toMatch(/^episode_id,/);
  expect(lstatSync(join(cwd, "private.csv")).mode & 0o777).toBe(0o600);
});

test("an interrupted export leaves the earlier file, and no other", async ({ onTestFinished }) => {
  const cwd = scratch();
  writeFileSync(join(cwd, "out"), "earlier");
  // Its input stays open, so it cannot finish.
  const bin = join(root, "apps/cli/bin/episodekit.js");
  const child = spawn(process.execPath, [bin, "export", "-", "--format", "samples", "--out", "out"], { cwd });
  onTestFinished(() => void child.kill());
  child.stdin.on("error", () => {}).write(readFileSync(join(multi, "traces.jsonl")));

  await vi.waitFor(() => expect(readdirSync(cwd)).toHaveLength(2), { timeout: 50_000 });
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "earlier"]);
});
