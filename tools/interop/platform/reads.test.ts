// The released prime CLI and prime-traces read from the emulator what our sink sent to it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMonitor } from "@episodekit/monitor";
import { toEpisode } from "@episodekit/schema";
import platform from "@episodekit/sink-platform";
import { pull } from "@episodekit/sink-platform/pull";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { fixture, readJsonl, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test } from "vitest";
import { python } from "../python.ts";

const RECORDS = readJsonl(fixture("sample-run/multi/traces.jsonl"));
const [FIRST] = RECORDS;
const [TRACE] = FIRST.traces;

/** `eval-1` and `train-1` are in the legacy tables, and `train-2` is in Traces. */
async function filledEmulator() {
  const emulator = await startEmulator({ now: (TRACE.timing.start + 60) * 1000 });
  onTestFinished(emulator.close);
  const run = { type: "train", id: "local", work: { type: "train", step: 3 } };
  for (const [kind, route] of [
    ["eval", "legacy"],
    ["train", "legacy"],
    ["train", "traces"],
  ]) {
    const monitor = await createMonitor({
      dir: scratch(),
      run: { kind, name: "interop", model: "tiny", environments: ["sums"] },
      sinks: [{ sink: platform, options: { ...emulator.sinkOptions, route } }],
      redact: false,
      onWarning() {},
    });
    await monitor.log(
      RECORDS.map((record) => toEpisode({ ...record, run })),
      { step: 3 },
    );
    await monitor.logMetrics({ loss: 0.25 }, { step: 3 });
    await monitor.finish();
  }
  return emulator;
}

function runPython(script, args, emulator) {
  // The CLI asks PyPI for a newer version of itself unless it is told not to.
  const env = { ...emulator.env, HOME: scratch(), PRIME_DISABLE_VERSION_CHECK: "1", COLUMNS: "200" };
  return python(`platform/${script}`, args, { environment: "prime-cli", env }).then(JSON.parse);
}

const prime = (emulator, commands) =>
  runPython("run_prime.py", [JSON.stringify(commands.map((it) => it.split(" ")))], emulator);

test("prime CLI 0.18.0 and prime-traces read evaluations, training runs and traces", async () => {
  const emulator = await filledEmulator();
  const word = TRACE.nodes[0].message.content.match(/\w{3,}/)[0];
  const expected = {
    "eval list -o json": { evaluations: [{ evaluation_id: "eval-1", environment_names: ["sums"] }] },
    "eval get eval-1": { status: "COMPLETED", is_hosted: false },
    "eval samples eval-1": { samples: RECORDS.map(({ id }) => ({ sample_id: id })) },
    "train list -o json": { runs: [{ id: "train-2" }, { id: "train-1" }] },
    "train get train-1 -o json": { run: { status: "COMPLETED", kind: "EXTERNAL", base_model: "tiny" } },
    "train metrics train-1": { metrics: [{ step: 3, loss: 0.25 }] },
    "train progress train-1": { steps_with_samples: [3] },
    "train rollouts train-1 --step 3": { total: 12 },
    "traces list --runs --run-type train -o json": { items: [{ run_id: "train-2", episode_count: 11, step_max: 3 }] },
    "traces get train-2 --runs -o json": { run_id: "train-2" },
    "traces list --episodes --run-id train-2 --run-step 4 -o json": { items: [] },
    [`traces list --episode-id ${FIRST.id} -o json`]: { items: FIRST.traces.map(() => ({ episode_id: FIRST.id })) },
    [`traces get ${FIRST.id} --episodes --raw`]: { id: FIRST.id, traces: FIRST.traces.map(({ id }) => id) },
    [`traces get ${TRACE.id} --raw`]: TRACE,
    [`traces search ${word} --run-id train-2 -o json`]: {
      items: expect.arrayContaining([expect.objectContaining({ trace_id: TRACE.id, node_idx: 0 })]),
    },
  };
  const commands = Object.keys(expected);
  const [table, ...printed] = await prime(emulator, ["eval list", ...commands]);
  expect(table).toMatch(/eval-1.*sums.*tiny/);
  expect(Object.fromEntries(commands.map((it, index) => [it, JSON.parse(printed[index])]))).toMatchObject(expected);

  expect(await runPython("read_index.py", [TRACE.id], emulator)).toEqual({
    roles: TRACE.nodes.map(({ message }) => message.role),
    models: TRACE.calls.map(({ model }) => model),
  });
});

test("what `prime eval push` uploads, with no metrics, is pulled as it was sent", async () => {
  await using emulator = await startEmulator({ published: ["acme/sums"] });
  const [dir, out] = [scratch(), scratch()];
  const rows = [0, 1].map((reward) => ({
    example_id: 0,
    prompt: [{ role: "user", content: "2+2" }],
    completion: [],
    reward,
  }));
  writeFileSync(join(dir, "metadata.json"), JSON.stringify({ env_id: "acme/sums", model: "tiny" }));
  writeFileSync(join(dir, "results.jsonl"), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  await prime(emulator, [`eval push ${dir}`]);
  expect(await pull("eval-1", { ...emulator.sinkOptions, out })).toMatchObject({ status: "COMPLETED", complete: true });
  expect(readJsonl(join(out, "traces.jsonl"))).toMatchObject(rows);
});
