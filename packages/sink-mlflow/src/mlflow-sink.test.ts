import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { parseExact } from "@episodekit/schema/exact";
import { contractTests } from "@episodekit/sink/testing";
import { quizRecord, scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startMlflow } from "../test/server.ts";
import sink from "./index.ts";

afterEach(() => void vi.unstubAllEnvs());

describe("the MLflow sink", () => {
  async function destination() {
    const { url, runs, rootsOf, stall } = await startMlflow();
    const remote = (run) => runs.filter(({ tags }) => tags["episodekit.run_id"] === run.id);
    return {
      options: { url, messages: true },
      read: (run) =>
        remote(run)
          .flatMap(rootsOf)
          .map((root) => root["episodekit.episode.id"]),
      readMetrics: (run) => remote(run).flatMap(({ metrics }) => metrics),
      stall,
    };
  }
  for (const { name, run } of contractTests({ sink, destination, kind: "train" })) test(name, run);
});

const { signal } = new AbortController();
const summary = { episodes: 2, tasks: 1, avg_reward: null, avg_error: 0.5, avg_metrics: { turns: 3 } };
const END = { status: "completed", summary, account: { delivered: 2 } };
const batchOf = (...records) => ({ type: "episodes", kind: "train", step: 4, episodes: records.map(toEpisode) });
const latest = ({ metrics }) => Object.fromEntries(metrics.map(({ key, value }) => [key, value]));

function validate(options, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return sink.options["~standard"].validate(options);
}

async function open(server, { options, env, run, state } = {}) {
  const warnings = [];
  const writer = await sink.open({
    run: { id: "it's `a` run", kind: "train", name: "Run", environments: ["a", "b"], ...run },
    options: validate({ url: server.url, ...options }, env).value,
    state,
    save: async () => {},
    warn: (text) => warnings.push(text),
    signal,
  });
  onTestFinished(() => writer.close());
  return { ...writer, warnings };
}

test("a config becomes parameters, and one that changed keeps its first value", async () => {
  const server = await startMlflow();
  const config = parseExact(
    '{"lr":1.0,"seed":9007199254740993,"env":[{"id":"a"}],"stop":["x"],"top_p":null,"args":{}}',
  );
  await open(server, { run: { config, model: "m" } });
  const params = {
    lr: "1.0",
    seed: "9007199254740993",
    "env.0.id": "a",
    stop: '["x"]',
    top_p: "null",
    args: "{}",
    model: "m",
  };
  expect(server.runs).toMatchObject([{ params, tags: { "episodekit.environments": "a, b" } }]);
  const { warnings } = await open(server, { run: { config: { lr: 2, more: "" } } });
  expect(server.runs.map((run) => run.params)).toEqual([{ ...params, more: "" }]);
  expect(warnings).toEqual([expect.stringMatching(/keeps the first values: lr$/)]);
});

test("many and long parameters, metrics and traces stay within MLflow's limits", async () => {
  const server = await startMlflow();
  const many = (length, value) => Object.fromEntries(Array.from({ length }, (_, at) => [`k${at}`, value]));
  const config = { short: many(250, 1), wide: many(100, "語".repeat(5000)), long: "x".repeat(7000), "short.k0": 2 };
  const writer = await open(server, { run: { config } });
  await writer.writeMetrics(
    [1, 2].map((step) => ({ step, time: 1, values: many(1200, step) })),
    signal,
  );
  await writer.write(batchOf(...Object.keys(many(120)).map((id) => quizRecord(id))), signal);
  const [{ params, metrics, traces }] = server.runs;
  expect([Object.keys(params).length, metrics.length, traces.size]).toEqual([352, 2400, 120]);
  expect(params.long).toMatch(/x… \[1050 more characters]$/);
  expect(writer.warnings).toEqual([expect.stringMatching(/were cut: long$/)]);
});

test("metrics keep their step and time, under names that MLflow takes", async () => {
  const server = await startMlflow();
  const writer = await open(server);
  const rows = [
    { step: 3, time: 1.5, values: { "eval/a+b/pass@4": 1 } },
    { time: 0, values: { load: 2 } },
  ];
  await writer.writeMetrics(rows, signal);
  expect(server.runs[0].metrics).toEqual([
    { key: "eval/a_plus_b/pass_at_4", value: 1, step: 3, timestamp: 1500 },
    { key: "load", value: 2, timestamp: server.runs[0].info.start_time },
  ]);
  expect(writer.warnings).toEqual([expect.stringContaining("eval/a+b/pass@4 is eval/a_plus_b/pass_at_4")]);
});

test("rows that come again after a failure go on from the request that failed", async () => {
  const server = await startMlflow();
  const writer = await open(server);
  const rows = [{ id: "row", time: 1, values: Object.fromEntries(Array.from({ length: 2500 }, (_, at) => [at, at])) }];
  server.requests.length = 0;
  server.intercept = () => (server.requests.length === 3 ? { status: 503 } : undefined);
  await expect(writer.writeMetrics(rows, signal)).rejects.toThrow("HTTP 503");
  await writer.writeMetrics(rows, signal);
  expect([server.requests.length, server.runs[0].metrics.length]).toEqual([4, 2500]);
});

test("any names are taken, and no two become one", async () => {
  const server = await startMlflow();
  const unit = fc.constantFrom("a", "/", ".", "@", "_at_", "_", ":", "=", "𝒜", "🚢", "x".repeat(125));
  const names = new Set(fc.sample(fc.string({ unit, maxLength: 4 }), 2000));
  const values = Object.fromEntries([...names].map((name) => [name, 1]));
  await (await open(server)).writeMetrics([{ time: 1, values }], signal);
  expect(server.runs[0].metrics).toHaveLength(names.size);
});

test("a trace has tags to filter by, and its recorded cost", async () => {
  const server = await startMlflow();
  const calls = [{ usage: { prompt_tokens: 1, completion_tokens: 1, cost: 0.25 } }];
  await (await open(server)).write(batchOf(quizRecord("e", { reward: 0.5, trace: { calls } })), signal);
  expect(server.rootsOf(server.runs[0])).toMatchObject([
    { "mlflow.traceTag.step": '"4"', "mlflow.traceTag.reward": '"0.5"' },
  ]);
  expect([...server.spans.values()][0].attributes["mlflow.llm.cost"]).toBe('{"total_cost":0.25}');
});

test("the end gives the summary once and the status, and more data opens the run again", async () => {
  const server = await startMlflow();
  const writer = await open(server);
  const [run] = server.runs;
  const { url } = await writer.finish({ ...END, status: "failed", error: "oom" }, signal);
  expect(url).toBe(`${server.url}/#/experiments/0/runs/${run.info.run_id}`);
  expect(run).toMatchObject({ info: { status: "FAILED" }, tags: { "episodekit.error": "oom" } });
  expect(latest(run)).toEqual({
    "summary/episodes": 2,
    "summary/tasks": 1,
    "summary/avg_error": 0.5,
    "summary/avg_metrics/turns": 3,
  });

  const resumed = await open(server);
  await resumed.write(batchOf(quizRecord("e")), signal);
  expect(run.info.status).toBe("RUNNING");
  await resumed.finish({ ...END, status: "cancelled", summary: { ...summary, episodes: 3 } }, signal);
  expect(run).toMatchObject({ info: { status: "KILLED" }, tags: { "episodekit.error": "" } });
  expect(run.metrics.slice(4)).toMatchObject([{ key: "summary/episodes", value: 3 }]);
});

test("there is one run although the answer to its creation was lost", async () => {
  const server = await startMlflow();
  server.intercept = (request) =>
    request.url.endsWith("runs/create") ? { ...server.answer(request), status: 504 } : undefined;
  await expect(open(server)).rejects.toMatchObject({ kind: "ambiguous" });
  await open(server);
  expect(server.runs).toHaveLength(1);
});

test("an empty run that a slow server created late is deleted, and one that is in use is not", async () => {
  const server = await startMlflow();
  const writer = await open(server);
  const create = server.requests.find(({ url }) => url.endsWith("runs/create"));
  for (const request of [create, create]) server.answer(request);
  server.runs[2].params.lr = "1";
  await writer.finish(END, signal);
  expect(server.runs.map(({ info }) => info.lifecycle_stage)).toEqual(["active", "deleted", "active"]);
});

test("a state of version 1 names its run, and the sink stops if that was deleted", async () => {
  const server = await startMlflow();
  const state = JSON.parse(readFileSync(new URL("../fixtures/state-1.json", import.meta.url), "utf8"));
  await open(server, { run: { id: "earlier" } });
  await (await open(server, { state })).write(batchOf(quizRecord("e")), signal);
  expect(server.runs.map(({ traces }) => traces.size)).toEqual([1]);
  server.runs[0].info.lifecycle_stage = "deleted";
  await expect(open(server, { state })).rejects.toMatchObject({
    kind: "fatal",
    message: expect.stringContaining("Restore it"),
  });
  await expect(open(server, { state: { version: 2 } })).rejects.toThrow("Upgrade episodekit");
});

test("MLflow's variables give the server, the experiment and the login", async () => {
  const server = await startMlflow();
  const env = { MLFLOW_TRACKING_URI: `${server.url}/`, MLFLOW_EXPERIMENT_NAME: "team", MLFLOW_TRACKING_TOKEN: "t0ken" };
  await open(server, { options: { url: undefined }, env });
  expect(server.experiments).toMatchObject([{ name: "team" }]);
  expect(server.requests[0].headers.authorization).toBe("Bearer t0ken");
  const before = validate({}).value;
  const after = validate({}, { MLFLOW_TRACKING_USERNAME: "me", MLFLOW_TRACKING_PASSWORD: "pw" }).value;
  expect([sink.secrets(before), sink.secrets(after)]).toEqual([["t0ken"], [btoa("me:pw"), "pw"]]);
  expect(sink.destination(after)).toEqual(sink.destination(before));
  await open(server, { env: { MLFLOW_EXPERIMENT_NAME: "", MLFLOW_EXPERIMENT_ID: "0" }, run: { id: "other" } });
  expect(server.runs.map(({ info }) => info.experiment_id)).toEqual(["0", "0"]);
});

test.each([
  ["", "or set MLFLOW_TRACKING_URI"],
  ["sqlite:///mlflow.db", "where `mlflow server` listens"],
])("the address %j is refused before any work", (MLFLOW_TRACKING_URI, advice) => {
  expect(validate({}, { MLFLOW_TRACKING_URI }).issues[0].message).toContain(advice);
});

test.each([
  ["get-by-name", { status: 401 }, "fatal", "MLFLOW_TRACKING_TOKEN"],
  ["get-by-name", { status: 404 }, "fatal", "Check the server's address"],
  ["get-by-name", { body: "hello" }, "fatal", "did not answer as MLflow does"],
  ["experiments/create", { status: 400, body: "RESOURCE_ALREADY_EXISTS" }, "retry", "just created"],
  ["v1/traces", { status: 501 }, "fatal", "traces=false"],
  ["v1/traces", { status: 500 }, "ambiguous", "HTTP 500"],
  ["v1/traces", { status: 422, body: "Cannot convert OpenTelemetry span" }, "rejected", "HTTP 422"],
  ["v1/traces", { status: 422, body: "Failed to log OpenTelemetry spans" }, "ambiguous", "HTTP 422"],
  ["v1/traces", { status: 400, body: "BAD_REQUEST: QueuePool limit reached" }, "ambiguous", "HTTP 400"],
  ["v1/traces", { body: "Please log in" }, "fatal", "MLFLOW_TRACKING_TOKEN"],
  ["log-batch", { status: 400, body: "BAD_REQUEST: QueuePool limit reached" }, "ambiguous", "HTTP 400"],
  ["log-batch", { status: 400, body: "INVALID_PARAMETER_VALUE: must be in the 'active' state" }, "fatal", "active"],
  ["link-to-run", { status: 409, body: "RESOURCE_CONFLICT" }, "ambiguous", "HTTP 409"],
  ["link-to-run", { body: '{"message":"Please log in"}' }, "fatal", "did not answer as MLflow does"],
])("%s answered with %o is %s", async (path, reply, kind, advice) => {
  const server = await startMlflow();
  server.intercept = ({ url }) => (url.includes(path) ? reply : undefined);
  const written = open(server).then((writer) => writer.write(batchOf(quizRecord("e")), signal));
  await expect(written).rejects.toMatchObject({ kind, message: expect.stringContaining(advice) });
});

test("with traces=false, episodes count as skipped", async () => {
  const server = await startMlflow();
  const writer = await open(server, { options: { traces: false } });
  expect(await writer.write(batchOf(quizRecord("e")), signal)).toEqual({ skipped: ["e"] });
  expect(server.spans.size).toBe(0);
});

test("readings with no step are thinned across a restart, and two producers keep two series", async () => {
  const server = await startMlflow();
  const values = Object.fromEntries(Array.from({ length: 1000 }, (_, at) => [`vllm:m${at}`, at]));
  const readings = Array.from({ length: 20 }, (_, at) => ({ id: `r${at}`, time: 3000 + 5 * at, values }));
  const timed = (producer) => ({ id: producer, time: 1, step: 1, producer, values: { "time/step": 1 } });
  const { state } = await (await open(server)).writeMetrics([timed("orchestrator"), ...readings.slice(0, 10)], signal);
  const writer = await open(server, { state });
  await writer.writeMetrics([...readings.slice(10), timed("trainer")], signal);
  expect(server.runs[0].metrics).toHaveLength(10_002);
  expect(latest(server.runs[0])).toMatchObject({ "vllm:m1": 1, "time/step": 1, "trainer/time/step": 1 });
  await writer.finish(END, signal);
  expect(writer.warnings.at(-1)).toMatch(/^10,000 of 20,000 metric values with no step were left out/);
});

test("a refused metric costs only itself, and a server that refuses colons gets other names", async () => {
  const server = await startMlflow();
  const writer = await open(server);
  const refusal = { status: 400, body: '{"error_code":"INVALID_PARAMETER_VALUE"}' };
  server.intercept = ({ body }) => (/"bad"|a:b/.test(body) ? refusal : undefined);
  await writer.writeMetrics([{ step: 1, time: 1, values: { one: 1, bad: 2, "a:b": 3, two: 4 } }], signal);
  expect(Object.keys(latest(server.runs[0]))).toEqual(["one", expect.stringMatching(/^a_b_/), "two"]);
  await writer.finish(END, signal);
  expect(writer.warnings.join("\n")).toMatch(/refused a value of bad.*\n.*colon.*\n.*refused 1 of the run's values/);
});

test("MLFLOW_RUN_ID is written into by one run, and one that names no run gives a new one", async () => {
  const server = await startMlflow();
  await open(server, { run: { id: "launcher" } });
  const [launched] = server.runs;
  launched.tags = {};
  await open(server, { env: { MLFLOW_RUN_ID: launched.info.run_id } });
  expect([server.runs.length, launched.tags["episodekit.kind"]]).toEqual([1, "train"]);
  await open(server, { run: { id: "second" } });
  const { warnings } = await open(server, { run: { id: "third" }, env: { MLFLOW_RUN_ID: "unknown" } });
  expect([server.runs.length, warnings]).toEqual([3, [expect.stringContaining("names no run")]]);
});

test("another login is the same project only on a server that has the run, which gets no twin", async () => {
  const [server, other] = [await startMlflow(), await startMlflow()];
  await open(server);
  const state = { version: 1, runId: server.runs[0].info.run_id };
  const before = sink.projectKey(validate({ url: server.url }).value);
  const [same, second] = [server, other].map(({ url }) => validate({ url }, { MLFLOW_TRACKING_TOKEN: "new" }).value);
  expect(sink.projectKey(same)).not.toBe(before);
  expect([await sink.sameProject(state, same, signal), await sink.sameProject(state, second, signal)]).toEqual([
    true,
    false,
  ]);
  await open(server);
  expect(server.runs).toHaveLength(1);
});

test("the login may be in ~/.mlflow/credentials", async () => {
  const [server, HOME] = [await startMlflow(), scratch()];
  mkdirSync(`${HOME}/.mlflow`);
  const text =
    "[mlflow]\r\nmlflow_tracking_username = me\r\nmlflow_tracking_password: p%%=w\r\n[other]\r\nmlflow_tracking_username = x";
  writeFileSync(`${HOME}/.mlflow/credentials`, text);
  await open(server, { env: { HOME } });
  expect(server.requests[0].headers.authorization).toBe(`Basic ${btoa("me:p%=w")}`);
});
