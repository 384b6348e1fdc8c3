import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, fixture, readJsonl, readLines, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const MULTI = fixture("sample-run/multi");
const LINES = readLines(join(MULTI, "traces.jsonl"));
const idsOf = (lines) => lines.map((line) => JSON.parse(line).id);
const IDS = idsOf(LINES);

/** Appends what it gets to `calls.jsonl`. A file named `hang`, `fatal` or `reject` in its folder makes it do that. */
const SINK = `
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
const note = (call) => appendFileSync("calls.jsonl", JSON.stringify(call) + "\\n");
export default {
  apiVersion: 1,
  name: "notes",
  open({ run, finished }) {
    note({ open: run, finished });
    return {
      async write({ id, episodes, maybeDelivered }) {
        if (existsSync("fatal")) throw Object.assign(new Error("bad key"), { kind: "fatal" });
        if (existsSync("reject") && episodes.some((episode) => episode.id === readFileSync("reject", "utf8"))) {
          throw Object.assign(new Error("too \\x1b[31mlarge\\x9b"), { kind: "rejected" });
        }
        if (!(maybeDelivered && readFileSync("calls.jsonl", "utf8").includes(id))) {
          note({ batch: id, ids: episodes.map((episode) => episode.id) });
        }
        if (existsSync("hang")) await new Promise(() => setInterval(() => writeFileSync("hung", ""), 20));
      },
      async finish(end) {
        note({ end });
        return { url: "notes:" + run.name };
      },
    };
  },
};`;

function project(lines = LINES) {
  const cwd = scratch();
  const at = (name) => join(cwd, name);
  const write = (kept) => writeFileSync(at("run.jsonl"), kept.map((line) => `${line}\n`).join(""));
  write(lines);
  writeFileSync(at("sink.mjs"), SINK);
  const calls = (key) =>
    (existsSync(at("calls.jsonl")) ? readJsonl(at("calls.jsonl")) : []).filter((call) => key in call);
  const cli = (args, options) => {
    const running = episodekit(args, { cwd, env: { XDG_STATE_HOME: at("home") }, ...options });
    onTestFinished(() => void running.child.kill("SIGKILL"));
    return running;
  };
  return {
    at,
    write,
    calls,
    cli,
    push: (...args) => cli(["push", "--sink", "./sink.mjs", ...args]),
    stored: () => calls("batch").flatMap(({ ids }) => ids),
    set: (name, text = "") => writeFileSync(at(name), text),
  };
}

const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 20 });

test("a run goes to the console, a file and the Platform, and the same command again sends nothing", async () => {
  await using platform = await startEmulator();
  const cwd = scratch();
  const sinks = ["console", "file,dir=out", "platform,route=legacy"].flatMap((spec) => ["--sink", spec]);
  const push = (...args) =>
    episodekit(["push", MULTI, ...sinks, "--state", "state", ...args], { cwd, env: platform.env });

  const first = await push("--json");
  expect(first.status, first.stderr).toBe(0);
  const whole = { delivered: 12, pending: 0, set_aside: 0, skipped: 0, dropped: 0 };
  expect(JSON.parse(first.stdout)).toMatchObject({
    episodes: 12,
    rejected: 0,
    sinks: [
      { name: "console", url: null, ...whole },
      { name: "file", ...whole },
      { name: "platform", url: expect.stringContaining("/evaluations/"), ...whole },
    ],
  });
  expect(platform.episodeIds()).toEqual(IDS);
  expect(idsOf(readLines(join(cwd, "out/traces.jsonl")))).toEqual(IDS);

  const requests = platform.requests.length;
  const again = await push();
  expect(again).toMatchObject({ status: 0, stderr: expect.stringContaining("Already delivered") });
  expect(again.stdout).toMatch(/platform +12 delivered +finished +http:/);
  expect(platform.requests).toHaveLength(requests);
});

test("an input that grew or was rewritten sends only what is missing, and a later sink is backfilled", async () => {
  const { push, write, stored, calls, at } = project(LINES.slice(0, 5));
  expect((await push("run.jsonl", "--keep-open")).status).toBe(0);
  expect(calls("end")).toEqual([]);
  const rewritten = LINES.slice(1).toReversed();
  write(rewritten);
  expect((await push("run.jsonl", "--sink", "file,dir=out")).status).toBe(0);
  expect(stored().sort()).toEqual(IDS.toSorted());
  expect(new Set(calls("open").map(({ open }) => open.id)).size).toBe(1);
  expect(calls("end")).toMatchObject([{ end: { status: "completed", summary: { episodes: 12 } } }]);
  expect(idsOf(readLines(at("out/traces.jsonl")))).toEqual(idsOf(rewritten));
});

test("a deleted copy is written again under a new id, as the message says, and no other sink repeats", async () => {
  const { push, stored, at } = project();
  await push("run.jsonl", "--sink", "file,dir=out");
  rmSync(at("out"), { recursive: true });
  expect((await push("run.jsonl", "--sink", "file,dir=out")).stderr).toContain(",id=again");
  expect((await push("run.jsonl", "--sink", "file,dir=out,id=again")).status).toBe(0);
  expect([idsOf(readLines(at("out/traces.jsonl"))), stored()]).toEqual([IDS, IDS]);
  expect((await push("run.jsonl", "--sink", "file,dir=out", "--fresh")).stderr).toContain("delete the folder");
});

test("a training run's metrics reach each sink once, as the file grows and as sinks are added", async () => {
  await using platform = await startEmulator();
  const { cli, at, set } = project();
  const rows = [
    { step: 1, time: 10.5, loss: 2 },
    { step: 2, time: 11.5, loss: 1 },
  ];
  mkdirSync(at("train/rollouts/step_1/train/all"), { recursive: true });
  set("train/rollouts/step_1/train/all/traces.jsonl", `${LINES[0]}\n`);
  set("train/metrics.jsonl", `${JSON.stringify(rows[0])}\n`);
  const push = (...args) =>
    cli(["push", "train", "--state", "s", "--sink", "file,dir=out", ...args], { env: platform.env });

  await push("--keep-open", "--no-metrics");
  expect(existsSync(at("out/metrics.jsonl"))).toBe(false);
  await push("--keep-open");
  appendFileSync(at("train/metrics.jsonl"), `[7\n${JSON.stringify(rows[1])}\n`);
  const last = await push("--sink", "platform");
  expect(last).toMatchObject({ status: 1, stderr: expect.stringContaining("metrics.jsonl:2: ") });
  expect(readJsonl(at("out/metrics.jsonl"))).toEqual(rows);
  expect(platform.trainingRuns).toMatchObject([{ status: "completed", metrics: [{ loss: 2 }, { loss: 1 }] }]);
});

test("--fresh makes a new run, described by the flags", async () => {
  const { push, stored, calls } = project();
  await push("run.jsonl");
  await push("run.jsonl", "--fresh", "--name", "mine", "--model", "m", "--env", "a", "--env", "b");
  const [first, second] = calls("open");
  expect(second).toMatchObject({ finished: false, open: { name: "mine", model: "m", environments: ["a", "b"] } });
  expect(second.open.id).not.toBe(first.open.id);
  expect(stored()).toEqual([...IDS, ...IDS]);
});

test("a bad line and a refused episode are named, the rest arrives, and --retry sends what was set aside", async () => {
  const { push, cli, set, stored, at, write } = project([...LINES, "{broken"]);
  set("reject", IDS[3]);
  const first = await push("run.jsonl", "--json");
  expect(first.status).toBe(1);
  expect(first.stderr).toContain("run.jsonl:13: ");
  expect(JSON.parse(first.stdout)).toMatchObject({ rejected: 1, sinks: [{ delivered: 11, set_aside: 1 }] });

  expect((await cli(["status"])).stdout).toContain(`set aside by notes: ${IDS[3]}: too \\u001b[31mlarge`);
  const { stdout } = await cli(["status", "--json"]);
  expect(stdout).toContain("large\\u009b");
  const [kept] = JSON.parse(stdout).set_aside;
  expect(idsOf(readLines(kept.file))).toEqual([IDS[3]]);
  rmSync(at("reject"));
  write(LINES);
  expect((await push("run.jsonl", "--retry")).status).toBe(0);
  expect(stored().sort()).toEqual(IDS.toSorted());
});

test("after a fatal failure, push with no PATH delivers the rest and finishes", async () => {
  const { push, cli, set, stored, calls, at } = project();
  set("fatal");
  expect(await push("run.jsonl", "--state", "s")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("bad key"),
  });
  rmSync(at("fatal"));
  rmSync(at("run.jsonl"));
  expect((await cli(["push", "--sink", "console", "--state", "s"])).status).toBe(2);
  expect((await push("--state", "s")).status).toBe(0);
  expect([stored(), calls("end").length]).toEqual([IDS, 1]);
});

test("a stopped sink is left behind at the cap, and the next push fills it", async () => {
  const { push, set, stored, calls, at } = project();
  const args = ["run.jsonl", "--sink", "file,dir=out", "--max-spool", "0.02", "--json"];
  set("fatal");
  const first = await push(...args);
  const [stopped, file] = JSON.parse(first.stdout).sinks;
  expect([first.status, file.delivered, stopped.pending + stopped.left_behind]).toEqual([1, 12, 12]);
  expect(stopped.left_behind).toBeGreaterThan(0);
  rmSync(at("fatal"));
  expect((await push(...args)).status).toBe(0);
  expect([stored(), calls("end").length]).toEqual([IDS, 1]);
});

test("a sink that hangs with a timer of its own is given up at the deadline", async () => {
  const { push, set } = project();
  set("hang");
  const { status, stdout } = await push("run.jsonl", "--deadline", "0.2");
  expect([status, stdout]).toEqual([1, expect.stringContaining("no progress for 0.2 s")]);
});

test.each([
  ["SIGKILL", ["SIGKILL"], null, ""],
  ["Ctrl-C", ["SIGINT"], 130, "To resume, run the same command again"],
  ["a second Ctrl-C", ["SIGINT", "SIGINT"], 130, "Ctrl-C again"],
])("%s with a batch in flight loses and repeats nothing", async (_, signals, status, advice) => {
  const { push, set, stored, calls, at } = project();
  set("hang");
  const running = push("run.jsonl");
  await until(() => existsSync(at("hung")));
  if (status === null)
    expect(await push("run.jsonl")).toMatchObject({ status: 2, stderr: expect.stringContaining("in use") });
  running.child.kill(signals[0]);
  if (signals[1]) {
    await until(() => running.output.stderr.includes("Stopping"));
    await until(() => !running.child.kill(signals[1]));
  }
  const outcome = await running;
  expect(outcome).toMatchObject({ status, stderr: expect.stringContaining(advice) });
  expect(outcome.stdout.includes("pending")).toBe(signals.join() === "SIGINT");

  rmSync(at("hang"));
  expect((await push("run.jsonl")).status).toBe(0);
  expect([stored(), calls("end").length]).toEqual([IDS, 1]);
});

test("--follow delivers as the file grows, and leaves the run open", async () => {
  const { push, stored, calls, at } = project(LINES.slice(0, 2));
  const running = push("run.jsonl", "--follow");
  await until(() => stored().length === 2);
  appendFileSync(at("run.jsonl"), `${LINES[2]}\n`);
  await until(() => stored().length === 3);
  running.child.kill("SIGINT");
  expect((await running).status).toBe(130);
  expect([stored(), calls("end")]).toEqual([IDS.slice(0, 3), []]);
});

test("several runs are pushed in turn, each as its own, and a stream resumes too", async () => {
  const { push, cli, calls, stored } = project();
  const { stdout } = await push("run.jsonl", MULTI, "--state", "s", "--json");
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).episodes),
  ).toEqual([12, 12]);
  const input = readFileSync(join(MULTI, "traces.jsonl"));
  for (const _ of [1, 2]) await cli(["push", "-", "--sink", "./sink.mjs"], { input });
  expect(calls("open").map(({ open }) => open.environments)).toEqual(Array(3).fill(["panel+sums"]));
  expect(stored()).toEqual([...IDS, ...IDS, ...IDS]);
});

test("an empty file is done, and makes no remote run", async () => {
  const { push, calls } = project([]);
  const { status, stdout } = await push("run.jsonl", "--json");
  expect([status, calls("open")]).toEqual([0, []]);
  expect(JSON.parse(stdout)).toMatchObject({ episodes: 0, sinks: [{ name: "notes", delivered: 0 }] });
});

test.each([
  ["no key", ["push", "run.jsonl", "--sink", "platform"], "PRIME_API_KEY"],
  ["no sink", ["push", "run.jsonl"], "--sink"],
  ["no such path", ["push", "nowhere", "--sink", "console"], "nowhere"],
  ["a state that is a file", ["push", "run.jsonl", "--sink", "console", "--state", "sink.mjs"], "sink.mjs"],
  ["nothing to drain", ["push", "--sink", "console", "--state", "empty"], "Name a PATH"],
  ["no such state", ["status", "--state", "nowhere"], "nowhere"],
])("%s cannot start", async (_, args, named) => {
  const { cli, at } = project();
  mkdirSync(at("empty"));
  expect(await cli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(named) });
});
