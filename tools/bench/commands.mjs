// The part that times every way in, on each shape of input, beside the last release and beside other tools.
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { agree } from "./jobs.mjs";
import {
  binOf,
  cached,
  episodekit,
  here,
  inScratch,
  installer,
  measured,
  medianOf,
  node,
  script,
} from "./processes.mjs";
import { SHAPES } from "./shapes.mjs";
import { atLeast, check, fixed, load, row, table, time } from "./table.mjs";
import { viewerOverview } from "./viewer.mjs";

const RELEASE = "e1d49df";
const SMALL_MEGABYTES = 1;
const FIGURES = ["episodes", "traces", "avg_reward", "avg_error", "num_turns"];

const command = (args) => (checkout, input, env, out) => episodekit(args(input, out), env, binOf(checkout));
const exporting = (format, ...flags) =>
  command((input, out) => ["export", input, "--format", format, "--out", out, ...flags]);

/**
 * `indexed` jobs come after a first `stats`, and the others start with no index. `targets` say how many times as fast as
 * the release we mean to be on a large input; `*` is a user's own. The release lacks a job that is `new`.
 */
export const JOBS = {
  stats: {
    run: command((input) => ["stats", input, "--json"]),
    figures: true,
    targets: { eval: 2.3, agentic: 1, train: 1, "0.3.0": 4, classic: 6, "*": 6 },
  },
  question: {
    run: command((input) => ["stats", input, "--json", "--min-reward", "0.5", "--by", "stop_condition"]),
    indexed: true,
    figures: true,
    targets: { eval: 3 },
  },
  list: { run: command((input) => ["list", input, "--sort", "reward", "--limit", "20"]), indexed: true },
  tasks: { run: command((input) => ["tasks", input]), indexed: true, targets: { eval: 3 } },
  show: { run: command((input) => ["show", input]), indexed: true },
  compare: { run: command((input) => ["compare", input, input]), indexed: true, targets: { eval: 3 } },
  rank: { run: command((input) => ["rank", input]), indexed: true, new: true },
  search: { run: command((input) => ["stats", input, "--json", "--text", "naïve"]), indexed: true },
  diagnose: { run: command((input) => ["diagnose", input]), targets: { "*": 5 } },
  validate: { run: command((input) => ["validate", input]) },
  migrate: { run: command((input, out) => ["migrate", input, "--out", out]) },
  parquet: { run: exporting("parquet"), targets: { eval: 2 } },
  sft: { run: exporting("sft"), targets: { eval: 2, classic: 4 } },
  samples: { run: exporting("samples"), targets: { eval: 1.5 } },
  push: { run: command((input, out) => ["push", input, "--sink", `file,dir=${out}`]), targets: { eval: 2, "*": 3 } },
  library: {
    run: (checkout, input, env) => measured([here("library-stats.mjs"), checkout, input], env),
    figures: true,
  },
  viewer: { run: viewerOverview, targets: { eval: 3 } },
};

export async function commands({ jobs, shapes, paths, sizes, megabytes, runs, releaseDir }) {
  const fromUser = (path) => resolve(process.env.INIT_CWD ?? "", path);
  const release = releaseDir ? fromUser(releaseDir) : await buildRelease();
  const peers = [];
  async function timeAll(shape, label, path, isLarge) {
    const input = { path, label: `${label}, ${Math.round((await sizeOf(path)) / 1e6)} MB` };
    for (const name of jobs) {
      const now = await race(name, input, { release, runs, target: isLarge && JOBS[name].targets?.[shape] });
      if (name === "stats") peers.push([input.label, now.seconds.toFixed(2), ...(await timePeers(path, runs))]);
    }
  }

  table(
    "Beside release 1.1",
    "job",
    "input",
    "1.1 s (CPU)",
    "s (CPU)",
    "times as fast (target)",
    "1.1 MiB",
    "MiB",
    "load",
  );
  for (const shape of shapes) {
    for (const size of sizes) {
      await inScratch(async (dir) => {
        const { write, share } = SHAPES[shape];
        const path = await write(size === "large" ? megabytes * share : SMALL_MEGABYTES, dir);
        // The index does not trust the times of a file that has only just been written.
        await setTimeout(2000);
        await timeAll(shape, shape, path, size === "large");
      });
    }
  }
  for (const path of paths) await timeAll("*", basename(path), fromUser(path), true);

  if (peers.length === 0) return;
  table(
    "The first `stats`, beside tools that check nothing",
    "input",
    "s",
    "JSON.parse s",
    "Python loop s",
    "DuckDB s",
  );
  for (const cells of peers) row(...cells);
}

function buildRelease() {
  return cached(`release-${RELEASE}`, async (draft) => {
    await installer("git", ["clone", "--quiet", "--no-checkout", here("../.."), draft]);
    await installer("git", ["checkout", "--quiet", RELEASE], { cwd: draft });
    await installer("npm", ["run", "build"], { cwd: draft });
  });
}

/** Runs a job on each side by turns, prints their row, and checks that their figures agree. */
async function race(name, { path, label }, { release, runs, target }) {
  const job = JOBS[name];
  const checkouts = [here("../.."), ...(job.new ? [] : [release])];
  const results = checkouts.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [side, checkout] of checkouts.entries()) results[side].push(await once(job, checkout, path));
  }
  const [now, before] = await Promise.all(results.map((all) => medianOf(runs, (run) => all[run])));
  const ratio = before && (target ? atLeast : fixed)(before.seconds / now.seconds, target);
  const mebibytes = (result) => (result ? Math.round(result.peakMiB) : "");
  row(name, label, before ? time(before) : "", time(now), ratio ?? "", mebibytes(before), mebibytes(now), load());

  if (job.figures) {
    const [ours, theirs] = [now, before].map(({ stdout }) => FIGURES.map((key) => JSON.parse(stdout)[key]));
    check(agree(ours, theirs), `${FIGURES} of ${name} on ${label} are ${ours}, and were ${theirs}.`);
  }
  return now;
}

function once(job, checkout, path) {
  return inScratch(async (dir) => {
    const env = { XDG_CACHE_HOME: join(dir, "cache") };
    if (job.indexed) await JOBS.stats.run(checkout, path, env);
    return job.run(checkout, path, env, join(dir, "out"));
  });
}

/** Whole processes, as ours is. They read the files of episodes, and know nothing of annotations. */
async function timePeers(path, runs) {
  const files = (await filesIn(path)).filter(
    (file) => file === path || /(traces|results|stream\/\d+)\.jsonl$/.test(file),
  );
  const python = (name) => async () => {
    const start = performance.now();
    return { figures: await script(name, files), seconds: (performance.now() - start) / 1000 };
  };
  const bare = async () => {
    const result = await node([here("parse-loop.mjs"), ...files]);
    return { ...result, figures: JSON.parse(result.stdout) };
  };
  const results = [];
  for (const peer of [bare, python("python_loop.py"), python("duckdb_stats.py")])
    results.push(await medianOf(runs, peer));
  const figures = results.map((result) => result.figures);
  check(
    figures.every((found) => agree(found, figures[0], 1e-9)),
    `The other tools disagree: ${JSON.stringify(figures)}`,
  );
  return results.map(({ seconds }) => seconds.toFixed(2));
}

async function filesIn(path) {
  if ((await stat(path)).isFile()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

async function sizeOf(path) {
  const sizes = await Promise.all((await filesIn(path)).map(async (file) => (await stat(file)).size));
  return sizes.reduce((sum, size) => sum + size, 0);
}
