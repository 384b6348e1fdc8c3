// The part that measures the command beside release 1.0, with tuned Python and DuckDB for scale.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { enlarge, workloadFile } from "./inputs.mjs";
import { agree, pushed, upstream } from "./jobs.mjs";
import { OLDER, writeOlder } from "./older.mjs";
import { BIN, cached, episodekit, here, inScratch, installer, medianOf, script } from "./processes.mjs";
import { atLeast, atMost, check, fixed, load, row, table, time } from "./table.mjs";

const COMMIT = "49a7256";
/** An input is this many copies of a generated one. */
const COPIES = 10;
/** How many times as fast as the release we mean to be, at 600 MB. */
const TARGETS = {
  first: { eval: 2.5, agentic: 2.5, train: 3 },
  samples: { eval: 1.5, agentic: 1.3, train: 1.3 },
  again: 20,
  another: 6,
  older: 2,
  one: 1.4,
  push: 1,
};
const MAX_INDEX_PERCENT = 10;
const MAX_STATS_MIB = 400;
const ANOTHER_QUESTION = ["--min-reward", "0.5", "--by", "task"];
const FIGURES = ["episodes", "traces", "avg_reward", "avg_error", "avg_metrics", "num_turns"];

export async function release({ jobs, workloads, megabytes, runs, releaseDir }) {
  const checkout = releaseDir ? resolve(process.env.INIT_CWD ?? "", releaseDir) : await buildRelease();
  const sides = { runs, old: join(checkout, "apps/cli/bin/episodekit.js") };
  const seedOf = (workload) => workloadFile(workload, Math.ceil(megabytes / COPIES));
  const peers = [];

  const columns = ["1.0 s (CPU)", "s (CPU)", "times as fast (target)", "1.0 MiB", "MiB", "load"];
  table(`Beside release 1.0, at ${megabytes} MB`, "job", "input", ...columns);
  for (const workload of workloads) {
    const seed = await seedOf(workload);
    await withEnlarged(seed, megabytes, async (file, dir) => {
      if (jobs.includes("stats")) peers.push(await stats(sides, workload, { seed, file, cache: join(dir, "cache") }));
      if (jobs.includes("samples")) await samples(sides, workload, file, join(dir, "out"));
    });
    if (jobs.includes("push")) await push(sides, workload, seed);
  }
  if (!jobs.includes("stats")) return;
  if (workloads.includes("eval")) await olderAndSmall(sides, await seedOf("eval"), megabytes);

  const others = ["tuned Python s (from a tenth)", "DuckDB s (unchecked)", "index, % of input (limit)"];
  table("The first `stats`, beside other tools", "input", "s", ...others);
  for (const cells of peers) row(...cells);
  if (workloads.includes("eval")) await memory(await seedOf("eval"), Math.round((megabytes * 1000) / 600));
}

function buildRelease() {
  return cached(`release-${COMMIT}`, async (draft) => {
    await installer("git", ["clone", "--quiet", "--no-checkout", here("../.."), draft]);
    await installer("git", ["checkout", "--quiet", COMMIT], { cwd: draft });
    await installer("npm", ["run", "build"], { cwd: draft });
  });
}

function withEnlarged(seed, megabytes, work) {
  return inScratch(async (dir) => {
    const file = join(dir, "input.jsonl");
    await enlarge(seed, Math.max(1, Math.round((megabytes * 1e6) / (await stat(seed)).size)), file);
    // The index checksums a file that has only just been written, at each question.
    await setTimeout(2000);
    return work(file, dir);
  });
}

/** Runs `measure(bin)` for each side in turn, prints their row, and checks that their outcomes agree. */
async function race({ old, runs }, [job, input, target], measure) {
  const results = { old: [], now: [] };
  for (let run = 0; run < runs; run++) {
    results.old.push(await measure(old));
    results.now.push(await measure(BIN));
  }
  const [before, now] = await Promise.all([results.old, results.now].map((all) => medianOf(runs, (run) => all[run])));
  printRace([job, input, target], before, now);
  return { before, now };
}

function printRace([job, input, target], before, now) {
  const ratio = atLeast(before.seconds / now.seconds, target);
  row(job, input, time(before), time(now), ratio, Math.round(before.peakMiB), Math.round(now.peakMiB), load());
  const both = JSON.stringify({ "1.0": before.outcome, now: now.outcome }, null, 1);
  check(agree(before.outcome, now.outcome), `The outputs of ${job} on ${input} differ: ${both}`);
}

async function figures(bin, file, { flags = [], cache } = {}) {
  const result = await episodekit(["stats", file, "--json", ...flags], cache && { XDG_CACHE_HOME: cache }, bin);
  const report = JSON.parse(result.stdout);
  return { ...result, outcome: Object.fromEntries(FIGURES.map((key) => [key, report[key]])) };
}

/** Returns the workload's row for the table of other tools. */
async function stats(sides, workload, { seed, file, cache }) {
  const { before, now } = await race(sides, ["`stats`, first time", workload, TARGETS.first[workload]], async (bin) => {
    await rm(cache, { recursive: true, force: true });
    return figures(bin, file, { cache });
  });
  const indexShare = (100 * (await folderSize(cache))) / (await stat(file)).size;

  if (workload === "eval") {
    const again = await medianOf(5, () => figures(BIN, file, { cache }));
    printRace(["`stats` again", workload, TARGETS.again], before, again);
    // Each round asks in other words, so that no stored answer serves it.
    let asked = 0;
    await race(sides, [`\`stats ${ANOTHER_QUESTION.join(" ")}\``, workload, TARGETS.another], (bin) =>
      figures(bin, file, { cache, flags: [...ANOTHER_QUESTION, "--max-reward", String(100 + asked++)] }),
    );
  }

  // Python holds every episode in memory, at twelve times the size of the file.
  const python = (await upstream("tuned-stats", seed, { saved: false })).seconds * COPIES;
  const duckdb = await script("duckdb_stats.py", [file]);
  check(duckdb.episodes === now.outcome.episodes, `DuckDB counts ${duckdb.episodes} episodes in ${workload}.`);
  return [workload, ...[now.seconds, python, duckdb.seconds].map(fixed), atMost(indexShare, MAX_INDEX_PERCENT, 1)];
}

function samples(sides, workload, file, out) {
  return race(sides, ["`export --format samples`", workload, TARGETS.samples[workload]], async (bin) => {
    const result = await episodekit(["export", file, "--format", "samples", "--out", out], {}, bin);
    const digest = createHash("sha1");
    for await (const chunk of createReadStream(out, { highWaterMark: 1 << 22 })) digest.update(chunk);
    await rm(out);
    return { ...result, outcome: digest.digest("hex") };
  });
}

function push(sides, workload, file) {
  return race(sides, ["`push` of a tenth", workload, TARGETS.push], (bin) =>
    pushed((env) => episodekit(["push", file, "--sink", "platform"], env, bin)),
  );
}

function olderAndSmall(sides, seed, megabytes) {
  return inScratch(async (dir) => {
    const small = join(dir, "seed.jsonl");
    for (const shape of Object.keys(OLDER)) {
      await writeOlder(shape, seed, small);
      await withEnlarged(small, megabytes, (file) =>
        race({ ...sides, runs: 1 }, ["`stats`, first time", shape, TARGETS.older], (bin) => figures(bin, file)),
      );
    }
    await writeFile(small, (await readFile(seed, "utf8")).match(/.*\n/)[0]);
    await race({ ...sides, runs: 11 }, ["`stats`", "one episode", TARGETS.one], (bin) => figures(bin, small));
  });
}

function memory(seed, megabytes) {
  table(`Memory, at ${megabytes} MB of eval`, "job", "s (CPU)", "MiB (limit)");
  return withEnlarged(seed, megabytes, async (file, dir) => {
    const cache = join(dir, "cache");
    for (const flags of [[], ["--by", "env"], ["--by", "task"]]) {
      const result = await figures(BIN, file, { flags, cache });
      row(`\`${["stats", ...flags].join(" ")}\``, time(result), atMost(result.peakMiB, MAX_STATS_MIB));
    }
  });
}

async function folderSize(dir) {
  const names = await readdir(dir, { recursive: true }).catch(() => []);
  const sizes = await Promise.all(names.map((name) => stat(join(dir, name))));
  return sizes.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}
