// Logs that the real Inspect and Harbor write, against those tools' own readers.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { branches, messageText, promptSize, reward, sumUsage, usage } from "@episodekit/aggregates";
import { openDataset } from "@episodekit/dataset";
import { episodekit, fixture, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";

const offline = { HARBOR_TELEMETRY: "off", LITELLM_LOCAL_MODEL_COST_MAP: "True" };
const run = (script, folder) => python(`sources/${script}`, [folder], { environment: "other-tools", env: offline });

async function write(script) {
  const folder = scratch();
  await run(script, folder);
  return { folder, expected: JSON.parse(readFileSync(join(folder, "figures"), "utf8")) };
}

async function episodesOf(path) {
  const dataset = await openDataset(path, { onProblem: ({ message }) => expect.fail(message) });
  const episodes = [];
  for await (const { episode } of dataset.episodes()) episodes.push(episode);
  return { dataset, episodes };
}

function figuresOf({ task, ok, traces }) {
  const all = sumUsage(traces.flatMap((trace) => [usage(trace), ...trace.extra_usage]));
  const score = Object.keys(traces[0].rewards).length > 0 ? reward(traces[0]) : null;
  return { task: task.key, ok, score, input: all ? promptSize(all) : 0, output: all?.completion_tokens ?? 0 };
}

async function expectVerifiersToLoad(paths) {
  const dir = scratch();
  mkdirSync(join(dir, "run"));
  const migrated = await episodekit(["migrate", ...paths, "--out", join(dir, "run/traces.jsonl")]);
  expect(migrated, migrated.stderr).toMatchObject({ status: 0 });
  const { episodes } = await episodesOf(paths);
  expect(JSON.parse(await python("generations/load_runs.py", [dir])).run).toMatchObject(
    episodes.map(({ id, ok, traces }) => ({
      id,
      ok,
      traces: traces.map((trace) => ({ reward: reward(trace), usage: usage(trace) })),
    })),
  );
}

test("Inspect's logs have its own scores, tokens and messages, in each form", async () => {
  const { expected } = await write("inspect_logs.py");
  expect(Object.keys(expected).sort()).toEqual([".eval", ".json", "chunked"]);
  for (const { path, mean, samples } of Object.values(expected)) {
    const { dataset, episodes } = await episodesOf(path);
    const messagesOf = (trace) =>
      branches(trace)
        .at(-1)
        .messages()
        .map((message) => [message.role, messageText(message)]);
    const found = episodes.map((episode) => [
      episode.id,
      { ...figuresOf(episode), messages: messagesOf(episode.traces[0]) },
    ]);
    expect(Object.fromEntries(found), path).toEqual(samples);
    expect((await dataset.stats({ failed: false })).avg_reward).toBe(mean);
    expect((await dataset.stats()).warnings).toContainEqual(expect.stringMatching(/reports 0.500; --ok/));
  }
  await expectVerifiersToLoad([expected[".eval"].path]);
});

test("Harbor's job has its own rewards, tokens and pass@k", async () => {
  const { folder, expected } = await write("harbor_job.py");
  const { dataset, episodes } = await episodesOf(folder);
  expect(Object.fromEntries(episodes.map((episode) => [episode.id, figuresOf(episode)]))).toEqual(expected.samples);
  const stats = await dataset.stats({ failed: false });
  expect(stats.avg_reward).toBeCloseTo(expected.mean, 12);
  expect(stats.pass_at_k[2]).toBeCloseTo(expected.pass_at_k[2], 12);
  await expectVerifiersToLoad([folder, fixture("other-tools")]);
});

test("Harbor's validator accepts the ATIF of every generation", async () => {
  const out = join(scratch(), "atif");
  const exported = await episodekit([
    "export",
    fixture("conformance"),
    "--format",
    "atif",
    "--token-ids",
    "--out",
    out,
  ]);
  expect(exported, exported.stderr).toMatchObject({ status: 0 });
  const { episodes } = await episodesOf(fixture("conformance"));
  const count = episodes.flatMap(({ traces }) => traces.flatMap(branches)).length;
  expect(count).toBeGreaterThan(100);
  expect(JSON.parse(await run("read_atif.py", out))).toHaveLength(count);
});
