import {
  asBuffer,
  assemble,
  idsOf,
  needsWholeFile,
  Parser,
  type RawRecord,
  type RunConfig,
  type UpdateRecord,
} from "@episodekit/reader/internal";
import { type Entry, toEntry } from "./block.ts";
import type { Job, RunFacts } from "./job.ts";

/** Consecutive records of one file, with all that a thread needs to work on them. */
export interface Batch {
  readonly run: RunFacts;
  readonly context: RunConfig["context"];
  readonly records: readonly RawRecord[];
  /** The annotations and copies that are filed under the ids in these records, with the key that stands for them. */
  readonly updates: ReadonlyMap<string, { readonly key: number; readonly records: readonly UpdateRecord[] }>;
}

/** An entry for each record of a batch, or null where only the serial reader can say what the record comes to. */
export type Guesses<Value> = readonly (Entry<Value> | null)[];

/**
 * Works on each record as if nothing before it mattered, which is nearly always so. Each entry says what it assumed,
 * and the scan checks that before it uses the entry.
 */
export function guess<Value>({ run, context, records, updates }: Batch, job: Job<Value>): Guesses<Value> {
  const parser = new Parser(context, { lazy: !job.exact });
  return records.map((record) => {
    const part = parser.parseOne(withBuffer(record));
    if (part.type === "problem" || needsWholeFile(part)) return null;
    const filed = updates.size === 0 ? [] : [...new Set(idsOf([part]))].flatMap((id) => updates.get(id) ?? []);
    const [episode] = assemble([part], filed.flatMap((own) => own.records).map(withBuffer), parser);
    if (episode?.type !== "episode") return null;
    const updatesKey = filed.reduce((sum, { key }) => sum + key, 0);
    return toEntry(episode, updatesKey, job.map(episode, run));
  });
}

/** A `Buffer` arrives on another thread as a plain `Uint8Array`. */
function withBuffer<Record extends RawRecord>(record: Record): Record {
  return Buffer.isBuffer(record.bytes) ? record : Object.assign(record, { bytes: asBuffer(record.bytes) });
}
