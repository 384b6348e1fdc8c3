// The W&B sink on the real SDK, offline, and what the SDK has stored.
import { cpSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { processSink } from "@episodekit/sink-process";
import { episodekit, quizRecord, root, scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { python, pythonPath } from "../python.ts";

const env = {
  EPISODEKIT_PYTHON: await pythonPath("wandb"),
  PYTHONDONTWRITEBYTECODE: "1",
  WANDB_MODE: "offline",
  WANDB_ERROR_REPORTING: "false",
  WANDB_BASE_URL: "http://127.0.0.1:1",
};

const stored = async (cwd) =>
  JSON.parse(await python("python-module/read_wandb.py", [cwd], { environment: "wandb", env }));

test("a training run is one W&B run, whole, through a kill", async () => {
  const cwd = scratch();
  const records = trainingRun({ steps: 3, episodesPerStep: 4 });
  mkdirSync(join(cwd, "run"));
  writeRun(join(cwd, "run"), "traces", records);
  const rows = [
    ...[1, 2, 3].map((step) => ({ step, time: 1_790_000_000 + step, "loss/mean": step / 4 })),
    { step: null, time: 1_790_000_010, "gpu/load": 0.5 },
    { step: 3, time: 1_790_000_011, producer: "trainer", "loss/mean": 7, episodes: 4 },
  ];
  writeRun(join(cwd, "run"), "metrics", rows);
  const push = (...flags) =>
    episodekit(["push", "run", "--sink", "wandb,project=p", "--state", "state", ...flags], { cwd, env });

  const first = push("--follow");
  const delivered = async () => {
    const { stdout } = await episodekit(["status", "--state", "state", "--json"], { cwd });
    return Number(stdout.match(/"delivered": ?(\d+)/)?.[1]);
  };
  await expect.poll(delivered, { interval: 500 }).toBeGreaterThan(0);
  first.child.kill("SIGKILL");
  await first;
  const [killed] = readdirSync(join(cwd, "wandb")).filter((name) => name.startsWith("offline-run"));

  const { status, stderr } = await push("--status", "failed");
  expect(status, stderr).toBe(0);
  const [run, ...others] = await stored(cwd);
  expect(others).toEqual([]);
  expect(killed).toContain(run.id);
  expect(run).toMatchObject({ project: "p", exit_code: 1, config: { model: "policy-8b" } });
  expect(run.summary).toMatchObject({ "summary/status": "failed", "summary/episodes": records.length });
  expect(run.history).toMatchObject([
    ...[1, 2, 3].map((step) => ({ step, "loss/mean": step / 4, _timestamp: 1_790_000_000 + step })),
    { "gpu/load": 0.5 },
    { step: 3, "trainer/loss/mean": 7, "metric/episodes": 4 },
  ]);
  expect(run.history[3]).not.toHaveProperty("step");
  expect(run.axes).toMatchObject({ "*": "step", "gpu/load": "_timestamp" });
  expect(run.tables.episodes.map(({ id }) => id).sort()).toEqual(records.map(({ id }) => id).sort());
  expect(run.tables.episodes.find(({ id }) => id === "train-2-1")).toMatchObject({
    step: 2,
    transcript: expect.stringContaining("[assistant]\nAttempt 1 at step 2"),
  });
  // Nothing about the machine is sent, and the journal is gone.
  expect(run.kinds).toEqual(expect.not.arrayContaining(["environment"]));
  expect(run.kinds).toEqual(expect.not.arrayContaining(["output_raw"]));
  expect(readdirSync(join(cwd, "wandb"))).toHaveLength(1);
});

test("episodes past the size of one table, and after the end, go to further parts", async () => {
  const cwd = scratch();
  const records = Array.from({ length: 10_002 }, (_, at) => quizRecord(`e${at}`));
  for (const count of [10_001, 10_002]) {
    writeRun(cwd, "run", records.slice(0, count));
    const { status, stderr } = await episodekit(["push", "run.jsonl", "--sink", "wandb", "--state", "state"], {
      cwd,
      env,
    });
    expect(status, stderr).toBe(0);
  }
  const [first, second] = await stored(cwd);
  expect(second.id).toBe(first.id);
  const tables = { ...first.tables, ...second.tables };
  expect(Object.keys(tables)).toEqual(["episodes", "episodes_2", "episodes_3"]);
  expect(Object.values(tables).flatMap((rows) => rows.map(({ id }) => id))).toEqual(records.map(({ id }) => id));
});

test("a state and a journal of version 1 are finished by this release", async () => {
  const dir = scratch();
  const journal = join(dir, "journal.sqlite");
  cpSync(join(import.meta.dirname, "fixtures/wandb-journal-1.sqlite"), journal);
  const state = JSON.stringify({ part: 0, position: 0, journal, id: "1bfbfa08ddf249e9", folder: join(dir, "killed") });
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());

  const args = ["serve.py", "wandb_sink.py"].map((name) => join(root, "apps/python/sinks", name));
  const sink = await processSink({ command: env.EPISODEKIT_PYTHON, args });
  const { signal } = new AbortController();
  const run = { id: "run", kind: "eval", name: "run", environments: [] };
  const writer = await sink.open({ run, options: { dir }, state, finished: false, save: async () => {}, signal });
  await writer.finish(
    { status: "completed", maybeDelivered: false, summary: { avg_metrics: {} }, account: {} },
    signal,
  );
  await writer.close();
  expect(await stored(dir)).toMatchObject([
    { id: "1bfbfa08ddf249e9", history: [{ step: 1, loss: 0.5 }], tables: { episodes: [{ task: "#0" }, {}] } },
  ]);
});
