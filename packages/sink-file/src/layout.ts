import { setImmediate } from "node:timers/promises";
import { describeProblem, migrateEpisode, patch, stringifyEpisode, type Trace, toEpisode } from "@episodekit/schema";
import { scanEpisode } from "@episodekit/schema/internal";
import { type EpisodeBatch, type MetricsBatch, type Run, SinkError } from "@episodekit/sink";

export const TRACES = "traces.jsonl";
export const METRICS = "metrics.jsonl";
export const ROLLOUTS = "rollouts";

/** How much JSON is read in one turn of the event loop. */
const TURN_BYTES = 512 * 1024;

/** Lines for the end of one file. The same batch always gives the same bytes. */
export interface Addition {
  /** Relative to the run's folder, with forward slashes. */
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** Where verifiers, or in a training run prime-rl, would put a batch. */
export async function additionsOf(batch: EpisodeBatch, run: Run): Promise<Addition[]> {
  const bytes = batch.jsonl();
  if (run.kind === "eval") return [{ file: TRACES, bytes }];

  const folder = `${ROLLOUTS}/step_${batch.step ?? 0}/${batch.kind}`;
  const all = { file: `${folder}/all/${TRACES}`, bytes };
  const effective = await effectiveLines(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  return effective.length === 0 ? [all] : [all, { file: `${folder}/effective/${TRACES}`, bytes: effective }];
}

export function additionOfMetrics(rows: readonly MetricsBatch[]): Addition {
  const lines = rows.map(({ step, time, producer, values }) => {
    const stamp = { step, time, ...(producer && { producer }) };
    // The stamp comes first, and no metric of the same name replaces it.
    return JSON.stringify({ ...stamp, ...values, ...stamp });
  });
  return { file: METRICS, bytes: encode(lines) };
}

/** The batch as the newest verifiers accepts it. */
export function migrated(batch: EpisodeBatch): EpisodeBatch {
  const episodes = batch.episodes.map((episode) => migrateEpisode(episode).episode);
  return { ...batch, episodes, jsonl: () => encode(episodes.map(stringifyEpisode)) };
}

const wasUsed = (trace: Trace) => trace.info.effective === true;

/** A copy of each episode with only the traces that were used, if there are any. Most copies are the line itself. */
async function effectiveLines(jsonl: Buffer): Promise<Buffer> {
  const copies: Buffer[] = [];
  for (let start = 0, turnEnds = TURN_BYTES; start < jsonl.length; ) {
    if (start >= turnEnds) turnEnds = await setImmediate(start + TURN_BYTES);
    const line = jsonl.subarray(start, jsonl.indexOf("\n", start) + 1 || undefined);
    start += line.length;
    const scanned = scanEpisode(line.subarray(0, -1));
    if (!scanned.ok) throw new SinkError("rejected", `no longer a valid episode: ${describeProblem(scanned.problem)}`);
    const { traces } = scanned.episode;
    if (!traces.some(wasUsed)) continue;
    const episode = traces.every(wasUsed) ? undefined : toEpisode(line.toString());
    copies.push(
      episode ? encode([stringifyEpisode(patch(episode, { traces: episode.traces.filter(wasUsed) }))]) : line,
    );
  }
  return Buffer.concat(copies);
}

const encode = (lines: readonly string[]) => Buffer.from(lines.map((line) => `${line}\n`).join(""));
