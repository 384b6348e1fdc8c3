import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as aggregates from "@episodekit/aggregates";
import { readEpisodes } from "@episodekit/reader";
import { migrateEpisode, parseEpisode, stringifyEpisode } from "@episodekit/schema";
import { episodekit, fixture, readJsonl, root, scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PRE_RELEASE, python } from "../python.ts";

const RELEASES = ["0.2.0", "0.2.1", "0.3.0", "0.3.1", "0.4.0"];
const publicRuns = join(root, "../shared/public-runs");

const figuresOf = (episode) => ({
  id: episode.id,
  env: episode.env.id,
  ok: episode.ok,
  traces: episode.traces.map((trace) => ({
    id: trace.id,
    reward: aggregates.reward(trace),
    turns: aggregates.numTurns(trace),
    branches: aggregates.branches(trace).length,
    failed: !trace.ok,
    usage: aggregates.usage(trace),
    reply: aggregates.lastReply(trace),
    agent_seconds: aggregates.duration(trace.timing.agent),
    input: aggregates.numInputTokens(trace),
    output: aggregates.numOutputTokens(trace),
    total: aggregates.numTotalTokens(trace),
    truncated: aggregates.isTruncated(trace),
  })),
});

function folder(...path) {
  mkdirSync(join(...path), { recursive: true });
  return join(...path);
}

const TARGETS = ["0.4.0", PRE_RELEASE.replace("verifiers-", "")];

const load = async (dir, target = "0.4.0") =>
  JSON.parse(await python("generations/load_runs.py", [dir], { environment: `verifiers-${target}` }));

/** What the target's reader makes of our migration of each list of episodes. */
function loadMigrated(runs, target) {
  const dir = scratch();
  for (const [index, episodes] of runs.entries()) {
    const lines = episodes.map((episode) => `${stringifyEpisode(migrateEpisode(episode, { target }).episode)}\n`);
    writeFileSync(join(folder(dir, String(index)), "traces.jsonl"), lines.join(""));
  }
  return load(dir, target);
}

async function expectEqualFigures(paths, target?) {
  const runs = [];
  for (const path of paths) {
    const episodes = [];
    for await (const item of readEpisodes([path])) if (item.type === "episode") episodes.push(item.episode);
    runs.push(episodes);
  }
  const loaded = await loadMigrated(runs, target);
  for (const [index, path] of paths.entries()) expect.soft(loaded[index], path).toEqual(runs[index].map(figuresOf));
  return runs.flat().length;
}

test("the newest reader loads our migration of each release's run and samples, with that release's figures", async () => {
  const [written, migrated] = [scratch(), scratch()];
  const expected = {};
  for (const release of RELEASES) {
    const inputs = { [release]: folder(written, release), [`${release}-samples`]: join(written, `${release}.jsonl`) };
    const environment = `verifiers-${release}`;
    expected[release] = JSON.parse(await python("generations/write_run.py", Object.values(inputs), { environment }));
    for (const [name, input] of Object.entries(inputs)) {
      const result = await episodekit(["migrate", input, "--out", join(folder(migrated, name), "traces.jsonl")]);
      const generation = name === release ? `${release < "0.3" ? "trace" : "episode"}-${release}` : "platform-flat";
      expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining(`from ${generation}.`) });
    }
  }
  const loaded = await load(migrated);
  for (const name of Object.keys(loaded)) {
    expect(loaded[name], name).toMatchObject(expected[name.slice(0, 5)].map((trace) => ({ traces: [trace] })));
  }
  // What the newest release wrote needs nothing.
  const [before, after] = [written, migrated].map((dir) => readFileSync(join(dir, "0.4.0/traces.jsonl"), "utf8"));
  expect(after).toBe(before);
});

test.each(TARGETS)("%s loads every conformance vector and awkward input, with our figures", async (target) => {
  const vectors = readdirSync(fixture("conformance")).map((generation) =>
    fixture(`conformance/${generation}/${generation.startsWith("v0") ? "results" : "episodes"}.jsonl`),
  );
  const awkward = ["awkward-inputs", "awkward-inputs/layouts"].flatMap((dir) =>
    readdirSync(fixture(dir))
      .filter((name) => name !== "cases.json" && name !== "layouts")
      .map((name) => fixture(`${dir}/${name}`)),
  );
  const next = fixture("next-release/retired-runtimes.jsonl");
  // 0.4.0 loads these too, in the test below, but does not know that their newest stop condition is truncation.
  const newer = target === "0.4.0" ? [] : [fixture("next-release/records/run")];
  expect(await expectEqualFigures([...vectors, ...awkward, next, ...newer], target)).toBeGreaterThan(400);
});

test("it loads every public run, with our figures", async ({ skip }) => {
  skip(!existsSync(publicRuns), "the public runs are absent");
  const folders = readdirSync(publicRuns, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(await expectEqualFigures(folders.map(({ name }) => join(publicRuns, name)))).toBeGreaterThan(50);
});

test.each(TARGETS)("%s loads whatever we can read, after seeded changes to any field", async (target) => {
  const records = [
    "conformance/episode-0.3.1/episodes",
    "conformance/episode-0.4.0/episodes",
    "next-release/records/run/traces",
  ].flatMap((name) => readJsonl(fixture(`${name}.jsonl`)));
  const objects = (value) =>
    typeof value === "object" && value !== null
      ? [...(Array.isArray(value) ? [] : [value]), ...Object.values(value).flatMap(objects)]
      : [];
  const newKeys =
    "later \ud800 id type state skills acp extra_body renderer routed_experts semantic_parents network scoring mounts top_logprobs".split(
      " ",
    );
  const values = fc.constantFrom(
    undefined,
    null,
    "",
    "later",
    "\ud800",
    -1,
    0,
    1.5,
    true,
    [],
    [null],
    ["x"],
    {},
    { a: 1 },
  );
  const edit = fc.tuple(fc.nat(), fc.nat(), values);
  const numRuns = Number(process.env.RUNS ?? 800);
  const cases = fc.sample(fc.tuple(fc.nat(), fc.array(edit, { minLength: 1, maxLength: 3 })), {
    numRuns,
    unbiased: true,
  });

  const episodes = cases.flatMap(([which, edits]) => {
    const record = structuredClone(records[which % records.length]);
    const places = objects(record);
    for (const [at, member, value] of edits) {
      const object = places[at % places.length];
      const keys = member % 3 === 0 ? newKeys : Object.keys(object);
      object[keys[Math.floor(member / 3) % keys.length] ?? "later"] = value;
    }
    return parseEpisode(record).episode ?? [];
  });
  expect(episodes.length).toBeGreaterThan(numRuns / 4);
  const loaded = await loadMigrated(
    episodes.map((episode) => [episode]),
    target,
  );
  expect(Object.values(loaded).filter((result) => typeof result === "string")).toEqual([]);
});
