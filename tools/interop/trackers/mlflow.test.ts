import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { usage } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { episodekit, fixture, quizRecord, readLines, scratch, writeRun } from "@episodekit/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startMlflow } from "./mlflow-server.ts";

let mlflow: Awaited<ReturnType<typeof startMlflow>>;
beforeAll(async () => {
  mlflow = await startMlflow();
});
afterAll(() => mlflow?.close());

const multi = readLines(fixture("sample-run/multi/traces.jsonl")).map(toEpisode);
const sorted = (list) => list.toSorted();
const byEpisode = (traces) => Object.fromEntries(traces.map((trace) => [trace.episode, trace]));
const pushing = (path, ...sinks) => ["push", path, "--state", scratch(), ...sinks.flatMap((sink) => ["--sink", sink])];

/** An OTLP sink into a new experiment. */
async function otlpInto(name, options = "") {
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ name }) };
  const { experiment_id } = await (await fetch(`${mlflow.url}/api/2.0/mlflow/experiments/create`, init)).json();
  return `otlp,endpoint=${mlflow.url},headers.x-mlflow-experiment-id=${experiment_id},messages=true${options}`;
}

/** Runs the command, and kills it once the server has carried out a request, before the answer arrives. */
async function killAt(args, matches) {
  const command = episodekit(args);
  mlflow.loseAnswer = (path, body) => matches(path, body) && command.child.kill("SIGKILL");
  expect(await command).toMatchObject({ status: null });
  mlflow.loseAnswer = () => false;
}

function expectMulti(traces) {
  expect(sorted(traces.map(({ episode }) => episode))).toEqual(sorted(multi.map(({ id }) => id)));
  for (const episode of multi) {
    const { state, tokens, spans } = byEpisode(traces)[episode.id];
    const { prompt_tokens = 0, cached_input_tokens = 0, completion_tokens = 0 } = usage(episode) ?? {};
    const count = (type) => spans.filter((it) => it === type).length;
    expect([state, tokens, count("AGENT"), count("CHAT_MODEL")]).toEqual([
      episode.ok ? "OK" : "ERROR",
      prompt_tokens + cached_input_tokens + completion_tokens,
      episode.traces.length,
      episode.traces.flatMap(({ calls }) => calls).length,
    ]);
  }
  expect(byEpisode(traces)[multi[0].id]).toMatchObject({ request: "What is 2 + 3?", response: "5" });
}

const STEPS = [1, 2, 3];

function writeTrainingRun() {
  const dir = join(scratch(), "grpo");
  mkdirSync(join(dir, "configs"), { recursive: true });
  writeFileSync(join(dir, "configs/orchestrator.json"), '{"max_steps":3,"optim":{"lr":1.0},"odd key!":""}');
  const calls = [{ usage: { prompt_tokens: 3, completion_tokens: 1, cost: 0.25 } }];
  for (const step of STEPS) {
    const folder = join(dir, `rollouts/step_${step}/train/all`);
    mkdirSync(folder, { recursive: true });
    writeRun(
      folder,
      "traces",
      [0, 1].map((reward) => quizRecord(`${step}-${reward}`, { reward, trace: { calls } })),
    );
  }
  // More names in a row than one request may hold.
  const wide = Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`layer/${at}`, at]));
  writeRun(dir, "metrics", [
    ...STEPS.map((step) => ({ step, "reward/mean": step / 4, "eval/a+b/pass@1": 0, ...wide })),
    { step: null, time: 1_800_000_000, "vllm:load": 2 },
    { step: 1, producer: "trainer", "reward/mean": 9 },
  ]);
  return dir;
}

test("a training run is one run, with everything once, after a kill at each kind of request", async () => {
  const args = [...pushing(writeTrainingRun(), `mlflow,url=${mlflow.url},experiment=train`), "--status", "failed"];
  await killAt(args, (path) => path.endsWith("runs/create"));
  await killAt(args, (_, body) => body.includes('"params"'));
  await killAt(args, (path) => path === "/v1/traces");
  await killAt(args, (_, body) => body.includes("reward/mean"));
  await killAt(args, (_, body) => body.includes("summary/"));
  expect(await episodekit(args)).toMatchObject({ status: 0 });

  const [{ runs, traces }] = await mlflow.read("train");
  expect(runs).toMatchObject([{ name: "grpo", status: "FAILED", params: { max_steps: "3", "optim.lr": "1.0" } }]);
  expect(runs[0].metrics).toMatchObject({
    "reward/mean": STEPS.map((step) => [step, step / 4]),
    "eval/a_plus_b/pass_at_1": STEPS.map((step) => [step, 0]),
    "layer/399": STEPS.map((step) => [step, 399]),
    "vllm:load": [[0, 2]],
    "trainer/reward/mean": [[1, 9]],
    "summary/episodes": [[0, 6]],
    "summary/avg_reward": [[0, 0.5]],
  });
  expect(sorted(runs[0].linked)).toEqual(["1-0", "1-1", "2-0", "2-1", "3-0", "3-1"]);
  expect(traces).toHaveLength(6);
  expect(byEpisode(traces)["2-1"]).toMatchObject({ tags: { step: "2", reward: "1" }, tokens: 4, cost: 0.25 });
});

test("both sinks deliver a multi-agent run once, through a kill and then the death of the server", async () => {
  const sinks = [`mlflow,url=${mlflow.url},experiment=run,messages=true,batch=3`, await otlpInto("spans", ",batch=3")];
  const args = pushing(fixture("sample-run/multi"), ...sinks);
  await killAt(args, (path) => path === "/v1/traces");

  const died = new Promise((resolve) => {
    mlflow.loseAnswer = (path) => path === "/v1/traces" && !resolve();
  });
  const command = episodekit(args);
  await died;
  mlflow.kill();
  mlflow.loseAnswer = () => false;
  await mlflow.start();
  const { status, stderr } = await command;
  expect(status, stderr).toBe(0);
  for (const sink of ["mlflow", "otlp"]) expect(stderr).toMatch(new RegExp(`${sink}.*will try again`));

  const [run, spans] = await mlflow.read("run", "spans");
  expect(run.runs).toMatchObject([{ name: "multi", status: "FINISHED", params: { "env.taskset.id": "sums" } }]);
  expect(sorted(run.runs[0].linked)).toEqual(sorted(multi.map(({ id }) => id)));
  expectMulti(run.traces);
  expectMulti(spans.traces);
});

test("awkward text arrives as it is, in protobuf and in gzipped JSON", async () => {
  const texts = ["two\nlines\u2028", "\u0000\u001b[31m", "日本語 🚢", "half: \ud83d", "it's `a` %s", "007"];
  const records = texts.map((content, at) =>
    quizRecord(`it's/é ${at}`, { messages: [{ role: "assistant", content }] }),
  );
  const json = await otlpInto("json", ",protocol=http/json,compression=gzip");
  const args = pushing(
    writeRun(scratch(), "odd", records),
    `mlflow,url=${mlflow.url},experiment=odd,messages=true`,
    json,
  );
  expect(await episodekit(args)).toMatchObject({ status: 0 });
  for (const { traces } of await mlflow.read("odd", "json")) {
    expect(records.map(({ id }) => byEpisode(traces)[id].response)).toEqual(
      texts.map((text) => text.toWellFormed().trim()),
    );
  }
});
