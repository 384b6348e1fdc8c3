import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { chatServer, episodekit, fixture, readJsonl, root, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { NEWEST, PRE_RELEASE, pythonEnv, pythonPath } from "../python.ts";
import { expectEqualFigures } from "./figures.ts";

const ENV_FOLDER = fixture("sample-run/env");
const agent = { runtime: { type: "subprocess" }, harness: { id: "sums" } };
const sums = { taskset: { id: "sums" }, agent };
const script = (name) => join(root, "apps/orchestrator/python", name);

/** Uses the tool and repeats its result, as the sample runs' model did. */
function calculate({ messages }) {
  const { role, content } = messages.at(-1);
  if (content.startsWith("Pick")) return "A";
  if (role === "tool" || content.startsWith("Summary")) return content.match(/\d+$/)[0];
  const [a, b] = content.match(/\d+/g).map(Number);
  const call = { name: "add", arguments: JSON.stringify({ a, b }) };
  return { reasoning_content: "Use the tool.", tool_calls: [{ id: "call_1", type: "function", function: call }] };
}

async function launched(environment, config, more) {
  return { python: await pythonPath(environment), python_path: ENV_FOLDER, config, ...more };
}

function run(model, config) {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "run.json"),
    JSON.stringify({ dir: "out", model: { name: "tiny", base_url: model.url }, ...config }),
  );
  const running = episodekit(["run", "run.json", "--json"], { cwd, env: pythonEnv() });
  return Object.assign(running, { cwd, traces: join(cwd, "out/traces.jsonl") });
}

test.each(["verifiers-0.3.0", NEWEST, PRE_RELEASE])(
  "an evaluation through the env server of %s",
  async (environment) => {
    let hardCalls = 0;
    const model = await chatServer((body) => {
      const prompt = body.messages[1].content;
      return prompt.includes("[hard]") && hardCalls++ === 0 ? { status: 500 } : calculate(body);
    });
    const env = [{ name: "sums", verifiers: await launched(environment, sums) }];
    const running = run(model, { eval: { env } });
    const { status, stdout, stderr } = await running;
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      episodes: 6,
      failed: 0,
      scores: [{ average: 1 }],
    });

    const episodes = readJsonl(running.traces).sort((a, b) => a.task.data.idx - b.task.data.idx);
    const shape = ({ traces, errors }) => [
      traces[0]?.nodes.map(({ parent }) => parent ?? "-").join(""),
      errors[0]?.type,
    ];
    expect(episodes.map(shape)).toEqual([
      ["-0123", undefined],
      ["-0123", undefined],
      ["-0103", undefined],
      ["-01134", undefined],
      ["-0123", undefined],
      ["-0123", "ProviderError"],
    ]);
    expect(episodes.every(({ env, task }) => env.id === "sums" && /^[0-9a-f]{64}$/.test(task.hash))).toBe(true);
    expect(episodes[1].task.data.prompt).toContain("Réponds en chiffres 🙂");
    await expectEqualFigures(running.traces, environment);
  },
);

test("training a multi-agent environment through a pool of workers", async () => {
  const model = await chatServer(calculate);
  const panel = { id: "panel", taskset: { id: "sums" }, solver: agent, judge: agent };
  const trainer = join(scratch(), "trainer.mjs");
  writeFileSync(trainer, "export default () => ({ train() {} });");
  const env = [{ name: "panel", num_examples: 1, verifiers: await launched(NEWEST, panel, { workers: 2 }) }];
  const train = { env, trainer, max_steps: 2, batch_size: 2, filter_zero_advantages: false };
  const running = run(model, { train, concurrency: 1 });
  const { status, stderr } = await running;
  expect(status, stderr).toBe(0);

  const file = join(running.cwd, "out/rollouts/step_1/train/all/traces.jsonl");
  const [episode] = readJsonl(file);
  expect(episode).toMatchObject({
    env: { id: "panel+sums", name: "panel" },
    run: { work: { step: 1, policy: { start: 0 } } },
  });
  expect(episode.traces.map(({ agent, info, metrics }) => [agent.name, info.effective, metrics.picked])).toEqual([
    ["solver", true, 1],
    ["solver", true, 0],
    ["judge", undefined, undefined],
  ]);
  expect(model.requests[0].cache_salt).toBe("0");
  await expectEqualFigures(file, NEWEST);
});

test("with the two scripts run by hand, Ctrl-C cancels the server's runs and leaves it serving", async () => {
  const [python, config] = [await pythonPath(), join(ENV_FOLDER, "env.json")];
  const options = { env: pythonEnv({ PYTHONPATH: ENV_FOLDER }) };
  const server = spawn(python, [script("serve_env.py"), config], options);
  onTestFinished(() => void server.kill());
  const [address, exported] = await Promise.all([
    once(server.stdout, "data"),
    promisify(execFile)(python, [script("export_tasks.py"), config, "--limit=1"], options),
  ]);
  const [, socketFolder] = `${address}`.match(/^ipc:\/\/(.+)\//);
  expect(statSync(socketFolder).mode & 0o777).toBe(0o700);
  const tasks = join(scratch(), "tasks.jsonl");
  writeFileSync(tasks, exported.stdout);
  const evaluation = { eval: { env: [{ name: "sums", address: `${address}`.trim(), tasks }] } };

  let hungUp = false;
  const stalled = await chatServer((_, response) => void response.on("close", () => (hungUp = true)));
  const interrupted = run(stalled, evaluation);
  await vi.waitFor(() => expect(stalled.requests).toHaveLength(1), { timeout: 300_000 });
  interrupted.child.kill("SIGINT");
  expect((await interrupted).status).toBe(130);
  await vi.waitFor(() => expect(hungUp).toBe(true), { timeout: 120_000 });

  expect(JSON.parse((await run(await chatServer(calculate), evaluation)).stdout).scores).toMatchObject([
    { average: 1 },
  ]);
  server.kill();
  expect(await once(server, "exit")).toEqual([0, null]);
  expect(existsSync(socketFolder)).toBe(false);
});

test("an environment that cannot be loaded stops the start, with Python's reason", async () => {
  const env = [{ name: "absent", verifiers: await launched(NEWEST, { taskset: { id: "sums" }, agent: { modle: 1 } }) }];
  const { status, stderr } = await run(await chatServer(calculate), { eval: { env } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/eval\.env\[0\]: export_tasks\.py[\s\S]*modle/)]);
});
