import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RunTally } from "@episodekit/aggregates";
import { readEpisodes } from "@episodekit/reader";
import { episodekit, fixture, readJsonl, root, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

async function figures(path) {
  const tally = new RunTally();
  const count = { episodes: 0, rejected: 0, traces: 0 };
  for await (const item of readEpisodes(path)) {
    if (item.type === "problem") {
      count.rejected++;
    } else {
      count.episodes++;
      count.traces += item.episode.traces.length;
      tally.add(item.episode);
    }
  }
  return {
    episodes: count.episodes,
    rejected: count.rejected,
    mean: count.traces > 0 ? tally.summary().avg_reward : null,
  };
}

const expected = (episodes, rejected, mean) => ({
  episodes,
  rejected,
  mean: mean === null ? null : expect.closeTo(mean, 9),
});

describe.each(["awkward-inputs", "awkward-inputs/layouts"])("%s", (folder) => {
  test.each(readJson(fixture(`${folder}/cases.json`)))("$file", async ({ file, episodes, rejected, avg_reward }) => {
    expect(await figures(fixture(`${folder}/${file}`))).toEqual(expected(episodes, rejected, avg_reward));
  });
});

// Other people's files, which may not be copied into this repository.
const publicRuns = process.env.EPISODEKIT_PUBLIC_RUNS ?? join(root, "../shared/public-runs");

if (existsSync(publicRuns)) {
  test.each(Object.entries(readJson(join(publicRuns, "expected.json"))))("public run %s", async (name, run) => {
    // Its three lines are one problem.
    const rejected = name === "git-lfs-pointer" ? 1 : run.rejected;
    for (const path of [join(publicRuns, name), join(publicRuns, name, run.file)]) {
      expect(await figures(path)).toEqual(expected(run.records, rejected, run.mean_reward));
    }
  });
} else {
  console.warn(`The public runs are skipped: there is no ${publicRuns}.`);
  test.skip("public runs", () => {});
}

/** The figures of an episode that was written as one line for each trace. */
function joined(lines) {
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const total = (key) => [key, sum(lines.map((line) => line[key]))];
  const list = (key) => [key, lines.flatMap((line) => line[key])];
  return Object.fromEntries([
    ...["num_traces", "num_turns", "num_input_tokens", "num_output_tokens", "num_total_tokens"].map(total),
    ...["rewards", "agent_seconds", "trace_error_types"].map(list),
    ...["episode_id", "env_id", "final_text"].map((key) => [key, lines.at(-1)[key]]),
    ["ok", lines.every((line) => line.ok)],
  ]);
}

test.each(["0.3", "0.4"])("the conformance folders of rules %s list their expected figures", async (rules) => {
  const generations = readdirSync(fixture("conformance")).filter(
    (name) => name.endsWith("0.4.0") === (rules === "0.4"),
  );
  const folders = generations.map((generation) => fixture(`conformance/${generation}`));
  // The generations hold the same episodes.
  const flags = ["--json", "--include-duplicates", "--rules", rules];
  const { stdout, stderr, status } = await episodekit(["list", ...folders, ...flags]);
  expect([status, stderr]).toEqual([0, ""]);
  const rows = parseLines(stdout);

  for (const generation of generations) {
    const vectors = readJsonl(fixture(`conformance/${generation}/expected.jsonl`)).map((vector) => vector.aggregates);
    const episodes = [...new Set(vectors.map((vector) => vector.episode_id ?? vector))].map((key) => {
      const lines = vectors.filter((vector) => (vector.episode_id ?? vector) === key);
      return lines.length > 1 ? joined(lines) : { ...lines[0], episode_id: lines[0].episode_id ?? expect.any(String) };
    });
    const listed = rows.filter((row) => row.file.startsWith(fixture(`conformance/${generation}/`)));
    expect(listed, generation).toMatchObject(episodes);
  }
});

test("training Parquet reads back as the episodes that went into it, with their step", async () => {
  const folder = fixture("conformance/episode-0.3.1");
  const { stdout, status } = await episodekit(["list", `${folder}/training-rows.parquet`, "--json", "--rules", "0.3"]);
  const uploaded = readJsonl(`${folder}/expected.jsonl`)
    .filter(({ details }) => details.traces.some((trace) => trace.branches.length > 0))
    .map(({ aggregates, record }) => ({
      ...aggregates,
      step: record.run?.work?.type === "eval" ? record.run.work.step : 10,
    }));
  expect(status).toBe(0);
  expect(parseLines(stdout)).toMatchObject(uploaded);
});

test.each([[["migrate"]], [["export", "--format", "samples"]]])(
  "%j gives a row that two runs share two ids, so that a later push keeps both",
  async (command) => {
    const paths = ["a", "b"].map((name) => join(scratch(), `${name}.jsonl`));
    for (const path of paths) writeFileSync(path, '{"prompt":"2+2?","completion":"4","reward":1.0}\n');
    const { stdout } = await episodekit([...command, ...paths, "--out", "-"]);
    const rows = stdout
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row));
    expect(new Set(rows.map((row) => row.id ?? row.episode_id)).size).toBe(2);
  },
);

test("--out and --rejects cannot share a file, and the refusal leaves it as it was", async () => {
  const out = join(scratch(), "both.jsonl");
  const input = fixture("awkward-inputs/torn-last-line.jsonl");
  const refused = { status: 2, stderr: expect.stringContaining("--out and --rejects both name") };
  expect(await episodekit(["migrate", input, "--out", out, "--rejects", out])).toMatchObject(refused);
  expect(existsSync(out)).toBe(false);
  writeFileSync(out, "precious\n");
  expect(await episodekit(["export", input, "--format", "csv", "--out", out, "--rejects", out])).toMatchObject(refused);
  expect(readFileSync(out, "utf8")).toBe("precious\n");
});
