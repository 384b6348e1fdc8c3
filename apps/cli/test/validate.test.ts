import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodekit, fixture, readLines, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";

const cwd = fixture("awkward-inputs");

test("names every problem by file, line, field and cause, and the generations of each run", async () => {
  const { status, stdout, stderr } = await episodekit(["validate", "bad-parents.jsonl", "v0-ragged-rows.jsonl"], {
    cwd,
  });
  expect(status).toBe(1);
  expect(stderr.split("\n")).toEqual([
    "bad-parents.jsonl:2: traces[0].nodes[0].parent: the parents form a cycle",
    "bad-parents.jsonl:3: traces[0].nodes[1].parent: there is no node 7: the trace has 2",
    "",
  ]);
  expect(stdout).toMatch(/^bad-parents.jsonl +2 +2 +episode-0.3.1$/m);
  expect(stdout).toMatch(/^total +6 +2 +episode-0.3.1 \(2\), v0/m);
});

test("--json holds the same, and --rejects keeps the lines", async () => {
  const rejects = join(scratch(), "rejects.jsonl");
  const args = ["validate", "-", "empty.jsonl", "--json", "--rejects", rejects];
  const { status, stdout } = await episodekit(args, { cwd, input: readFileSync(join(cwd, "not-records.jsonl")) });
  const findings = { episodes: 2, rejected: 3, generations: { "episode-0.3.1": 2 } };
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual({
    ...findings,
    runs: [
      { path: "stdin", ...findings },
      { path: "empty.jsonl", episodes: 0, rejected: 0, generations: {} },
    ],
    problems: [2, 3, 4].map((line) => ({ file: "stdin", line, path: "", message: expect.any(String) })),
  });
  expect(readLines(rejects)).toEqual(readLines(join(cwd, "not-records.jsonl")).slice(1, 4));
});

test("a sound run exits with 0, and a file of episodes that was left unread is named", async () => {
  const { status, stderr } = await episodekit(["validate", fixture("conformance/episode-0.3.1")]);
  expect(status).toBe(0);
  expect(stderr).toContain("samples.jsonl also holds episodes");
});

test("a missing path cannot start, and leaves no file of rejects", async () => {
  const dir = scratch();
  const { status, stderr } = await episodekit(["validate", "nowhere", "--rejects", "bad"], { cwd: dir });
  expect([status, stderr, existsSync(join(dir, "bad"))]).toEqual([
    2,
    "episodekit: nowhere: no such file or folder\n",
    false,
  ]);
});

test("--rejects never overwrites an input, even through a link", async () => {
  const dir = scratch();
  copyFileSync(join(cwd, "not-records.jsonl"), join(dir, "traces.jsonl"));
  symlinkSync("traces.jsonl", join(dir, "link"));
  const { status, stderr } = await episodekit(["validate", ".", "--rejects", "link"], { cwd: dir });
  expect([status, stderr]).toEqual([2, expect.stringContaining("is one of the inputs")]);
  expect(readFileSync(join(dir, "traces.jsonl"))).toEqual(readFileSync(join(cwd, "not-records.jsonl")));
});

test("control characters in a bad line do not reach the terminal", async () => {
  const path = join(scratch(), "escape.jsonl");
  writeFileSync(path, "\x1b[2J\x07 cleared\n");
  const { stderr } = await episodekit(["validate", path]);
  expect(stderr).toContain(":1: not valid JSON");
  expect(["\x1b", "\x07"].filter((control) => stderr.includes(control))).toEqual([]);
});
