import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openDataset } from "@episodekit/dataset";
import { push } from "@episodekit/push";
import { stringifyEpisode } from "@episodekit/schema";
import platformSink from "@episodekit/sink-platform";
import { pull } from "@episodekit/sink-platform/pull";
import { startEmulator } from "@episodekit/sink-platform/testing";
import { episodekit, fixture, readJsonl, scratch, writeRun } from "@episodekit/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const EVALUATION = fixture("sample-run/multi");
const RECORDS = readJsonl(join(EVALUATION, "traces.jsonl"));
const METRICS = [
  { step: 1, time: 1700.5, loss: 2 },
  { step: 2, time: 1701.5, loss: 1 },
];

/** The same episodes as a training run. Only their folders say where they belong. */
function trainingRun() {
  const dir = scratch();
  const parts = { "step_1/train": [0, 4], "step_2/train": [4, 10], "step_2/eval": [10] };
  for (const [part, range] of Object.entries(parts)) {
    const folder = join(dir, "rollouts", part, "all");
    mkdirSync(folder, { recursive: true });
    writeRun(folder, "traces", RECORDS.slice(...range));
  }
  writeFileSync(join(dir, "metrics.jsonl"), METRICS.map((row) => `${JSON.stringify(row)}\n`).join(""));
  return dir;
}

async function pushed(dir, route) {
  const emulator = await startEmulator({ now: (RECORDS[0].traces[0].timing.start + 60) * 1000 });
  onTestFinished(emulator.close);
  const sinks = [{ sink: platformSink, options: { ...emulator.sinkOptions, route } }];
  expect(await push(dir, { sinks, state: scratch(), redact: false, onWarning() {} })).toMatchObject([
    { complete: true },
  ]);
  return emulator;
}

async function contents(dir) {
  const dataset = await openDataset([dir], { index: false });
  const episodes = {};
  for await (const { episode, step, kind } of dataset.episodes()) {
    // Traces has the Platform's id and type in `run`.
    const text = stringifyEpisode(episode).replace(/"run":\{"type":"\w+","id":"[\w-]+"/, "");
    episodes[episode.id] = { step, kind, text };
  }
  const { name, kind, model, environments } = dataset.runs[0];
  return { run: { name, kind, model, environments }, episodes, stats: await dataset.stats() };
}

describe.each(["traces", "legacy"])("on the %s route, push then pull gives the same episodes and figures", (route) => {
  test.each(["eval", "train"])("of kind %s", async (kind) => {
    const [source, out] = [kind === "eval" ? EVALUATION : trainingRun(), scratch()];
    const emulator = await pushed(source, route);
    const result = await pull(`${kind}-1`, { ...emulator.sinkOptions, out });
    expect(result).toMatchObject({ kind, route, episodes: 12, complete: true, notes: [] });
    expect(await contents(out)).toEqual(await contents(source));
    if (kind === "train") expect(readJsonl(join(out, "metrics.jsonl"))).toEqual(METRICS);
  });
});

test("the command lists runs, pulls one by its page, and tells a shortfall and a bad id by its status", async () => {
  const emulator = await pushed(EVALUATION, "legacy");
  const cli = (...args) => episodekit(["pull", ...args], { env: emulator.env });
  const out = scratch();
  expect((await cli("--list")).stdout).toMatch(/^eval-1 +eval +COMPLETED .* multi /m);

  const last = emulator.evaluations[0].samples.pop();
  const short = await cli(`${emulator.url}/dashboard/evaluations/eval-1`, "--out", out);
  expect(short).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("claims 12 episodes, and the Platform gave 11"),
  });
  emulator.evaluations[0].samples.push(last);
  expect(await cli("eval-1", "--out", out)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("12 episodes (1 new)"),
  });
  expect(await cli("absent", "--out", scratch())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--list"),
  });
});
