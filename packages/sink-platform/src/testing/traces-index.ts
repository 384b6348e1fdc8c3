import * as z from "zod";
import type { StoredEpisode, StoredRow, StoredUpload } from "./store.ts";

const run = z.looseObject({ id: z.string().nullish() }).nullish();
const errors = z.array(z.looseObject({ type: z.string().nullish(), message: z.string().nullish() })).optional();

export const traceLine = z.looseObject({
  id: z.string().min(1),
  timing: z.looseObject({ start: z.number() }),
  run,
  errors,
  agent: z.looseObject({ name: z.string().nullish() }).nullish(),
});

export const episodeLine = z.looseObject({
  id: z.string().min(1),
  env: z.looseObject({ id: z.string() }),
  traces: z.array(traceLine),
  run,
  errors,
});

type TraceLine = z.output<typeof traceLine>;
type EpisodeLine = z.output<typeof episodeLine>;

const createdAt = (upload: StoredUpload, trace: TraceLine | undefined) =>
  trace ? new Date(trace.timing.start * 1000).toJSON() : upload.ingestedAt;

export function indexEpisode(upload: StoredUpload, episode: EpisodeLine): StoredEpisode {
  const error = episode.errors?.at(-1);
  const summary = {
    episode_id: episode.id,
    upload_id: upload.id,
    schema_version: 1,
    created_at: createdAt(upload, episode.traces[0]),
    ingested_at: upload.ingestedAt,
    run_id: episode.traces[0]?.run?.id ?? null,
    environment_id: episode.env.id || null,
    outcome: null,
    has_error: error !== undefined,
    error: { type: error?.type ?? null, message: error?.message ?? null },
  };
  return { id: episode.id, runId: episode.run?.id ?? undefined, summary };
}

/** The columns that say where a trace belongs. Scores and totals are derived when it is read. */
export function indexTrace(upload: StoredUpload, trace: TraceLine, episode?: EpisodeLine, kept?: unknown): StoredRow {
  return {
    trace_id: trace.id,
    upload_id: upload.id,
    episode_id: episode?.id ?? null,
    created_at: createdAt(upload, trace),
    ingested_at: upload.ingestedAt,
    run_id: trace.run?.id ?? null,
    environment_id: episode?.env.id || null,
    model: { provider: null, id: null },
    task_id: null,
    agent_name: trace.agent?.name ?? null,
    score: { reward: null, outcome: null },
    execution: { has_error: Boolean(trace.errors?.length), is_truncated: false },
    duration_ms: 0,
    total_tokens: 0,
    size_bytes: kept ? Buffer.byteLength(JSON.stringify(kept)) : 0,
    context: upload.context,
  };
}
