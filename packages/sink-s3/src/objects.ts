import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { writeParquet } from "@episodekit/parquet";
import { type TraceRow, traceColumns, traceRows } from "@episodekit/samples";
import { stringifyExact } from "@episodekit/schema";
import { type End, type EpisodeBatch, type MetricsBatch, type Run, SinkError } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";

export interface StoredObject {
  /** Relative to the prefix. */
  readonly key: string;
  readonly body: Uint8Array;
  readonly contentType: string;
}

// These three are in the path. Athena and Arrow refuse a file that repeats a partition's column.
const { run_id: _run, kind: _kind, step: _step, ...columns } = traceColumns;

const compress = promisify(gzip);

const runPartition = ({ id }: Run) => `run_id=${encodeURIComponent(id.toWellFormed())}`;

/** The episodes, then their table. Both are built before either is sent, so a rejection has stored nothing. */
export async function episodeObjects(batch: EpisodeBatch, run: Run): Promise<StoredObject[]> {
  // One partition of Hive's null would make DuckDB read every step as text, and sort 10 before 2.
  const path = `${runPartition(run)}/kind=${batch.kind}/step=${batch.step ?? 0}/${batch.id}`;
  const [episodes, table] = await Promise.all([compress(batch.jsonl()), tableOf(batch, run)]);
  return [
    { key: `episodes/${path}.jsonl.gz`, body: episodes, contentType: "application/gzip" },
    { key: `traces/${path}.parquet`, body: table, contentType: "application/vnd.apache.parquet" },
  ];
}

async function tableOf({ episodes, maybeDelivered }: EpisodeBatch, { model }: Run): Promise<Uint8Array> {
  try {
    const rows = episodes.flatMap((episode) => traceRows(episode, { model }));
    return await buffer(writeParquet<Pick<TraceRow, keyof typeof columns>>(rows, columns));
  } catch (cause) {
    // The halves of a rejected batch get new keys, and would repeat what an earlier attempt stored.
    const kind = maybeDelivered ? "ambiguous" : "rejected";
    throw new SinkError(kind, `cannot build the table: ${errorMessage(cause)}`, { cause });
  }
}

/** A row for each value, so that the columns are the same whatever the metrics are called. */
export function metricsObject({ id, step, time, producer, values }: MetricsBatch, run: Run): StoredObject {
  const rows = Object.entries(values).map(([name, value]) => ({ step: step ?? null, time, producer, name, value }));
  return jsonLines(`metrics/${runPartition(run)}/${id}.jsonl`, rows);
}

export function runObject(run: Run, end?: End): StoredObject {
  const { status = "running", error, summary, account } = end ?? {};
  return jsonLines(`runs/${runPartition(run)}/run.json`, [{ ...run, status, error, summary, account }]);
}

function jsonLines(key: string, rows: readonly object[]): StoredObject {
  const body = Buffer.from(rows.map((row) => `${stringifyExact(row)}\n`).join(""));
  return { key, body, contentType: "application/x-ndjson" };
}
