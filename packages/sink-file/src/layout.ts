import { type Episode, migrateEpisode, patch, stringifyEpisode } from "@episodekit/schema";
import type { Batch, Run } from "@episodekit/sink";

export const TRACES = "traces.jsonl";
export const METRICS = "metrics.jsonl";
export const ROLLOUTS = "rollouts";

/** Lines for the end of one file. The same batch always gives the same bytes. */
export interface Addition {
  /** Relative to the run's folder, with forward slashes. */
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** Where verifiers, or in a training run prime-rl, would put a batch. */
export function additionsOf(batch: Batch, run: Run): Addition[] {
  if (batch.type === "metrics") {
    const stamp = { step: batch.step, time: batch.time, ...(batch.producer && { producer: batch.producer }) };
    // The stamp comes first, and no metric of the same name replaces it.
    return [{ file: METRICS, bytes: encode([JSON.stringify({ ...stamp, ...batch.values, ...stamp })]) }];
  }
  if (run.kind === "eval") return [{ file: TRACES, bytes: batch.jsonl() }];

  const folder = `${ROLLOUTS}/step_${batch.step ?? 0}/${batch.kind}`;
  const all = { file: `${folder}/all/${TRACES}`, bytes: batch.jsonl() };
  const effective = batch.episodes.flatMap(effectivePart).map(stringifyEpisode);
  return effective.length === 0 ? [all] : [all, { file: `${folder}/effective/${TRACES}`, bytes: encode(effective) }];
}

/** The batch as the newest verifiers accepts it. */
export function migrated(batch: Batch): Batch {
  if (batch.type === "metrics") return batch;
  const episodes = batch.episodes.map((episode) => migrateEpisode(episode).episode);
  return { ...batch, episodes, jsonl: () => encode(episodes.map(stringifyEpisode)) };
}

/** A copy with only the traces that were used, if there are any. */
function effectivePart(episode: Episode): Episode[] {
  const traces = episode.traces.filter((trace) => trace.info.effective === true);
  if (traces.length === 0) return [];
  return [traces.length === episode.traces.length ? episode : patch(episode, { traces })];
}

const encode = (lines: readonly string[]) => Buffer.from(lines.map((line) => `${line}\n`).join(""));
