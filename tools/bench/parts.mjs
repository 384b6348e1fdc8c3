// The parts that measure against Python, or against a limit. Each prints a Markdown table.
import { join } from "node:path";
import { JOBS } from "./commands.mjs";
import { enlarge, workloadFile } from "./inputs.mjs";
import { agree, ours, upstream, withEmulator } from "./jobs.mjs";
import { BIN, here, inScratch, medianOf, node } from "./processes.mjs";
import { SHAPES } from "./shapes.mjs";
import { atLeast, atMost, check, fixed, load, row, table, time } from "./table.mjs";

/** How many times faster than Python we mean to be, at 200 MB. */
const TARGETS = {
  stats: { eval: 10, agentic: 3, train: 2 },
  samples: { eval: 12, agentic: 5, train: 6 },
  "training-parquet": { eval: 7, agentic: 2.5, train: 3 },
  push: { eval: 3, agentic: 3, train: 3 },
};
const MAX_STALL_MS = 15;
const MAX_STARTUP_RATIO = 3;
const maxMiB = (job) => (job === "stats" ? 350 : 450);
const MEMORY_MEGABYTES = 1000;

/** The jobs that upstream also has. Its `training-parquet` goes with `parquet`. */
const sharedJobs = (jobs) =>
  jobs.map((job) => (job === "parquet" ? "training-parquet" : job)).filter((job) => job in TARGETS);

export async function verifiers({ jobs, workloads, megabytes, runs, savedBaseline }) {
  const columns = ["our s (CPU)", "Python s (CPU)", "times faster (target)", "our MiB (limit)", "Python MiB"];
  table(`Beside Python, at ${megabytes} MB`, "job", "workload", ...columns, "load, ours / Python");
  for (const job of sharedJobs(jobs)) {
    for (const workload of workloads) {
      const file = await workloadFile(workload, megabytes);
      let outcome;
      const us = await medianOf(runs, async (run) => {
        const result = await ours(job, file, { check: run === 0 });
        outcome ??= result.outcome;
        return result;
      });
      for (const baseline of job === "stats" ? [job, "tuned-stats"] : [job]) {
        const them = await upstream(baseline, file, { saved: savedBaseline });
        // The machine may have been busier then, and time that Python spent waiting for a core must not count for us.
        const ratio = (them.saved ? Math.min(them.seconds, them.cpuSeconds) : them.seconds) / us.seconds;
        row(
          baseline,
          workload,
          time(us),
          `${time(them)}${them.saved ? `, saved ${them.at.slice(0, 16)}` : ""}`,
          baseline === job ? atLeast(ratio, TARGETS[job][workload]) : fixed(ratio),
          atMost(us.peakMiB, maxMiB(job)),
          Math.round(them.peakMiB),
          `${fixed(us.load)} / ${fixed(them.load)}`,
        );
        const both = JSON.stringify({ ours: outcome, Python: them.outcome }, null, 1);
        check(agree(outcome, them.outcome), `The outputs of ${baseline} on ${workload} differ: ${both}`);
      }
    }
  }
}

export async function scale({ jobs, workloads, megabytes, times }) {
  const columns = [`s (CPU) at ${megabytes} MB`, "s (CPU)", "times as long (limit)", "MiB (limit)", "load"];
  table(`At ${megabytes * times} MB`, "job", "workload", ...columns);
  for (const workload of workloads) {
    await inScratch(async (dir) => {
      const [file, enlarged] = [await workloadFile(workload, megabytes), join(dir, "traces.jsonl")];
      await enlarge(file, times, enlarged);
      for (const job of sharedJobs(jobs)) {
        const small = await ours(job, file, { check: false });
        const large = await ours(job, enlarged, { check: false });
        const growth = atMost(large.seconds / small.seconds, (times * 11) / 10, 1);
        row(job, workload, time(small), time(large), growth, atMost(large.peakMiB, maxMiB(job)), fixed(large.load));
        if (small.outcome) check(large.outcome.episodes === small.outcome.episodes * times, `${job} lost episodes.`);
      }
    });
  }
}

export function memory() {
  table(`Memory, at ${MEMORY_MEGABYTES} MB of eval`, "job", "s (CPU)", "MiB (limit)");
  return inScratch(async (dir) => {
    const file = await SHAPES.eval.write(MEMORY_MEGABYTES, dir);
    for (const job of ["stats", "viewer"]) {
      const result = await JOBS[job].run(here("../.."), file, { XDG_CACHE_HOME: join(dir, job) });
      row(job, time(result), atMost(result.peakMiB, maxMiB(job)));
    }
  });
}

export async function stall({ runs }) {
  const columns = ["longest hold in ms, median (limit)", "each run", "idle loop, each run", "load"];
  table("Logging 256 train episodes to the file and Platform sinks", "route", "episodes", ...columns);
  const file = await workloadFile("train", 85);
  for (const route of ["traces", "legacy"]) {
    for (const form of ["parsed", "plain"]) {
      const results = [];
      for (let run = 0; run < runs; run++) {
        const log = (dir, env) => node(["--expose-gc", here("log-step.mjs"), file, dir, route, form], env);
        const { stdout } = await withEmulator(({ env }) => inScratch((dir) => log(dir, { ...env, HOME: dir })));
        results.push(JSON.parse(stdout));
        check(results[run].delivered === 256, `Only ${results[run].delivered} episodes were delivered.`);
      }
      const holds = (loop) => results.map((result) => Math.round(result[loop].longestMs));
      const median = holds("busy").sort((a, b) => a - b)[runs >> 1];
      row(route, form, atMost(median, MAX_STALL_MS), holds("busy").join(", "), holds("idle").join(", "), load());
    }
  }
}

export async function startup({ runs }) {
  table("Starting", "node -e 0, ms", "episodekit --version, ms", "times as long (limit)", "load");
  const ms = async (...args) => (await medianOf(runs * 7, () => node(args))).seconds * 1000;
  const [bare, version] = [await ms("-e", "0"), await ms(BIN, "--version")];
  row(Math.round(bare), Math.round(version), atMost(version / bare, MAX_STARTUP_RATIO, 1), load());
}
