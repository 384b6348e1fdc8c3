import { LONG, NOW } from "./workload.ts";

export const SEED = Number(process.env.SEED ?? 1);

export const SCENARIOS = {
  "a: a fifth of requests fail": { failures: true },
  "b: outages, at the start and midway": { outages: true },
  "c: SIGKILL, then the same command": { kills: true },
  "d: all of these": { failures: true, outages: true, kills: true },
};

export const ROUTES = {
  traces: { kind: "eval", route: "traces", upload: "POST /traces" },
  samples: { kind: "eval", route: "legacy", upload: "POST /evaluations/:id/samples" },
  parquet: { kind: "train", route: "legacy", upload: "PUT /:run/:step/:file" },
};

export const SIZE = LONG ? { episodes: 2000, batch: 20 } : { episodes: 200, batch: 8 };

/** How long the two outages last, from the first request that each turns away. */
const OUTAGE_MS = LONG ? [5000, 30_000] : [200, 200];

/** An emulator that has the scenario's failures and outages. The second outage begins with half the run stored. */
export async function startWeather(startEmulator, { failures, outages }, onRequest = (_request) => {}) {
  const durations = outages ? [...OUTAGE_MS] : [];
  let timing = false;

  const emulator = await startEmulator({
    now: NOW,
    keepBodies: false,
    metricsPerMinute: Number.MAX_SAFE_INTEGER,
    faults: { rate: failures ? 0.2 : 0, seed: SEED },
    onRequest(request) {
      if (request.fault === "outage" && !timing) {
        timing = true;
        setTimeout(() => {
          emulator.faults.outage = timing = false;
        }, durations.shift());
      } else if (!timing && durations.length > 0 && emulator.episodeIds().length >= SIZE.episodes / 2) {
        emulator.faults.outage = true;
      }
      return onRequest(request);
    },
  });
  emulator.faults.outage = Boolean(outages);
  return { emulator, outagesLeft: () => durations.length };
}
