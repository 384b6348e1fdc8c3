// The benchmark's part "watch": what `episodekit watch` costs beside a job. It needs Linux.
import { join } from "node:path";
import { simulateJob } from "@episodekit/testkit/writer";
import { workloadFile } from "./inputs.mjs";
import { withEmulator } from "./jobs.mjs";
import { episodekit, here, inScratch } from "./processes.mjs";
import { atMost, check, fixed, row, table } from "./table.mjs";

const STEPS = 1000;
const IDLE_SECONDS = 60;
const MAX_IDLE_PERCENT = 2;
const MEGABYTES_PER_SECOND = 20;
const MAX_LAG_SECONDS = 3;
const MAX_MIB = 300;

/** What the job printed, the run's result, and what the watcher used. */
async function watched(dir, sink, jobArgs, env) {
  const job = [process.execPath, here("live-job.mjs"), ...jobArgs];
  const { stdout, ...usage } = await episodekit(["watch", dir, "--sink", sink, "--json", "--", ...job], env);
  const [measured, result] = stdout.trim().split("\n").map(JSON.parse);
  check(result.sinks[0].finished && result.sinks[0].delivered === result.episodes, `Not delivered: ${stdout}`);
  return { ...measured, ...usage, episodes: result.episodes };
}

async function idle() {
  table(`Watching a silent run of ${STEPS} steps`, "layout", "episodes", "% of a core (limit)", "MiB", "load");
  for (const layout of ["rollouts", "stream"]) {
    await inScratch(async (dir) => {
      const run = join(dir, "run");
      Array.from(simulateJob(run, { layout, steps: STEPS }));
      const us = await watched(run, `file,dir=${join(dir, "copy")}`, ["idle", run, IDLE_SECONDS]);
      row(layout, us.episodes, atMost(us.cpuShare * 100, MAX_IDLE_PERCENT, 1), Math.round(us.peakMiB), fixed(us.load));
    });
  }
}

async function busy({ workloads, megabytes }) {
  const columns = ["MB/s written", "s from the last write to the last upload (limit)", "CPU s", "MiB (limit)", "load"];
  table(`Watching a job that writes ${megabytes} MB, to the Platform emulator`, "workload", ...columns);
  for (const workload of workloads) {
    const file = await workloadFile(workload, megabytes);
    await inScratch((dir) =>
      withEmulator(async (emulator) => {
        const job = ["write", file, join(dir, "run/traces.jsonl"), MEGABYTES_PER_SECOND];
        let [uploads, uploadedAt] = [0, 0];
        const timer = setInterval(() => {
          if (emulator.uploads.length > uploads) [uploads, uploadedAt] = [emulator.uploads.length, Date.now()];
        }, 10);
        const us = await watched(dir, "platform", job, emulator.env).finally(() => clearInterval(timer));
        const rate = us.bytes / 1000 / (us.endedAt - us.startedAt);
        const lag = atMost((uploadedAt - us.endedAt) / 1000, MAX_LAG_SECONDS, 1);
        row(workload, fixed(rate), lag, fixed(us.cpuSeconds), atMost(us.peakMiB, MAX_MIB), fixed(us.load));
        check(emulator.episodeIds().length === us.episodes, `The emulator lacks episodes of ${workload}.`);
      }),
    );
  }
}

export async function watch(flags) {
  await idle();
  await busy(flags);
}
