import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import type { Columns } from "@episodekit/samples";
import { load } from "./load.ts";

/** A training row holds a whole episode, so few are decoded at a time. */
const ROWS_PER_BATCH = 32;

/** `openAsBlob` in Node 20 gives the size of a larger file modulo this. */
const MAX_FILE_BYTES = 2 ** 32;

/**
 * Streams the rows of a Parquet file, given as a path or as bytes, holding one row group at a time. Only `columns`
 * are read, and it throws if the file lacks one.
 */
export async function* readParquet<Row>(source: string | Uint8Array, columns: Columns<Row>): AsyncGenerator<Row> {
  const { columnNames, fromArrowStream } = await load();
  const file = await openFile(source);
  try {
    const names = Object.keys(columns);
    const present = columnNames(file.schema().intoIPCStream());
    const missing = names.filter((name) => !present.includes(name));
    if (missing.length > 0) throw new TypeError(`The Parquet file has no column named ${missing.join(", ")}.`);

    for await (const batch of await file.stream({ columns: names, batchSize: ROWS_PER_BATCH, concurrency: 1 })) {
      yield* fromArrowStream(batch.intoIPCStream(), columns);
    }
  } finally {
    file.free();
  }
}

/** Streams the rows of any Parquet file with all their columns, lists and structs included, as JSON values. */
export async function* readParquetRecords(path: string): AsyncGenerator<unknown> {
  const { recordsOfArrowStream } = await load();
  const file = await openFile(path);
  try {
    for await (const batch of await file.stream({ batchSize: ROWS_PER_BATCH, concurrency: 1 })) {
      yield* recordsOfArrowStream(batch.intoIPCStream());
    }
  } finally {
    file.free();
  }
}

export async function parquetColumns(path: string): Promise<string[]> {
  const { columnNames } = await load();
  const file = await openFile(path);
  try {
    return columnNames(file.schema().intoIPCStream());
  } finally {
    file.free();
  }
}

async function openFile(source: string | Uint8Array) {
  const { wasm } = await load();
  // `openAsBlob` does not say why it could not open a file.
  if (typeof source === "string" && (await stat(source)).size >= MAX_FILE_BYTES) {
    throw new RangeError("The Parquet file is past the limit of 4 GiB. Split it into smaller files.");
  }
  const blob = typeof source === "string" ? await openAsBlob(source) : new Blob([source]);
  return wasm.ParquetFile.fromFile(blob);
}
