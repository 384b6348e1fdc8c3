import type { RawObject } from "../exact/raw.ts";
import type { Adapter } from "./adapter.ts";
import { envString } from "./env-string.ts";
import { episodeTask } from "./episode-task.ts";
import { nonFiniteReward } from "./non-finite-reward.ts";
import { timingGeneration } from "./timing-generation.ts";

/** Every step, oldest shape first. Each sees what the ones before it made. */
const CHAIN: readonly Adapter[] = [envString, timingGeneration, episodeTask, nonFiniteReward];

export function needsAdapter(record: RawObject): boolean {
  return CHAIN.some((adapter) => adapter.applies(record));
}

/** Runs each step that applies, and names them. */
export function adapt(original: RawObject): { record: RawObject; adapters: string[] } {
  let record = original;
  const adapters: string[] = [];
  for (const adapter of CHAIN) {
    if (!adapter.applies(record)) continue;
    record = adapter.upgrade(record);
    adapters.push(adapter.id);
  }
  return { record, adapters };
}
