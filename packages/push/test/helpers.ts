import { open } from "node:fs/promises";
import { stringifyEpisode } from "@episodekit/schema";
import { simulateJob } from "@episodekit/testkit";

/** What every open file has its methods from, for a test to spy on. */
export async function fileMethods() {
  const handle = await open(import.meta.filename);
  await handle.close();
  return Object.getPrototypeOf(handle);
}

/** Writes a simulated run, or only its first `writes`. */
export function writeJob(dir, { writes = Number.POSITIVE_INFINITY, ...options } = {}) {
  for (const _ of simulateJob(dir, options)) if (--writes <= 0) break;
  return dir;
}

/** A sink that keeps each episode's line and place by its id. It stores a batch once, as the built-in ones do. */
export function memorySink() {
  const batches = new Set();
  const store = { episodes: new Map(), twice: [], metrics: [], ends: [], runs: new Set() };
  const sink = {
    apiVersion: 1,
    name: "memory",
    open({ run }) {
      async function write(batch) {
        if (batches.has(batch.id)) return;
        batches.add(batch.id);
        store.runs.add(run.id);
        const { step, kind, time, values } = batch;
        if (batch.type === "metrics") store.metrics.push({ step, time, values });
        for (const episode of batch.episodes ?? []) {
          if (store.episodes.has(episode.id)) store.twice.push(episode.id);
          store.episodes.set(episode.id, { run: run.id, step, kind, line: stringifyEpisode(episode) });
        }
      }
      return {
        write,
        writeMetrics: async (rows) => rows.forEach(write),
        finish: async ({ status }) => void store.ends.push(status),
      };
    },
  };
  return Object.assign(store, { sink });
}
