import type { Clock } from "./clock.ts";

export type StoredRow = Record<string, unknown>;

export interface StoredEvaluation {
  readonly id: string;
  /** What the create request said, with every update laid over it: `name`, `metadata`, `metrics` and so on. */
  readonly fields: StoredRow;
  status: string;
  /** In order of arrival, repeats included. Without bodies, a row keeps its ids, rollout number and reward. */
  readonly samples: StoredRow[];
  /** How many finalize requests took effect. Each queues the statistics again, so more than one is a bug. */
  finalizations: number;
  readonly createdAt: string;
}

export interface StoredTrainingRun {
  readonly id: string;
  /** What the create request said, and any `error_message`. */
  readonly fields: StoredRow;
  status: string;
  /** Made by a launcher, and served only under `/api/internal`. */
  readonly hosted: boolean;
  readonly createdAt?: string;
  /** One row a step. A later row replaces an earlier one. */
  readonly metrics: StoredRow[];
  /** Every key that was issued, written to or not. */
  readonly objects: StoredObject[];
}

export interface StoredObject {
  readonly key: string;
  readonly step: number;
  /** Epoch milliseconds. */
  readonly expiresAt: number;
  confirmed: boolean;
  /** The Parquet file, once it is written and if bodies are kept. */
  bytes?: Uint8Array;
  /** Its rows, once it is written, each with the `episode_id` found in its `info`. */
  rows?: StoredRow[];
}

/** One committed request to Traces. */
export interface StoredUpload {
  readonly id: string;
  readonly format: "episode" | "trace";
  readonly teamId: string | undefined;
  readonly context: Readonly<Record<string, string>>;
  readonly ingestedAt: string;
  readonly episodes: StoredEpisode[];
  readonly traces: StoredTrace[];
}

export interface StoredEpisode {
  readonly id: string;
  /** The `run.id` on the episode. Reads go by that of its traces, as the service does. */
  readonly runId: string | undefined;
  /** What `GET /episodes` shows. */
  readonly summary: StoredRow;
  /** The line as it was sent, if bodies are kept. */
  readonly line?: string;
}

export interface StoredTrace {
  /** What `GET /traces` shows. */
  readonly summary: StoredRow;
  readonly document?: unknown;
}

/** Everything that the three hosts share. */
export interface Store {
  readonly clock: Clock;
  readonly apiKey: string;
  readonly keepBodies: boolean;
  readonly metricsPerMinute: number;
  readonly tracesEnabled: boolean;
  readonly origins: { platform: string; storage: string };
  /** Ids by name or `owner/name`. */
  readonly environments: Map<string, string>;
  readonly evaluations: StoredEvaluation[];
  readonly trainingRuns: StoredTrainingRun[];
  readonly uploads: StoredUpload[];
}

const IDENTIFYING = ["sample_id", "episode_id", "example_id", "rollout_number", "problem_id", "step", "reward"];

/** As much of a row as the store keeps. */
export function keptRow(store: Store, row: StoredRow): StoredRow {
  if (store.keepBodies) return row;
  return Object.fromEntries(IDENTIFYING.filter((key) => key in row).map((key) => [key, row[key]]));
}

/** The id of every stored episode on any route, once for each stored copy. */
export function episodeIds(store: Store, runId?: string): string[] {
  const wanted = (id: string | undefined) => runId === undefined || id === runId;
  const samples = store.evaluations.filter(({ id }) => wanted(id)).flatMap((evaluation) => evaluation.samples);
  const objects = store.trainingRuns.filter(({ id }) => wanted(id)).flatMap((run) => run.objects);
  const episodes = store.uploads.flatMap((upload) => upload.episodes).filter((episode) => wanted(episode.runId));
  return [
    ...ownersOf(samples),
    ...objects.flatMap(({ rows = [] }) => rows.flatMap((row) => (row.episode_id ? [String(row.episode_id)] : []))),
    ...episodes.map(({ id }) => id),
  ];
}

/** A large episode is one row for each trace, so only the rows of its first trace stand for it. */
function ownersOf(samples: readonly StoredRow[]): string[] {
  const firstRow = new Map<string, unknown>();
  return samples.flatMap((row) => {
    const id = String(row.episode_id ?? row.sample_id);
    if (!firstRow.has(id)) firstRow.set(id, row.sample_id);
    return firstRow.get(id) === row.sample_id ? [id] : [];
  });
}
