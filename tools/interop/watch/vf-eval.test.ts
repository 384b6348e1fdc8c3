// The wheel, on a machine with no Node, around the real vf-eval.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { chatServer, fixture, installer, readJsonl, readLines, root, scratch } from "@episodekit/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { NEWEST, PRE_RELEASE, pythonEnv, pythonPath } from "../python.ts";

const home = mkdtempSync(join(tmpdir(), "episodekit-watch-"));
/** All that is on the PATH. */
const bin = join(home, "venv/bin");
const SUMS = "sums --env.agent.runtime.type subprocess --env.agent.harness.id sums --model tiny -r 2 -c 1";
const until = (condition) => vi.waitUntil(condition, { timeout: 240_000, interval: 50 });

beforeAll(async () => {
  await installer(process.execPath, [join(root, "tools/package/package.mjs"), "wheel", "--out", home]);
  const install = "python3 -m venv venv && venv/bin/pip install --no-index episodekit-*.whl";
  await installer("sh", ["-c", install], { cwd: home });
  // The script that uv writes for vf-eval needs these.
  for (const tool of ["sh", "dirname", "realpath"]) {
    symlinkSync(execFileSync("sh", ["-c", `command -v ${tool}`], { encoding: "utf8" }).trim(), join(bin, tool));
  }
});
afterAll(() => rmSync(home, { recursive: true }));

/** A model that answers only as many calls as it has been allowed. Each answer makes one episode. */
async function gatedModel() {
  const model = { allowed: 0 };
  const server = await chatServer(async (_, response) => {
    await until(() => model.allowed > 0 || response.destroyed);
    if (response.destroyed) return undefined;
    model.allowed--;
    return "5";
  });
  return Object.assign(model, server);
}

test.each([NEWEST, PRE_RELEASE])("an evaluation by %s arrives once, through an outage and kills", async (version) => {
  await using platform = await startEmulator();
  const [cwd, model] = [scratch(), await gatedModel()];
  const vfEval = join(dirname(await pythonPath(version)), "vf-eval");
  const env = pythonEnv({ ...platform.env, PATH: bin, HOME: cwd, PYTHONPATH: fixture("sample-run/env") });
  expect(() => execFileSync("sh", ["-c", "command -v node"], { env })).toThrow();

  function watch(...args) {
    const sinks = ["--sink", "platform", "--sink", "file,dir=copy"];
    const job = ["sh", "-c", 'echo $$ > job.pid; exec "$@"', "sh", vfEval, ...args];
    const stdio = ["ignore", "ignore", "pipe"];
    const child = spawn("episodekit", ["watch", "outputs", ...sinks, "--", ...job], {
      cwd,
      env,
      stdio,
      detached: true,
    });
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    onTestFinished(({ task }) => {
      if (task.result?.state === "fail") console.error(log);
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    });
    const exited = once(child, "exit");
    const delivers = (count) =>
      until(() => {
        expect(child.exitCode).toBeNull();
        return platform.episodeIds().length >= count;
      });
    return { child, exited, delivers };
  }
  const killJob = () => process.kill(Number(readFileSync(join(cwd, "job.pid"), "utf8")), "SIGKILL");
  const statuses = () => platform.evaluations.map(({ status }) => status);

  // vf-eval names its own folder.
  const first = watch(...SUMS.split(" "), "--client.base-url", model.url, "--no-push", "--no-rich");
  model.allowed = 2;
  await first.delivers(2);
  const run = join(cwd, "outputs", readdirSync(join(cwd, "outputs"))[0]);
  const written = () => readLines(join(run, "traces.jsonl")).length;
  const resume = () => watch("@", join(run, "configs/resolved/eval.json"), "--resume");

  // Neither an outage nor the watcher's death holds up the job.
  platform.faults.outage = true;
  model.allowed = 2;
  await until(() => written() === 4 && platform.faults.counts.outage > 0);
  first.child.kill("SIGKILL");
  await first.exited;
  model.allowed = 2;
  await until(() => written() === 6);
  killJob();
  platform.faults.outage = false;
  expect([platform.episodeIds().length, statuses()]).toEqual([2, ["RUNNING"]]);

  // The resumed job goes on in the same remote run, and its own death fails that run.
  const second = resume();
  await second.delivers(6);
  model.allowed = 2;
  await second.delivers(8);
  killJob();
  expect(await second.exited).toEqual([137, null]);
  expect(statuses()).toEqual(["FAILED"]);

  // A run that has ended cannot be opened again, so the rest goes to one that is linked to it.
  const third = resume();
  await until(() => readdirSync(join(run, "logs")).includes("attempt_3"));
  model.allowed = 4;
  expect(await third.exited).toEqual([0, null]);
  expect(statuses()).toEqual(["FAILED", "COMPLETED"]);
  expect(platform.evaluations[1].fields.metadata.episodekit.continues).toBe(platform.evaluations[0].id);

  const idsIn = (dir) => readJsonl(join(dir, "traces.jsonl")).map(({ id }) => id);
  expect(idsIn(run)).toHaveLength(12);
  expect(platform.episodeIds()).toEqual(idsIn(run));
  expect(idsIn(join(cwd, "copy"))).toEqual(idsIn(run));
});
