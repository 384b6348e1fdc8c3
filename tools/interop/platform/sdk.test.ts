import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMonitor } from "@episodekit/monitor";
import { toEpisode } from "@episodekit/schema";
import platform from "@episodekit/sink-platform";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { fixture, readJsonl, readLines, scratch } from "@episodekit/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { python } from "../python.ts";

const SOURCE = fixture("sample-run/multi/traces.jsonl");
const RECORDS = readJsonl(SOURCE);
const dir = mkdtempSync(join(tmpdir(), "episodekit-platform-"));
beforeAll(() => python("platform/rewrite.py", [SOURCE, dir]));
afterAll(() => rmSync(dir, { recursive: true }));

/** Uploads the same episodes with the SDK and with our sink, each to an emulator of its own. */
async function both({ kind, route, status = "completed", tracesEnabled = true }) {
  const now = (RECORDS[0].traces[0].timing.start + 60) * 1000;
  const [theirs, ours] = await Promise.all([1, 2].map(() => startEmulator({ now, tracesEnabled })));
  onTestFinished(() => Promise.all([theirs.close(), ours.close()]));
  const file = join(dir, kind, "traces.jsonl");

  const settings = JSON.stringify({ files: [file], kind, route, status });
  const said = JSON.parse(await python("platform/upload.py", [settings], { env: theirs.env }));
  expect(said.errors).toEqual([]);

  const config = { model: "tiny", num_examples: 6, rollouts_per_example: 2 };
  const monitor = await createMonitor({
    dir: scratch(),
    run: { kind, name: "interop", model: "tiny", environments: ["sums"], config },
    sinks: [{ sink: platform, options: { ...ours.sinkOptions, route } }],
    redact: false,
    onWarning() {},
  });
  await monitor.log(
    readLines(file).map((line) => toEpisode(line)),
    { step: kind === "train" ? 10 : undefined },
  );
  if (kind === "train") await monitor.logMetrics({ loss: 0.25 }, { step: 10, time: 1700.5 });
  await monitor.finish({ status, error: status === "completed" ? undefined : "stopped by hand" });

  // Only we read a step's metrics before adding to them.
  const writes = ({ requests }) => requests.filter(({ route }) => route !== "GET /rft/runs/:id/metrics");
  const calls = (emulator) => [...new Set(writes(emulator).map((it) => `${it.route} ${it.status}`))].sort();
  expect(calls(ours)).toEqual(calls(theirs));
  expect(ours.episodeIds()).toEqual(RECORDS.map(({ id }) => id));
  expect((await fetch(said.url)).status).toBe(200);
  return { theirs, ours };
}

function expectSameEvaluation(ours, theirs) {
  const [{ fields, status }] = theirs.evaluations;
  const metadata = { ...fields.metadata, episodekit: expect.anything() };
  expect(ours.evaluations[0].fields).toEqual({ ...fields, metadata });
  expect(ours.evaluations[0].status).toBe(status);
}

test("Traces gets the same lines from both, and prime-traces reads ours back", async () => {
  const { ours, theirs } = await both({ kind: "eval", route: "auto" });
  expectSameEvaluation(ours, theirs);
  const sent = ({ uploads: [{ format, teamId, context, episodes }] }) => ({
    format,
    teamId,
    context: { ...context, source: undefined },
    lines: episodes.map(({ line }) => JSON.parse(line)),
  });
  expect(sent(ours)).toEqual(sent(theirs));

  const read = JSON.parse(await python("platform/read_traces.py", ["eval-1"], { env: ours.env }));
  const traced = RECORDS.filter(({ traces }) => traces.length > 0);
  expect(read.episodes).toEqual(
    Object.fromEntries(traced.map(({ id, traces }) => [id, traces.map((it) => it.id).sort()])),
  );
  const traces = sent(theirs).lines.flatMap((line) => line.traces);
  expect(read.newest).toEqual(traces.sort((a, b) => b.timing.start - a.timing.start)[0]);
});

test("without Traces both fall back to the same samples, but for the two things that the SDK loses", async () => {
  const { ours, theirs } = await both({ kind: "eval", route: "auto", tracesEnabled: false, status: "cancelled" });
  expectSameEvaluation(ours, theirs);
  expect(theirs.evaluations[0].samples).toHaveLength(11);

  // It drops the episode that has no traces, so that task's next rollout is its first. And it drops an episode's error.
  const traceless = RECORDS.find(({ traces }) => traces.length === 0);
  const expected = theirs.evaluations[0].samples.map((row) => ({
    ...row,
    rollout_number: row.rollout_number + (row.example_id === traceless.task.data.idx ? 1 : 0),
    error: row.error ?? row.info.native_wrapper.errors.at(-1) ?? null,
  }));
  expect(ours.evaluations[0].samples.filter((row) => row.sample_id !== traceless.id)).toEqual(expected);
});

test("a training run gets the same fields, metrics and Parquet rows from both", async () => {
  const { ours, theirs } = await both({ kind: "train", route: "legacy" });
  const run = ({ trainingRuns: [{ fields, status, metrics, objects }] }) => ({
    // We also lift the group size from the config, and mark the config as ours.
    fields: { ...fields, rollouts_per_example: undefined, run_config: { ...fields.run_config, episodekit: undefined } },
    status,
    metrics,
    confirmed: objects.map(({ step, confirmed }) => [step, confirmed]),
  });
  expect(run(ours)).toEqual(run(theirs));

  const JSON_COLUMNS = ["completion", "trajectory", "task", "info", "metrics", "timing"];
  const rows = ({ trainingRuns }) =>
    trainingRuns[0].objects[0].rows
      .filter((row) => row.trajectory !== "[]")
      .map(({ created_at, sample_id, ...row }) => ({
        ...row,
        ...Object.fromEntries(JSON_COLUMNS.map((column) => [column, JSON.parse(row[column])])),
      }));
  // The SDK drops the episodes whose first solver has no messages, or that have no solver.
  expect(rows(theirs)).toHaveLength(RECORDS.filter(({ traces }) => traces[0]?.nodes.length).length);
  expect(rows(ours)).toEqual(rows(theirs));
});

test("a cancelled training run on Traces ends the same way for both", async () => {
  const { ours, theirs } = await both({ kind: "train", route: "auto", status: "cancelled" });
  const { status, fields } = theirs.trainingRuns[0];
  expect(ours.trainingRuns).toMatchObject([{ status, fields }]);
  const lines = ({ uploads }) => uploads[0].episodes.map(({ line }) => JSON.parse(line));
  expect(lines(ours)).toEqual(lines(theirs));
});
