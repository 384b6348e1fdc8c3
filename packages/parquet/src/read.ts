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
  const { wasm, columnNames, fromArrowStream } = await load();
  // `openAsBlob` does not say why it could not open a file.
  if (typeof source === "string" && (await stat(source)).size >= MAX_FILE_BYTES) {
    throw new RangeError("The Parquet file is past the limit of 4 GiB. Split it into smaller files.");
  }
  const blob = typeof source === "string" ? await openAsBlob(source) : new Blob([source]);

  const file = await wasm.ParquetFile.fromFile(blob);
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
