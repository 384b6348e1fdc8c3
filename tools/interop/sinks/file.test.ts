import { join } from "node:path";
import { reward } from "@episodekit/aggregates";
import { createMonitor } from "@episodekit/monitor";
import { patch, toEpisode } from "@episodekit/schema";
import fileSink from "@episodekit/sink-file";
import { fixture, readLines, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";

const episodesOf = (path) => readLines(fixture(path)).map(toEpisode);
const multi = episodesOf("sample-run/multi/traces.jsonl");

const outline = ({ id, ok, traces }) => ({
  id,
  ok,
  traces: traces.map((trace) => ({ id: trace.id, reward: reward(trace), info: trace.info })),
});

async function asPythonReads(run, log, { migrate = false, environment = undefined } = {}) {
  const dir = join(scratch(), "out");
  const monitor = await createMonitor({ run, dir: scratch(), sinks: [{ sink: fileSink, options: { dir, migrate } }] });
  await log(monitor);
  await monitor.finish();
  await monitor.close();
  return JSON.parse(await python("sinks/read_run.py", [dir], { environment }));
}

const older = [...multi, ...episodesOf("awkward-inputs/secrets-in-config.jsonl")];

test.each([
  ["verifiers-0.4.0", episodesOf("conformance/episode-0.4.0/episodes.jsonl")],
  ["verifiers-0.3.1", older],
])("%s reads back an evaluation of its own generation, and finds its config", async (environment, episodes) => {
  const run = { name: "nightly", model: "org/model", environments: ["panel+sums"] };
  expect(await asPythonReads(run, (monitor) => monitor.log(episodes), { environment })).toEqual({
    config: { run: { name: "nightly" }, model: "org/model", env: { id: "panel", taskset: { id: "sums" } } },
    files: { ".": episodes.map(outline) },
  });
});

test("with migrate, the newest verifiers reads older episodes", async () => {
  const { files } = await asPythonReads({}, (monitor) => monitor.log(older), { migrate: true });
  const rewards = (episodes) => episodes.map(({ id, traces }) => [id, ...traces.map((trace) => trace.reward)]);
  expect(rewards(files["."])).toEqual(rewards(older.map(outline)));
});

test("verifiers reads both cohorts of a training run", async () => {
  const used = (trace) => trace.ok && trace.agent.trainable;
  const mark = (trace) => patch(trace, { info: patch(trace.info, { effective: true, advantage: 0.5 }) });
  const episodes = multi.map((e) => patch(e, { traces: e.traces.map((trace) => (used(trace) ? mark(trace) : trace)) }));
  const effective = episodes.map((e) => ({ ...e, traces: e.traces.filter(used) })).filter((e) => e.traces.length > 0);

  const { files } = await asPythonReads(
    { kind: "train" },
    async (monitor) => {
      await monitor.log(episodes, { step: 3, kind: "train" });
      await monitor.log(episodesOf("sample-run/single-a/traces.jsonl").slice(0, 2), { step: 3, kind: "eval" });
    },
    { environment: "verifiers-0.3.1" },
  );
  expect(effective.length).toBeLessThan(episodes.length);
  expect(files).toEqual({
    "rollouts/step_3/train/all": episodes.map(outline),
    "rollouts/step_3/train/effective": effective.map(outline),
    "rollouts/step_3/eval/all": [expect.anything(), expect.anything()],
  });
});
