import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { SinkError } from "@episodekit/sink";
import { episodeRecord, jobCommand, readJsonl, scratch, traceRecord } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { push, watch } from "../src/index.ts";
import { memorySink } from "./helpers.ts";

const SECRET = "heron-heron-heron";

function project() {
  const [dir, store, alerts, warnings] = [join(scratch(), "run"), memorySink(), [], []];
  const listeners = { onAlert: (alert) => alerts.push(alert), onWarning: (warning) => warnings.push(warning) };
  const options = { sinks: [store.sink], state: scratch(), redact: { secrets: [SECRET] }, ...listeners };
  const append = (name, ...records) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    appendFileSync(join(dir, name), records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  };
  append("configs/attempt_1/resolved/orchestrator.json", { max_steps: 100, max_staleness: 32 });
  return {
    ...{ dir, store, alerts, warnings, options },
    /** Writes 16 groups of 4 for each step. None ships, so delivery holds them all back. */
    writeSteps(from, to, outcome) {
      for (let step = from; step <= to; step++) {
        const run = {
          type: "train",
          id: "r",
          work: { type: "train", step, policy: { start: step - 1, end: step - 1 } },
        };
        const episodes = Array.from({ length: 64 }, (_, at) => {
          const trace = traceRecord({
            id: `t${step}-${at}`,
            info: { kind: "train", arrival: { step } },
            ...outcome(at),
          });
          return episodeRecord([trace], {
            id: `e${step}-${at}`,
            ok: trace.ok,
            run,
            group: { id: `g${step}-${at >> 2}` },
          });
        });
        append("monitors/file/traces/stream/00000.jsonl", ...episodes);
        append("monitors/file/metrics.jsonl", { step, time: step, "reward/mean": 0 });
      }
    },
    /** Watches with no job, until what this returns is called. */
    follow(more) {
      const stop = new AbortController();
      const watching = watch(dir, [], { ...options, ...more, signal: stop.signal });
      const end = () => stop.abort() ?? watching;
      onTestFinished(end);
      return end;
    },
  };
}

const scored = (score) => ({ ok: true, rewards: { correct: { score } } });
const healthy = (at) => scored(at % 2);
const codesOf = (alerts) => alerts.map(({ code }) => code);

async function webhook(statuses = []) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(JSON.parse(await text(request)));
    const status = statuses.shift() ?? 200;
    if (status !== "never") response.writeHead(status).end("ok");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { bodies, url: `http://127.0.0.1:${server.address().port}/services/T0/private-path` };
}

test("a model that dies is told of within five steps, before its episodes are delivered, and once across a restart", async () => {
  const run = project();
  run.writeSteps(1, 20, healthy);
  const stop = run.follow();
  run.writeSteps(21, 25, () => scored(0));
  await expect.poll(() => run.alerts).toMatchObject([{ run: run.dir, finding: { onset: 21, run: run.dir } }]);
  expect(run.store.episodes.size).toBe(0);
  expect(run.warnings.filter(({ code }) => code === "alert")).toMatchObject([{ message: run.alerts[0].text }]);
  await stop();

  // The job ends only once the last checks have been made, so no repeat can be still to come.
  run.writeSteps(26, 28, () => scored(0));
  const job = ["sh", "-c", 'echo >> "$0/monitors/file/traces/stream/00000.jsonl"; exit 3', run.dir];
  await watch(run.dir, job, run.options);
  expect(run.alerts.slice(1)).toMatchObject([
    { code: "ended", status: "failed", text: expect.stringContaining("status 3") },
  ]);
});

test("an incident that is found when the job exits is told before the job's end", async () => {
  const run = project();
  run.writeSteps(1, 20, healthy);
  run.writeSteps(21, 25, () => scored(0));
  const job = ["sh", "-c", 'echo >> "$0/monitors/file/traces/stream/00000.jsonl"; exit 3', run.dir];
  await watch(run.dir, job, run.options);
  expect(run.alerts).toMatchObject([{ finding: { onset: 21 } }, { code: "ended" }]);
});

test("a webhook and a command get the alert redacted, and no mention of Slack's is live in it", async () => {
  const [run, hook, log] = [project(), await webhook([503]), join(scratch(), "alerts.jsonl")];
  const errors = [{ type: "ProviderError", message: `<!channel> refused ${SECRET}` }];
  run.writeSteps(1, 20, healthy);
  run.writeSteps(21, 26, (at) => (at % 3 ? { ok: false, rewards: {}, errors } : healthy(at)));
  const stop = run.follow({ alertUrls: [hook.url], alertCommands: [`cat >> '${log}'`] });
  await expect.poll(() => codesOf(hook.bodies)).toEqual(["error-spike", "error-spike"]);
  await stop();
  expect(hook.bodies[1].text).toContain("&lt;!channel&gt; refused [REDACTED]");
  expect(readJsonl(log)).toEqual(run.alerts);
  expect(JSON.stringify([hook.bodies, run.alerts, run.warnings])).not.toContain("heron");
});

test("an alert that its webhook refused is reported without the address, and told again after a restart", async () => {
  const [run, hook] = [project(), await webhook([404])];
  run.writeSteps(1, 1, healthy);
  for (const posts of [1, 2]) {
    const stop = run.follow({ alertUrls: [hook.url], stallMs: 1 });
    await expect.poll(() => codesOf(hook.bodies)).toEqual(Array(posts).fill("stall"));
    await stop();
  }
  const failures = run.warnings.filter(({ code }) => code === "alert_failed");
  expect(failures).toMatchObject([{ message: expect.stringContaining("HTTP 404") }]);
  expect(failures[0].message).not.toContain("private-path");
});

test("a stall and a sink that has stopped are each told once, and a target that hangs holds up nothing", async () => {
  const run = project();
  const broken = {
    apiVersion: 1,
    name: "broken",
    open: () => Promise.reject(new SinkError("fatal", "the key has expired")),
  };
  const hung = {};
  run.writeSteps(1, 1, () => ({ ok: false, rewards: {} }));
  const onAlert = (alert) => run.alerts.push(alert) === 1 && new Promise((resolve) => Object.assign(hung, { resolve }));
  const stop = run.follow({ sinks: [broken, run.store.sink], stallMs: 1, onAlert, deadlineMs: 100 });
  await expect.poll(() => [run.alerts.length, run.store.episodes.size]).toEqual([1, 64]);
  hung.resolve();
  await expect.poll(() => codesOf(run.alerts)).toEqual(expect.arrayContaining(["sink-stopped", "stall"]));
  await stop();
  expect(codesOf(run.alerts)).toEqual([...new Set(codesOf(run.alerts))]);
  expect(run.alerts.find(({ code }) => code === "sink-stopped").text).toContain("the key has expired");
});

test("version 1 of the record of alerts is read", async () => {
  const run = project();
  run.writeSteps(1, 20, healthy);
  run.writeSteps(21, 25, () => scored(0));
  const [{ state }] = await push(run.dir, { ...run.options, status: "failed" });
  const stored = `{"version":1,"keys":["reward-drop@21"],"incidents":[{"id":"reward-drop@21","run":"run","codes":{"reward-drop":{"from":21,"to":22}}}]}\n`;
  writeFileSync(join(state, "episodekit-alerts.json"), stored);
  await watch(
    run.dir,
    ["sh", "-c", 'echo >> "$0/monitors/file/traces/stream/00000.jsonl"; exit 1', run.dir],
    run.options,
  );
  expect(codesOf(run.alerts)).toEqual(["ended"]);
  expect(readFileSync(join(state, "episodekit-alerts.json"), "utf8")).toContain('"to":25');
});

test("the end of a job is told, even of one that wrote nothing, and a bad address is refused before it starts", async () => {
  const run = project();
  await watch(run.dir, ["false"], run.options);
  await watch(run.dir, jobCommand(run.dir, { layout: "stream-0.11", steps: 2, engineValues: 1 }), run.options);
  expect(run.alerts.filter(({ code }) => code === "ended")).toMatchObject([
    { status: "failed" },
    { status: "completed" },
  ]);
  await expect(watch(run.dir, ["true"], { ...run.options, alertUrls: ["hooks.example"] })).rejects.toThrow("--alert");
});
