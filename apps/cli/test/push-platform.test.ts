import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, fixture, readJsonl, scratch, trainingRun, writeRun } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";

const RUN = fixture("sample-run/multi");
const EPISODES = readJsonl(join(RUN, "traces.jsonl"));
const IDS = EPISODES.map(({ id }) => id);

async function platform() {
  const emulator = await startEmulator({ now: (EPISODES[0].traces[0].timing.start + 60) * 1000 });
  onTestFinished(emulator.close);
  return emulator;
}

const filesUnder = (dir) =>
  readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test("all 12 episodes reach the console, a file and the Platform, and the evaluation is finalized", async () => {
  const emulator = await platform();
  const out = scratch();
  const sinks = ["console", `file,dir=${out}`, "platform,route=legacy"].flatMap((spec) => ["--sink", spec]);
  const { status, stdout, stderr } = await episodekit(["push", RUN, ...sinks], { env: emulator.env });

  expect(status, stderr).toBe(0);
  for (const id of IDS) expect(stdout + stderr).toContain(id.slice(0, 8));
  expect(readJsonl(filesUnder(out).find((path) => path.endsWith("traces.jsonl"))).map(({ id }) => id)).toEqual(IDS);
  expect(emulator.episodeIds()).toEqual(IDS);
  expect(stdout).toContain(`${emulator.url}/dashboard/evaluations/eval-1`);
  expect(emulator.evaluations).toMatchObject([{ status: "COMPLETED", finalizations: 1 }]);
  // Of 22 trainable traces, 19 were scored and 12 were right. Five episodes failed.
  expect(emulator.evaluations[0].fields).toMatchObject({
    name: "multi",
    dataset: "sums",
    metadata: { model: "tiny-a", num_examples: 6, rollouts_per_example: 2 },
    metrics: { avg_reward: 12 / 22, avg_metrics: { correct: 12 / 19 }, avg_error: 5 / 12 },
  });
});

test("without a key, push exits 2 before any work", async () => {
  const dir = scratch();
  const args = ["push", RUN, "--state", join(dir, "state"), "--sink", `file,dir=${dir}/out`, "--sink", "platform"];
  expect(await episodekit(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("Set PRIME_API_KEY") });
  expect(readdirSync(dir)).toEqual([]);
});

test("without a team, a training run exits 2 before any work, unless uploads are disabled", async () => {
  const emulator = await platform();
  const dir = scratch();
  const training = writeRun(scratch(), "run", trainingRun({ steps: 1, episodesPerStep: 1 }));
  const sinks = ["--sink", `file,dir=${dir}/out`, "--sink", "platform,route=legacy"];
  const push = (run, env) =>
    episodekit(["push", run, "--state", join(dir, "state"), ...sinks], {
      env: { ...emulator.env, PRIME_TEAM_ID: "", ...env },
    });

  expect(await push(training)).toMatchObject({ status: 2, stderr: expect.stringContaining("Set PRIME_TEAM_ID") });
  expect(readdirSync(dir)).toEqual([]);
  expect((await push(training, { PRIME_RUNS_MODE: "disabled" })).status).toBe(0);
});

test("another address gets the run too, and a key from the config file is in no record and no state", async () => {
  const [home, run, state] = [scratch(), scratch(), scratch()];
  const emulators = [await platform(), await platform()];
  const key = emulators[0].env.PRIME_API_KEY;
  mkdirSync(join(home, ".prime"));
  writeFileSync(join(home, ".prime/config.json"), JSON.stringify({ api_key: key }));
  const text = readFileSync(join(RUN, "traces.jsonl"), "utf8");
  writeFileSync(join(run, "traces.jsonl"), text.replace('"content":"', `"content":"I found ${key} `));

  for (const emulator of emulators) {
    const env = { ...emulator.env, PRIME_API_KEY: undefined, HOME: home, USERPROFILE: home };
    expect((await episodekit(["push", run, "--state", state, "--sink", "platform"], { env })).status).toBe(0);
    expect(emulator.episodeIds()).toEqual(IDS);
    expect(emulator.uploads[0].episodes[0].line).toContain("I found [REDACTED]");
  }
  for (const path of filesUnder(state)) expect(readFileSync(path, "utf8")).not.toContain(key);
});

test("--retry adds to an evaluation that was kept open, and otherwise says that it goes to a second one", async () => {
  const emulator = await platform();
  async function refuseOneAndRetry(...flags) {
    const args = ["push", RUN, "--sink", "platform,route=legacy,batch=1", "--state", scratch()];
    emulator.faults.next("POST /evaluations/:id/samples", { status: 413 });
    const { stderr } = await episodekit([...args, ...flags], { env: emulator.env });
    expect((await episodekit([...args, "--retry"], { env: emulator.env })).status).toBe(0);
    return stderr;
  }
  expect(await refuseOneAndRetry("--keep-open")).not.toContain("second run");
  expect(await refuseOneAndRetry()).toContain("to a second run");
  expect(emulator.evaluations.map(({ id }) => emulator.episodeIds(id).length)).toEqual([12, 11, 1]);
});
