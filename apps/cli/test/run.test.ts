import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readEpisodes } from "@episodekit/reader";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { chatServer, episodekit, readJsonl, readLines, root, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

vi.setConfig({ testTimeout: 180_000 });
const until = (check) => vi.waitFor(check, { timeout: 120_000 });

/** A copy of the examples, outside any project, that uses the model at `url`. */
function project(url, edit = (text) => text) {
  const cwd = scratch();
  cpSync(join(root, "examples/orchestrator"), cwd, { recursive: true });
  for (const name of ["eval.toml", "train.toml"]) {
    const text = readFileSync(join(cwd, name), "utf8");
    writeFileSync(join(cwd, name), edit(text.replace("http://127.0.0.1:8000/v1", url)));
  }
  return cwd;
}

/** A model that is right every other time, and stops answering after `limit` calls until that is raised. */
async function stallingModel(limit) {
  const model = { limit, answered: 0 };
  const server = await chatServer(({ messages }) => {
    if (model.answered >= model.limit) return undefined;
    const [a, b] = messages[1].content.match(/\d+/g).map(Number);
    return `${a + b + (model.answered++ % 2)}`;
  });
  return Object.assign(model, server);
}

async function platform() {
  const emulator = await startEmulator();
  onTestFinished(() => emulator.close());
  return emulator;
}
const toPlatform = (text) => `sinks = ["file", "platform,route=legacy"]\n${text.replace(/^sinks.*/m, "")}`;

test("the examples run as their README says", async () => {
  const mock = spawn(process.execPath, [join(root, "examples/orchestrator/mock-model.mjs"), "0"]);
  onTestFinished(() => void mock.kill());
  const cwd = project(`${await once(mock.stdout, "data")}`.trim());

  const evaluation = await episodekit(["run", "eval.toml"], { cwd });
  expect(evaluation.status, evaluation.stderr).toBe(0);
  expect(evaluation.stdout).toMatch(/sums-eval completed: 32 episodes, 0 failed[\s\S]*avg@4 0\.688[\s\S]*pass@k/);
  const stats = JSON.parse((await episodekit(["stats", "episodekit-out/sums-eval", "--json"], { cwd })).stdout);
  expect(stats).toMatchObject({ episodes: 32, avg_reward: 22 / 32, avg_metrics: { used_calculator: 22 / 32 } });

  const training = await episodekit(["run", "train.toml", "--json", "--dir", "out"], { cwd });
  expect(training.status, training.stderr).toBe(0);
  expect(JSON.parse(training.stdout)).toMatchObject({
    status: "completed",
    scores: [{ env: "sums", agent: "solver" }],
  });
  for (const step of [1, 6]) {
    const samples = JSON.parse(readFileSync(join(cwd, `out/batches/step_${step}.json`), "utf8"));
    const effective = readJsonl(join(cwd, `out/rollouts/step_${step}/train/effective/traces.jsonl`));
    expect(effective.map(({ traces: [{ id, info }] }) => [id, info.advantage]).sort()).toEqual(
      samples.map(({ traceId, advantage }) => [traceId, advantage]).sort(),
    );
  }
  const evals = readJsonl(join(cwd, "out/metrics.jsonl")).filter((row) => "eval/sums/policy_version" in row);
  expect(evals.map(({ step }) => step)).toEqual([1, 3, 6]);

  const cohort = (name) => readJsonl(join(cwd, `out/rollouts/step_3/eval/${name}/traces.jsonl`));
  expect(cohort("effective")).toHaveLength(8);
  const readBack = [];
  for await (const { episode, kind, step } of readEpisodes([join(cwd, "out")])) {
    if (kind === "eval" && step === 3) readBack.push(episode);
  }
  expect(readBack).toEqual(cohort("all"));
});

test.each([
  ["SIGKILL", null],
  ["SIGINT", 130],
])("after %s, an evaluation resumes as the same run, and runs only what is owed", async (signal, status) => {
  const [model, emulator] = [await stallingModel(10), await platform()];
  const cwd = project(model.url, toPlatform);
  const options = { cwd, env: emulator.env };
  const dir = join(cwd, "episodekit-out/sums-eval");

  const first = episodekit(["run", "eval.toml"], options);
  await until(() => expect(readLines(join(dir, "traces.jsonl"))).toHaveLength(10));
  first.child.kill(signal);
  expect((await first).status).toBe(status);
  expect(emulator.evaluations.filter((run) => /completed|failed|cancelled/i.test(run.status))).toEqual([]);
  const before = readFileSync(join(dir, "traces.jsonl"), "utf8");
  expect(statSync(join(dir, ".state/journal")).mode & 0o077).toBe(0);
  appendFileSync(join(dir, ".state/journal"), '{"id":"torn by the ki');

  const refused = await episodekit(["run", "eval.toml"], options);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("--resume")]);

  model.limit = Number.POSITIVE_INFINITY;
  const config = join(cwd, "eval.toml");
  writeFileSync(config, readFileSync(config, "utf8").replace("concurrency = 8", "concurrency = 3"));
  const second = await episodekit(["run", "eval.toml", "--resume", "--json"], options);
  expect(second.status, second.stderr).toBe(0);
  expect(JSON.parse(second.stdout)).toMatchObject({ episodes: 32, scores: [{ average: 0.5 }] });
  expect(model.answered).toBe(32);

  const episodes = readJsonl(join(dir, "traces.jsonl"));
  expect(readFileSync(join(dir, "traces.jsonl"), "utf8").startsWith(before)).toBe(true);
  expect(episodes.map(({ task }) => task.data.idx).sort()).toEqual(Array.from({ length: 32 }, (_, n) => n >> 2));
  expect(new Set(episodes.map(({ run }) => run.id)).size).toBe(1);
  expect(emulator.episodeIds().sort()).toEqual(episodes.map(({ id }) => id).sort());

  // Once more, there is nothing to do.
  expect((await episodekit(["run", "eval.toml", "--resume"], options)).status).toBe(0);
  expect([model.answered, readLines(join(dir, "metrics.jsonl")).length]).toEqual([32, 1]);
  expect(emulator.evaluations).toMatchObject([{ status: expect.stringMatching(/completed/i) }]);
});

test.each(["SIGKILL", "SIGINT"])("after %s, training resumes from its checkpoint", async (signal) => {
  const [model, emulator] = [await stallingModel(19), await platform()];
  const alone = (text) => text.replace(/\[\[eval[\s\S]*/, "").replace("concurrency = 8", "concurrency = 1");
  const cwd = project(model.url, (text) => toPlatform(alone(text)));
  const options = { cwd, env: emulator.env };
  const dir = join(cwd, "episodekit-out/sums-train");
  const logged = async (before = Number.POSITIVE_INFINITY) => {
    const ids = [];
    for await (const { episode } of readEpisodes([dir]))
      if (episode.traces[0].timing.start < before) ids.push(episode.id);
    return ids.sort();
  };

  const first = episodekit(["run", "train.toml"], options);
  await until(() => expect(model.requests).toHaveLength(20));
  await until(() => expect(existsSync(join(dir, "checkpoints/step_2/orchestrator/state.json"))).toBe(true));
  await until(() => expect(readLines(join(dir, "metrics.jsonl"))).toHaveLength(2));
  first.child.kill(signal);
  await first;
  const stoppedAt = Date.now() / 1000;
  // Three episodes of a group were still held. Ctrl-C gives the time to log them, and after a kill the resume does.
  if (signal === "SIGINT") expect(await logged()).toHaveLength(19);

  model.limit = Number.POSITIVE_INFINITY;
  const second = await episodekit(["run", "train.toml", "--resume"], options);
  expect(second.status, second.stderr).toBe(0);
  expect(model.requests[20].cache_salt).toBe("2");
  const steps = readJsonl(join(dir, "metrics.jsonl")).map((row) => [row.step, row["progress/total_rollouts"]]);
  expect(steps).toEqual([1, 2, 3, 4, 5, 6].map((step) => [step, 8 * (step - 1)]));
  expect(emulator.episodeIds().sort()).toEqual(await logged());
  expect(await logged(stoppedAt)).toHaveLength(19);
  expect(emulator.trainingRuns).toMatchObject([{ status: expect.stringMatching(/completed/i) }]);
});

test("every problem of a config is named at once, its sinks' too, and nothing is written", async () => {
  const cwd = scratch();
  const config = {
    concurency: 4,
    model: { base_url: "localhost:8000", api_key_var: "sk-a-secret" },
    eval: {
      env: [
        { name: "a", group_size: 0 },
        { name: "a", address: "tcp://127.0.0.1:1" },
      ],
    },
    train: { env: [{ name: "b", module: "./b.ts", group_size: 3 }], batch_size: 8 },
    sinks: ["platform", "file,directory=out", "./absent.mjs"],
  };
  writeFileSync(join(cwd, "bad.json"), JSON.stringify(config));
  const { status, stderr } = await episodekit(["run", "bad.json"], { cwd });
  expect(status).toBe(2);
  expect([...stderr.matchAll(/^ {2}([\w.[\]]+): /gm)].map(([, path]) => path).sort()).toEqual([
    "concurency",
    "eval.env[0]",
    "eval.env[0].group_size",
    "eval.env[1].name",
    "eval.env[1].tasks",
    "model.api_key_var",
    "model.base_url",
    "model.name",
    "sinks[0].options.apiKey",
    "sinks[1].options",
    "sinks[1].options.dir",
    "sinks[2]",
    "train.batch_size",
    "train.max_steps",
    "train.trainer",
  ]);
  expect(stderr).not.toContain("sk-a-secret");
  expect(readdirSync(cwd)).toEqual(["bad.json"]);
});

test("a run in which everything fails stops early, says why, and marks the remote run failed", async () => {
  const [model, emulator] = [await chatServer(() => ({ status: 401, message: "bad key" })), await platform()];
  const cwd = project(model.url, (text) =>
    toPlatform(text).replace("8", "2").replace("group_size = 4", "group_size = 8"),
  );
  const { status, stderr } = await episodekit(["run", "eval.toml"], { cwd, env: emulator.env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/All 24 episodes failed.*ProviderError.*401.*bad key/)]);
  expect(model.requests.length).toBeLessThan(64);
  expect(emulator.evaluations).toMatchObject([{ status: expect.stringMatching(/failed/i) }]);
});

test("the reason for a failure is printed without the run's secrets or raw control characters", async () => {
  const model = await chatServer((_, { req: { headers } }) => {
    return { status: 401, message: `bad \u009b31m ${headers.authorization} ${headers["x-api-key"]}` };
  });
  const secrets = '[model]\napi_key_var = "TINY"\nheaders = { x-api-key = "made-up-header" }';
  const cwd = project(model.url, (text) => text.replace("[model]", secrets).replace(/^sinks.*/m, ""));
  const { stdout, stderr } = await episodekit(["run", "eval.toml", "--json"], { cwd, env: { TINY: "made-up-key" } });
  expect(JSON.parse(stdout).error).toContain("bad \u009b31m Bearer [REDACTED] [REDACTED]");
  expect(stdout + stderr).not.toMatch(/made-up|\u009b/);
});

test("an uncaught error in the user's module is a crash, and marks the remote run failed", async () => {
  const [model, emulator] = [await stallingModel(0), await platform()];
  const cwd = project(model.url, (text) => toPlatform(text).replace("sums.ts", "stray.mjs"));
  const act = "() => new Promise(() => { Promise.reject(new Error('stray')); })";
  writeFileSync(join(cwd, "stray.mjs"), `export default { id: "stray", tasks: [{}], agents: { a: { act: ${act} } } };`);
  const { status, stderr } = await episodekit(["run", "eval.toml"], { cwd, env: emulator.env });
  expect([status, stderr]).toEqual([1, expect.stringContaining("episodekit: stray")]);
  expect(emulator.evaluations).toMatchObject([{ status: expect.stringMatching(/failed/i) }]);
});

test("a sink that fails does not end the run, and gets everything on resume", async () => {
  const model = await stallingModel(Number.POSITIVE_INFINITY);
  const cwd = project(model.url, (text) => text.replace('"console"', '"./flaky.mjs"'));
  const write =
    "async write() { if (process.env.DOWN) throw Object.assign(new Error('no access'), { kind: 'fatal' }); }";
  writeFileSync(join(cwd, "flaky.mjs"), `export default { apiVersion: 1, name: "flaky", open: () => ({ ${write} }) };`);

  const down = await episodekit(["run", "eval.toml", "--json"], { cwd, env: { DOWN: "1" } });
  expect([down.status, down.stderr]).toEqual([1, expect.stringMatching(/no access[\s\S]*--resume/)]);
  expect(JSON.parse(down.stdout)).toMatchObject({ status: "completed", sinks: [{ pending: 32 }, { delivered: 32 }] });
  const up = await episodekit(["run", "eval.toml", "--json", "--resume"], { cwd });
  expect([up.status, model.answered]).toEqual([0, 32]);
  expect(JSON.parse(up.stdout).sinks).toMatchObject([{ delivered: 32 }, { delivered: 32 }]);
});

test("a closed stdout and stderr do not fail a run", async () => {
  const [emulator, model] = [await platform(), await stallingModel(Number.POSITIVE_INFINITY)];
  const running = episodekit(["run", "eval.toml"], { cwd: project(model.url, toPlatform), env: emulator.env });
  running.child.stdout.destroy();
  running.child.stderr.destroy();
  expect((await running).status).toBe(0);
  expect([emulator.episodeIds().length, emulator.evaluations[0].status]).toEqual([32, "COMPLETED"]);
});
