import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRuns, readRun } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, fixture, readLines, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const multi = fixture("sample-run/multi");
const push = (cwd, ...args) => episodekit(["push", ...args, "--state", "state"], { cwd });

async function readBack(path) {
  const [run] = await findRuns([path]);
  const items = [];
  for await (const { episode, kind, step } of readRun(run)) items.push({ line: stringifyEpisode(episode), kind, step });
  const { name, kind, model, environments } = run;
  return { name, kind, model, environments, items: items.sort((a, b) => a.line.localeCompare(b.line)) };
}

test("with --json the console sink leaves stdout to the data, and the file sink's copy reads as the original", async () => {
  const cwd = scratch();
  const { status, stdout, stderr } = await push(cwd, multi, "--sink", "console", "--sink", "file,dir=out", "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).sinks).toMatchObject([
    { delivered: 12 },
    { delivered: 12, url: expect.stringMatching(/out$/) },
  ]);
  expect(stderr.match(/^(ok|failed) /gm)).toHaveLength(12);
  expect(readLines(join(cwd, "out/traces.jsonl"))).toEqual(readLines(join(multi, "traces.jsonl")));
  expect(await readBack(join(cwd, "out"))).toEqual(await readBack(multi));
});

test("a training run's two cohorts merge back to the same episodes", async () => {
  const cwd = scratch();
  const source = fixture("awkward-inputs/layouts/all-and-effective");
  const naming = ["--name", "rl", "--model", "m"];
  expect(await push(cwd, source, "--sink", "file,dir=out", ...naming)).toMatchObject({ status: 0 });
  expect(await readBack(join(cwd, "out"))).toEqual({ ...(await readBack(source)), name: "rl", model: "m" });
  const effective = "rollouts/step_1/train/effective/traces.jsonl";
  expect(readLines(join(cwd, "out", effective))).toHaveLength(readLines(join(source, effective)).length);
});

test("several runs get a folder each, and the same command again adds nothing", async () => {
  const cwd = scratch();
  for (const _ of [1, 2]) {
    const outcome = await push(cwd, multi, fixture("sample-run/single-a"), "--sink", "file,dir=out");
    expect(outcome).toMatchObject({ status: 0 });
  }
  expect(readdirSync(join(cwd, "out")).sort()).toEqual(["multi", "single-a"]);
  expect(readLines(join(cwd, "out/multi/traces.jsonl"))).toHaveLength(12);
});

test.each(["runs/a", "runs/a/out", "runs/out"])("%s is refused as the copy of runs/", async (dir) => {
  const cwd = scratch();
  cpSync(multi, join(cwd, "runs/a"), { recursive: true });
  const before = readdirSync(cwd, { recursive: true });
  const outcome = await push(cwd, "runs", "--sink", `file,dir=${dir}`);
  expect(outcome).toMatchObject({ status: 2, stderr: expect.stringContaining("part of the input") });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test("killed again and again while it writes, the file sink ends with each line once", async () => {
  const cwd = scratch();
  const [line] = readLines(join(multi, "traces.jsonl"));
  const text = Array.from({ length: 150 }, (_, n) => `${line.replace(/"id":"\w+"/, `"id":"e${n}"`)}\n`).join("");
  writeFileSync(join(cwd, "in.jsonl"), text);
  const out = join(cwd, "out/traces.jsonl");
  const args = ["in.jsonl", "--sink", "file,dir=out,batch=3"];

  for (const share of [0.05, 0.3, 0.6]) {
    const running = push(cwd, ...args);
    const written = () => existsSync(out) && statSync(out).size > share * text.length;
    await vi.waitUntil(written, { interval: 1, timeout: 50_000 });
    running.child.kill("SIGKILL");
    await running;
  }
  expect(await push(cwd, ...args)).toMatchObject({ status: 0 });
  expect(readFileSync(out, "utf8") === text).toBe(true);
});

test("no secret reaches a sink or the state folder", async () => {
  const cwd = scratch();
  const source = fixture("awkward-inputs/secrets-in-config.jsonl");
  const { status, stdout } = await push(cwd, source, "--sink", "file,dir=out", "--sink", "console");
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = stdout + files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))).join();
  expect(status).toBe(0);
  expect(stdout).toContain("Bearer [REDACTED]");
  expect(everything).not.toMatch(/fake-\w+-secret/);
});

test("the Platform's key is redacted when it comes from the prime command's file", async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, ".prime"));
  writeFileSync(join(cwd, ".prime/config.json"), '{"api_key":"made-up-file-key"}');
  writeFileSync(join(cwd, "in.jsonl"), '{"id":"e","task":{"type":"T","data":{"prompt":"made-up-file-key"}}}');
  const emulator = await startEmulator({ apiKey: "made-up-file-key" });
  onTestFinished(() => emulator.close());
  const args = ["push", "in.jsonl", "--sink", "file,dir=out", "--sink", "platform,route=legacy", "--env", "e"];
  const env = { ...emulator.env, PRIME_API_KEY: undefined, HOME: cwd, USERPROFILE: cwd };
  expect(await episodekit([...args, "--model", "m"], { cwd, env })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, "out/traces.jsonl"), "utf8")).toContain('"prompt":"[REDACTED]"');
});

test("bad sinks are all reported before anything starts", async () => {
  const cwd = scratch();
  const { status, stderr } = await push(cwd, multi, "--sink", "file,folder=x", "--sink", "flie", "--sink", "s3");
  expect(status).toBe(2);
  expect(stderr).toMatch(
    /file,dir=out.*"folder".*no package flie.*console, file, mlflow, otlp, platform, s3.*bucket=/s,
  );
  expect(readdirSync(cwd)).toEqual([]);
});
