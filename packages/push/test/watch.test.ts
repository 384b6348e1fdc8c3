import { spawn } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodeRecord, jobCommand, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { push, watch } from "../src/index.ts";
import { memorySink, writeJob } from "./helpers.ts";

test("a run whose reading the deadline cuts short is reported as unsent, though nothing is pending", async () => {
  const [dir, store, interrupt] = [join(scratch(), "run"), memorySink(), new AbortController()];
  const lines = `${JSON.stringify(episodeRecord())}\nbroken\n`;
  const job = ["sh", "-c", 'mkdir "$0"; printf "%s%s" "$1" "$1" > "$0/traces.jsonl"; exec sleep 60', dir, lines];
  // The bad line interrupts the job, and holds up the reading for good.
  const onProblem = () => new Promise(() => interrupt.abort());
  const options = { sinks: [store.sink], state: scratch(), signal: interrupt.signal, deadlineMs: 100, onProblem };
  const { exitCode, runs } = await watch(dir, job, options);
  expect([exitCode, store.ends]).toEqual([130, []]);
  expect(runs).toMatchObject([{ status: "cancelled", unsent: true, complete: false }]);
});

test("a sink that refuses a training run is named, and the others get the run", async () => {
  const [dir, store, picky, warnings] = [join(scratch(), "run"), memorySink(), memorySink(), []];
  const checkKind = vi.fn(() => expect.fail("it needs a team"));
  const sinks = [{ ...picky.sink, name: "picky", checkKind }, store.sink];
  const options = { sinks, state: scratch(), onWarning: ({ message }) => warnings.push(message) };
  const { runs } = await watch(dir, jobCommand(dir, { steps: 2 }), options);
  const { size } = store.episodes;
  expect([store.ends, warnings]).toEqual([["completed"], [expect.stringMatching(/^picky .*needs a team/)]]);
  const refused = { name: "picky", state: "stopped", left_behind: size };
  expect(runs).toMatchObject([{ complete: false, unsent: true, sinks: [{ delivered: size }, refused] }]);

  checkKind.mockImplementation(() => {});
  expect(await push(dir, options)).toMatchObject([{ complete: true }]);
  expect([picky.episodes, picky.ends, store.twice]).toEqual([store.episodes, ["completed"], []]);
});

function project() {
  const [root, store, warnings, stop] = [scratch(), memorySink(), [], new AbortController()];
  const [outputs, dir] = [join(root, "outputs"), join(root, "outputs/run")];
  const options = { sinks: [store.sink], state: scratch(), onWarning: (warning) => warnings.push(warning) };
  onTestFinished(() => stop.abort());
  return {
    ...{ root, outputs, dir, store, warnings, options, stop },
    codes: () => warnings.map(({ code }) => code),
    watch: (command, path = outputs) => watch(path, command, { ...options, signal: stop.signal }),
    /** Watches a shell script that runs in `outputs`, and has these as its arguments. */
    script(text, ...args) {
      mkdirSync(outputs, { recursive: true });
      return this.watch(["sh", "-c", `cd "$0"; ${text}`, outputs, ...args]);
    },
    /** Lets a script's `WAIT` go on once so many episodes have arrived. */
    async goAfter(count) {
      await expect.poll(() => store.episodes.size).toBe(count);
      writeFileSync(join(root, "go"), "");
    },
  };
}

const WAIT = "until test -e ../go; do sleep 0.05; done";
const TODAY = { layout: "stream-0.11", steps: 5, engineValues: 3 };
const linesOf = (ids, more = {}) => ids.map((id) => `${JSON.stringify(episodeRecord([], { id, ...more }))}\n`).join("");

test("with no command a submitted run is followed through a requeue, and ends by its files", async () => {
  const run = project();
  const written = new Set();
  const job = { ...TODAY, uploads: true, onEpisode: (id) => written.add(id) };
  writeJob(join(run.outputs, "finished-before"), { ...job, layout: "prime-eval", seed: 2, uploads: false });
  writeJob(run.dir, { ...job, submits: true });
  const watching = run.watch([]);
  await expect.poll(() => run.store.ends).toEqual(["completed"]);
  writeJob(run.dir, { ...job, writes: 90 });
  await expect.poll(() => run.store.runs.size).toBe(2);
  writeJob(run.dir, { ...job, attempt: 2, checkpoint: 2 });

  const { exitCode, runs } = await watching;
  expect([runs.map(({ status }) => status), run.store.ends]).toEqual(Array(2).fill(["completed", "completed"]));
  expect([new Set(run.store.episodes.keys()), run.store.twice]).toEqual([written, []]);
  expect(exitCode).toBe(runs[1].rejected > 0 ? 1 : 0);
  const uploader = { code: "own_uploader", message: expect.stringContaining("--no-monitors.prime") };
  expect(run.warnings.filter(({ code }) => code !== "waiting")).toEqual([uploader]);
});

test("with no command a run that stopped short stays open, however long it has been silent", async () => {
  const run = project();
  writeJob(run.dir, { ...TODAY, writes: 90 });
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 86_400_000);
  onTestFinished(() => now.mockRestore());
  const watching = run.watch([]);
  await expect.poll(run.codes).toEqual(["unsettled", "waiting"]);
  run.stop.abort();
  expect([await watching, run.store.ends]).toMatchObject([{ exitCode: 130, runs: [{ status: undefined }] }, []]);
});

test.each([0, 1])(
  "a job that only submits, and exits with %i, neither ends the run nor sends what waits",
  async (exit) => {
    const run = project();
    let written = 0;
    writeJob(run.dir, { ...TODAY, writes: 90, onEpisode: () => written++ });
    const { runs } = await run.watch(jobCommand(run.dir, { ...TODAY, attempt: 2, submits: true, exit }));
    expect([runs, run.store.ends]).toMatchObject([[{ status: undefined }], []]);
    expect([run.codes(), run.store.episodes.size < written]).toEqual([expect.arrayContaining(["left_open"]), true]);
  },
);

test("prime-rl's eval is sent as it goes, as an evaluation, and once across a resume", async () => {
  const run = project();
  run.store.sink.checkKind = (kind) => expect(kind).toBe("eval");
  const job = { layout: "prime-eval", steps: 3, engineValues: 3 };
  const killed = run.watch(jobCommand(run.dir, { ...job, hangAfter: 9, quiet: true }));
  await expect.poll(() => run.store.episodes.size).toBeGreaterThan(3);
  process.emit("SIGTERM", "SIGTERM");
  await killed;
  const { runs } = await run.watch(jobCommand(run.dir, { ...job, attempt: 2 }));
  expect(runs).toMatchObject([{ complete: true }]);
  expect([run.store.runs.size, run.store.twice, run.store.ends]).toEqual([1, [], ["completed"]]);
  expect(await push(run.outputs, run.options)).toMatchObject([{ alreadyDelivered: true }]);
});

test("a job that writes beside the path is told where", async () => {
  const run = project();
  const elsewhere = join(run.outputs, "quiz--wren-4b--0a1b2c3d");
  await run.watch(jobCommand(elsewhere, TODAY), run.dir);
  expect(run.warnings).toEqual([{ code: "no_run", message: expect.stringContaining(`episodekit push ${elsewhere}`) }]);
});

test("a job that has written nothing for minutes is told so while it runs", async () => {
  const run = project();
  const watching = run.script(`touch started; ${WAIT}`);
  await expect.poll(() => existsSync(join(run.outputs, "started"))).toBe(true);
  writeJob(join(run.root, "elsewhere"), TODAY);
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 180_000);
  onTestFinished(() => now.mockRestore());
  await expect.poll(() => run.warnings[0]?.message).toMatch(/^In 3 minutes .* episodekit watch .*elsewhere/);
  await run.goAfter(0);
  await watching;
});

test("a run whose first records are bad is delivered as push would", async () => {
  const run = project();
  const { runs } = await run.script(
    'mkdir run; printf %s "$1" > run/traces.jsonl',
    "oops\n".repeat(20) + linesOf(["a"]),
  );
  expect([runs, run.store.ends]).toMatchObject([[{ episodes: 1 }], ["completed"]]);
});

test.each(["mv run old", "cp -R run old; rm -r run"])(
  "an old run that the job sets aside (%s) is left alone",
  async (move) => {
    const run = project();
    writeJob(run.dir, { layout: "eval", steps: 1 });
    await run.script(`${move}; mkdir run; printf %s "$1" > run/traces.jsonl`, linesOf(["a"]));
    expect([[...run.store.episodes.keys()], run.store.ends]).toEqual([["a"], ["completed"]]);
  },
);

test("a run that is renamed while it is followed stays one run", async () => {
  const run = project();
  const text = `mkdir run.tmp; printf %s "$1" > run.tmp/traces.jsonl; ${WAIT}; mv run.tmp run; printf %s "$2" >> run/traces.jsonl`;
  await Promise.all([run.script(text, linesOf(["a"]), linesOf(["b"])), run.goAfter(1)]);
  const { episodes, runs, twice, ends } = run.store;
  expect([episodes.size, runs.size, twice, ends]).toEqual([2, 1, [], ["completed"]]);
  expect(await push(run.dir, run.options)).toMatchObject([{ alreadyDelivered: true }]);
});

test("a new run at the same path with the same ids is a new remote run", async () => {
  const run = project();
  const write = (note) =>
    run.script('mkdir -p run; printf %s "$1" > run/traces.jsonl', linesOf(["e1", "e2"], { note }));
  await write("first");
  expect((await write("other")).runs).toMatchObject([{ episodes: 2, complete: true }]);
  expect([run.store.runs.size, run.store.ends, run.codes()]).toEqual([2, ["completed", "completed"], ["new_run"]]);
});

test.runIf(process.platform === "linux")("a child that outlives the job has all its episodes delivered", async () => {
  const run = project();
  const append = (number) => `printf %s "$${number}" >> run/traces.jsonl`;
  await run.script(`mkdir run; ${append(1)}; (sleep 1.5; ${append(2)}) & exit 0`, linesOf(["a"]), linesOf(["b"]));
  expect([run.store.episodes.size, run.store.ends]).toEqual([2, ["completed"]]);
});

test.runIf(process.platform === "linux")("another job's run under the path is not ended", async () => {
  const run = project();
  const watching = run.script(WAIT);
  await expect.poll(() => process.listenerCount("SIGALRM")).toBe(1);
  const text = 'mkdir "$0"; exec 3>> "$0/traces.jsonl"; printf %s "$1" >&3; exec sleep 60';
  const other = spawn("sh", ["-c", text, run.dir, linesOf(["a"])]);
  onTestFinished(() => void other.kill());
  await Promise.all([watching, run.goAfter(1)]);
  expect([run.store.ends, run.codes()]).toEqual([[], ["left_open"]]);
});
