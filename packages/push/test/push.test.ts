import { appendFileSync, renameSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodeRecord, readLines, scratch, simulateJob } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { push, pushPending } from "../src/index.ts";
import { fileMethods, memorySink, writeJob } from "./helpers.ts";

function project() {
  const [dir, store, warnings] = [join(scratch(), "run"), memorySink(), []];
  const options = { sinks: [store.sink], state: scratch(), onWarning: (warning) => warnings.push(warning) };
  const codes = () => warnings.map(({ code }) => code);
  return { dir, store, warnings, codes, options, push: async (more) => (await push(dir, { ...options, ...more }))[0] };
}

/** Follows until the test ends, or what this returns is called. */
function follow({ push }) {
  const stop = new AbortController();
  const result = push({ follow: true, signal: stop.signal });
  const end = () => {
    stop.abort();
    return result;
  };
  onTestFinished(end);
  return end;
}

test.each([
  [{}, "completed", ["short_run"]],
  [{ status: "failed" }, "failed", []],
  [{ status: "completed" }, "completed", []],
])("a run that stopped short of max_steps, pushed with %j, ends as %s", async (options, status, codes) => {
  const run = project();
  writeJob(run.dir, { steps: 6, writes: 50 });
  await run.push(options);
  expect([run.store.ends, run.codes()]).toEqual([[status], codes]);
});

test("a metric that has diverged is named once, and the rest of its rows arrive", async () => {
  const run = project();
  writeJob(run.dir, { steps: 1 });
  const rows = ['{"step": 1, "loss": NaN, "lr": 1}', '{"step": 2, "loss": Infinity, "lr": 2}', '{"idle": null}'];
  writeFileSync(join(run.dir, "monitors/file/metrics.jsonl"), `${rows.join("\n")}\n`);
  await run.push();
  expect(run.warnings).toEqual([{ code: "non_finite", message: expect.stringMatching(/first at step 1: loss$/) }]);
  expect(run.store.metrics.map(({ values }) => values)).toEqual([{ lr: 1 }, { lr: 2 }]);
});

test("a run that made all its steps is completed in silence", async () => {
  const run = project();
  writeJob(run.dir, { steps: 2 });
  expect(await run.push()).toMatchObject({ complete: true });
  expect([run.store.ends, run.warnings]).toEqual([["completed"], []]);
});

test.each([
  ["moved", (dir) => renameSync(dir, `${dir}-moved`)],
  ["cut", (dir) => truncateSync(join(dir, "rollouts/step_3/train/all/traces.jsonl"))],
  ["partly deleted", (dir) => rmSync(join(dir, "rollouts/step_3"), { recursive: true })],
])("an input that is %s midway leaves the remote run open, until it is ended by name", async (_, damage) => {
  const run = project();
  writeJob(run.dir, { layout: "rollouts", steps: 3 });
  const filter = vi.fn(() => true).mockImplementationOnce(() => damage(run.dir) ?? true);
  const result = await run.push({ filter });
  expect(result).toMatchObject({ complete: false, inputFault: expect.stringContaining("moved or changed") });
  expect(run.store.ends).toEqual([]);

  await pushPending({ ...run.options, state: result.state, status: "failed" });
  expect(run.store.ends).toEqual(["failed"]);
});

test.each([
  [{}, { complete: false, inputFault: expect.stringContaining("still being written") }],
  [{ keepOpen: true }, { complete: true }],
])("a run that grows while it is pushed with %j stays open", async (options, result) => {
  const run = project();
  writeJob(run.dir, { layout: "eval", steps: 1 });
  const grow = () => appendFileSync(join(run.dir, "traces.jsonl"), `${JSON.stringify(episodeRecord())}\n`) ?? true;
  expect(await run.push({ ...options, filter: vi.fn(() => true).mockImplementationOnce(grow) })).toMatchObject(result);
  expect(run.store.ends).toEqual([]);
});

test.each([
  ["other episodes", { seed: 2 }],
  ["the same ids and another model", { model: "acme/heron-8b" }],
])("a run with %s at an old path is a new remote run", async (_, other) => {
  const run = project();
  writeJob(run.dir, { layout: "eval", steps: 1 });
  const first = await run.push();
  rmSync(run.dir, { recursive: true });
  writeJob(run.dir, { layout: "eval", steps: 1, ...other });
  await expect(run.push({ state: first.state })).rejects.toThrow("--fresh");
  expect(await run.push()).toMatchObject({ episodes: 4, complete: true });
  expect([run.store.runs.size, run.codes()]).toEqual([2, ["new_run"]]);
  expect(await run.push()).toMatchObject({ alreadyDelivered: true });
});

test.each([
  ["no note of its model, as release 1.0.0 left it", undefined, 1],
  ["version 1 of the note, for this model", '{"version":1,"model":"bc3faddbdf170c60"}\n', 1],
  ["version 1 of the note, for another", '{"version":1,"model":"0123456789abcdef"}\n', 2],
])("a state with %s is matched to its run", async (_, note, runs) => {
  const run = project();
  writeJob(run.dir, { layout: "eval", steps: 1 });
  const path = join((await run.push()).state, "episodekit-source.json");
  if (note) writeFileSync(path, note);
  else rmSync(path);
  await run.push();
  expect(run.store.runs.size).toBe(runs);
});

test("a follower waits for its run, and does not merge it with one that replaces it", async () => {
  const run = project();
  const stop = follow(run);
  await expect.poll(run.codes).toEqual(["waiting"]);
  writeJob(run.dir, { layout: "eval", steps: 1 });
  await expect.poll(() => run.store.episodes.size).toBe(4);

  // As after `vf-eval --clean`, the folder holds only a config for a while.
  rmSync(join(run.dir, "traces.jsonl"));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  writeJob(run.dir, { layout: "eval", steps: 1, seed: 2 });
  await expect.poll(() => run.store.episodes.size).toBe(8);
  expect(await stop()).toMatchObject({ episodes: 4 });
  expect([run.store.runs.size, run.store.ends]).toEqual([2, []]);
});

test("what a follower redacted before a resume is still counted after it", async () => {
  const run = project();
  const [first, second] = ["a", "b"].map((id) => `${JSON.stringify(episodeRecord([], { id, note: "hunter2" }))}\n`);
  writeFileSync(run.dir, first);
  const redact = { secrets: ["hunter2"] };
  const stop = follow({ push: (options) => run.push({ ...options, redact, run: { name: "hunter2" } }) });
  await expect.poll(() => run.store.episodes.size).toBe(1);
  writeFileSync(`${run.dir}.tmp`, first + second);
  renameSync(`${run.dir}.tmp`, run.dir);
  await expect.poll(() => run.store.episodes.size).toBe(2);
  expect((await stop()).redaction).toMatchObject({ checked: 2, episodes: 2, configs: 1, replacements: { custom: 3 } });
});

test("a follower sends metrics, and leaves what the trainer may yet annotate to the next push", async () => {
  const run = project();
  writeJob(run.dir, { steps: 6, writes: 70 });
  const metrics = join(run.dir, "monitors/file/metrics.jsonl");
  const stop = follow(run);
  appendFileSync(metrics, '{"step": 9, "time": 1, "late": 1}\n');
  await expect.poll(() => run.store.metrics.length).toBe(readLines(metrics).length);
  const followed = await stop();
  expect(followed.episodes).toBeGreaterThan(0);
  expect((await run.push({ status: "failed" })).episodes).toBeGreaterThan(followed.episodes);
  expect([run.store.twice, run.store.metrics.length]).toEqual([[], readLines(metrics).length]);
});

test("with keepOpen an episode that may still change waits, and arrives whole with a later push", async () => {
  const [run, whole] = [project(), project()];
  const job = simulateJob(run.dir, { steps: 6 });
  for (let writes = 0; writes < 70; writes++) job.next();
  const { episodes } = await run.push({ keepOpen: true });
  expect([episodes > 0, run.codes()]).toEqual([true, ["unsettled"]]);
  Array.from(job);
  expect(await run.push({ keepOpen: true })).toMatchObject({ complete: true });
  await push(run.dir, whole.options);
  const linesOf = ({ store }) => new Map([...store.episodes].map(([id, { line }]) => [id, line]));
  expect([linesOf(run), run.store.twice, run.codes()]).toEqual([linesOf(whole), [], ["unsettled"]]);
});

test("metrics that meet a full disk leave the push incomplete and the run open, and the next push sends them", async () => {
  const run = project();
  writeJob(run.dir, { steps: 2 });
  const files = await fileMethods();
  const { write } = files;
  const full = vi.spyOn(files, "write").mockImplementation(async function (bytes, ...rest) {
    if (bytes.includes('"values"')) throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    return write.call(this, bytes, ...rest);
  });
  onTestFinished(() => full.mockRestore());
  expect(await run.push()).toMatchObject({ complete: false });
  expect([run.store.metrics, run.store.ends]).toEqual([[], []]);

  full.mockRestore();
  expect(await run.push()).toMatchObject({ complete: true });
  expect(run.store.metrics).toHaveLength(readLines(join(run.dir, "monitors/file/metrics.jsonl")).length);
  expect(run.store.ends).toEqual(["completed"]);
});
