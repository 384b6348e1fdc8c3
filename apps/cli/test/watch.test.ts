import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, jobCommand, readJsonl, root, scratch, simulateJob } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";

const EVAL = { layout: "eval", steps: 2 };
const script = (code) => [process.execPath, "-e", code];

async function project() {
  const [cwd, platform] = [scratch(), await startEmulator()];
  onTestFinished(() => platform.close());
  const env = { ...platform.env, XDG_STATE_HOME: join(cwd, "state") };
  const cli = (args, options) => {
    const running = episodekit(args, { cwd, env, ...options });
    onTestFinished(() => void running.child.kill());
    return running;
  };
  const watch = (job, ...flags) => cli(["watch", "outputs", "--sink", "platform", ...flags, "--", ...job]);
  const statuses = () => [...platform.evaluations, ...platform.trainingRuns].map(({ status }) => status.toLowerCase());
  return { cwd, env, platform, cli, watch, statuses };
}

test("the job's own runs are delivered, each to its own folder, and an older one is left alone", async () => {
  const { cwd, platform, watch, statuses } = await project();
  Array.from(simulateJob(join(cwd, "outputs/older"), { ...EVAL, seed: 9 }));
  const jobs = [jobCommand("outputs/eval", EVAL), jobCommand("outputs/train", { seed: 2, steps: 2 })];
  const both = jobs.map((words) => words.map((word) => `'${word}'`).join(" ")).join(" && ");
  const { status, stdout, stderr } = await watch(["sh", "-c", both], "--sink", "file,dir=copy", "--json");
  expect(status, stderr).toBe(0);

  const results = stdout.trim().split("\n").map(JSON.parse);
  expect(results.flatMap(({ sinks }) => sinks.map(({ finished }) => finished))).toEqual([true, true, true, true]);
  expect(platform.episodeIds()).toHaveLength(results[0].episodes + results[1].episodes);
  expect(platform.episodeIds().filter((id) => id.startsWith("s9"))).toEqual([]);
  expect(statuses()).toEqual(["completed", "completed"]);
  expect(platform.trainingRuns[0].metrics.filter((row) => JSON.stringify(row).includes("loss/mean"))).toHaveLength(2);
  expect(readJsonl(join(cwd, "copy/traces.jsonl"))).toHaveLength(8);
});

test("the job has stdin, stdout and stderr, and its status is the command's", async () => {
  const { cli } = await project();
  const job = script("process.stdin.pipe(process.stdout); console.error('from the job'); process.exitCode = 7");
  expect(await cli(["watch", "outputs", "--sink", "console", "--", ...job], { input: "typed" })).toEqual({
    status: 7,
    stdout: "typed",
    stderr: expect.stringMatching(/^from the job\n.*no episode/),
  });
});

test("a pre-empted job goes on in the same remote run, which Ctrl-C then cancels", async () => {
  const { platform, watch, statuses } = await project();
  async function interrupt(signal, attempt) {
    const running = watch(jobCommand("outputs/run", { ...EVAL, steps: 5, hangAfter: 8, attempt }));
    await expect.poll(() => running.output.stdout).toContain("waiting");
    await expect.poll(() => platform.episodeIds().join()).toContain(`-a${attempt}-`);
    running.child.kill(signal);
    return running;
  }
  expect(await interrupt("SIGTERM", 1)).toMatchObject({ status: 143, stderr: expect.stringContaining("stays open") });
  expect(statuses()).toEqual(["running"]);
  expect(await interrupt("SIGINT", 2)).toMatchObject({ status: 130 });
  expect(statuses()).toEqual(["cancelled"]);
  expect(platform.episodeIds()).toEqual([...new Set(platform.episodeIds())]);
});

test.each(["the watcher", "its group"])("Ctrl-C to %s reaches the job once", async (target) => {
  const { cwd, env } = await project();
  const job = script(`let count = 0;
    process.on("SIGINT", () => count++ || setTimeout(() => process.exit(count), 700));
    console.log(); setTimeout(() => {}, 30_000)`);
  const args = [join(root, "apps/cli/bin/episodekit.js"), "watch", "outputs", "--sink", "console", "--", ...job];
  const child = spawn(process.execPath, args, { cwd, env, detached: true });
  await once(child.stdout, "data");
  process.kill(target === "its group" ? -child.pid : child.pid, "SIGINT");
  expect(await once(child, "exit")).toEqual([1, null]);
});

test.runIf(process.platform === "linux")("the job has the descriptors that it would have alone", async () => {
  const { cwd, env } = await project();
  const job = `sh -c 'echo logged >&3; cat "$0"; ls /proc/$$/fd' <(echo piped) 3>log 9</dev/null`;
  const watcher = `"${process.execPath}" "${join(root, "apps/cli/bin/episodekit.js")}" watch outputs --sink console --`;
  const [alone, watched] = ["", watcher].map((before) => spawnSync("bash", ["-c", `${before} ${job}`], { cwd, env }));
  expect(`${alone.stdout}`).toMatch(/^piped\n.*\b3\n.*\b9\n/s);
  expect([`${watched.stdout}`, readFileSync(join(cwd, "log"), "utf8")]).toEqual([`${alone.stdout}`, "logged\n"]);
});

test("an alarm, a CPU limit's warning and a change of the window reach the job", async () => {
  const { watch } = await project();
  const signals = ["SIGALRM", "SIGXCPU", "SIGWINCH"];
  const running = watch(
    script(`for (const name of ${JSON.stringify(signals)}) process.on(name, () => console.log(name));
    console.log("ready"); setTimeout(() => {}, 30_000)`),
  );
  await expect.poll(() => running.output.stdout).toContain("ready");
  for (const signal of signals) running.child.kill(signal);
  await expect.poll(() => running.output.stdout.trim().split("\n").slice(1).sort()).toEqual(signals.toSorted());
});

test("the push that it prints shows no header's value, and no option that a sink calls secret", async () => {
  const { cwd, cli } = await project();
  writeFileSync(
    join(cwd, "sink.mjs"),
    `export default { apiVersion: 1, name: "mine", secrets: ({ pin }) => [pin], open: () => ({ write() {} }) };`,
  );
  const job = ["sh", "-c", '"$@"; kill -TERM $$', "sh", ...jobCommand("outputs/run", EVAL)];
  const sink = "./sink.mjs,headers.x-license=blue,,moon,pin=z9z9,label=mine";
  const { stderr } = await cli(["watch", "outputs", "--sink", sink, "--", ...job]);
  expect(stderr).toContain("'./sink.mjs,headers.x-license=[REDACTED],pin=[REDACTED],label=mine'");
  expect(stderr).not.toMatch(/blue|moon|z9z9/);
});

test("after an outage the last line is the push that completes the run, as failed", async () => {
  const { platform, cli, watch, statuses } = await project();
  platform.faults.outage = true;
  const { status, stderr } = await watch(jobCommand("outputs/run", { ...EVAL, exit: 3 }), "--deadline", "0.5");
  expect([status, stderr]).toEqual([3, expect.stringContaining("8 pending")]);
  const last = stderr.trim().split("\n").at(-1).trim();
  expect(last).toBe("episodekit push outputs/run --sink platform --deadline 0.5 --status failed");

  platform.faults.outage = false;
  expect((await cli([...last.split(" ").slice(1), "--deadline", "60"])).status).toBe(0);
  expect([platform.episodeIds().length, statuses()]).toEqual([8, ["failed"]]);
});

test.each([
  ["a sink with a bad option", ["--sink", "platform,route=nowhere"], "route"],
  ["a copy inside the watched path", ["--sink", "file,dir=outputs/copy"], "outside"],
  ["a state that is a file", ["--state", "file"], "file"],
])("%s is refused before the job starts", async (_, flags, reason) => {
  const { cwd, watch } = await project();
  writeFileSync(join(cwd, "file"), "");
  const { status, stderr } = await watch(["touch", "started"], ...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
  expect(existsSync(join(cwd, "started"))).toBe(false);
});

test.each(["push", "watch"])("%s outlives a closed stdout and stderr", async (command) => {
  const { cwd, platform, cli, statuses } = await project();
  const [node, ...args] = jobCommand("outputs/run", EVAL);
  if (command === "push") await once(spawn(node, args, { cwd }), "exit");
  const job = command === "watch" ? ["--", node, ...args] : [];
  const running = cli([command, "outputs", "--sink", "console", "--sink", "platform", ...job]);
  running.child.stdout.destroy();
  running.child.stderr.destroy();
  expect((await running).status).toBe(0);
  expect([platform.episodeIds().length, statuses()]).toEqual([8, ["completed"]]);
});

test("a misspelt field in --where is named, and leaves the run open for the corrected push", async () => {
  const { platform, cli, watch, statuses } = await project();
  const watched = await watch(jobCommand("outputs/run", { steps: 2 }), "--where", "task.ixd>=0");
  expect(watched).toMatchObject({ status: 0, stderr: expect.stringContaining('No episode has "task.ixd"') });
  expect(watched.stderr).toMatch(/The filters left out \d+ episodes/);
  const push = (where) => cli(["push", "outputs/run", "--sink", "platform", "--where", where]);
  expect(await push("task.ixd>=0")).toMatchObject({ status: 2, stderr: expect.stringContaining("Some have task.idx") });
  // With nothing to deliver, the remote run may not have been created yet.
  expect([platform.episodeIds(), statuses().filter((status) => status !== "running")]).toEqual([[], []]);

  expect((await push("task.idx>=0")).status).toBe(0);
  expect([platform.episodeIds().length > 0, statuses()]).toEqual([true, ["completed"]]);
});

test("after a job that moves its run away, the last line is a push that needs no path", async () => {
  const { cwd, platform, cli, watch, statuses } = await project();
  const job = ["sh", "-c", '"$@"; until test -e go; do sleep 0.1; done; mv outputs/run kept', "sh"];
  const running = watch([...job, ...jobCommand("outputs/run", EVAL)], "--sink", "file,dir=copy");
  await expect.poll(() => readJsonl(join(cwd, "copy/traces.jsonl")).length).toBe(8);
  writeFileSync(join(cwd, "go"), "");
  const { stderr } = await running;
  expect([stderr, statuses()]).toEqual([expect.stringContaining("8 delivered"), ["running"]]);
  expect((await cli(stderr.trim().split("\n").at(-1).trim().split(" ").slice(1))).status).toBe(0);
  expect([platform.episodeIds().length, statuses()]).toEqual([8, ["completed"]]);
});
