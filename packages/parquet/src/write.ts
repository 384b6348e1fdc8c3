import type { Columns } from "@episodekit/samples";
import type { Table, WriterProperties } from "parquet-wasm/node";
import { type EncodedRows, encodeRows } from "./encode.ts";
import { load, type Wasm } from "./load.ts";

// WebAssembly memory never shrinks, so these two set the writer's peak.
const BATCH_BYTES = 2 * 1024 * 1024;
const ROW_GROUP_BYTES = 8 * 1024 * 1024;

/**
 * Encodes rows as a Snappy-compressed Parquet file, in pieces. Rows are taken only as fast as the pieces are, so
 * memory stays flat. No rows give a file that has only the columns.
 */
export function writeParquet<Row>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  columns: Columns<Row>,
): AsyncGenerator<Uint8Array> {
  return writeEncodedRows(batches(rows, columns), columns);
}

/** `writeParquet` for batches that `encodeRows` made, perhaps on other threads. A few MiB is a good size for one. */
export async function* writeEncodedRows<Row>(
  parts: Iterable<EncodedRows> | AsyncIterable<EncodedRows>,
  columns: Columns<Row>,
): AsyncGenerator<Uint8Array> {
  const { wasm, toArrowStream } = await load();
  const toTable = (part: EncodedRows) => wasm.Table.fromIPCStream(toArrowStream(part, columns));
  async function* tables() {
    for await (const part of parts) if (part.length > 0) yield toTable(part);
  }
  const source = tables();
  const nextTable = async () => (await source.next()).value ?? undefined;

  try {
    // The streaming encoder takes its schema from the first batch, so it cannot start without one.
    const first = await nextTable();
    if (first) yield* encode(wasm, first, nextTable, properties(wasm, columns));
    else yield wasm.writeParquet(toTable(encodeRows([], columns)), properties(wasm, columns));
  } finally {
    await source.return();
  }
}

async function* encode(
  wasm: Wasm,
  first: Table,
  next: () => Promise<Table | undefined>,
  settings: WriterProperties,
): AsyncGenerator<Uint8Array> {
  // An error would be lost in WebAssembly. So the input just ends, and the error is thrown in place of the footer.
  let failure: { error: unknown } | undefined;
  const feed = (input: ReadableStreamDefaultController, table: Table | undefined) => {
    if (!table) return input.close();
    input.enqueue(table.recordBatch(0));
    table.free();
  };
  const input = new ReadableStream(
    {
      start: (controller) => feed(controller, first),
      pull: (controller) =>
        next().then(
          (table) => feed(controller, table),
          (error) => {
            failure = { error };
            controller.close();
          },
        ),
    },
    { highWaterMark: 0 },
  );

  for await (const piece of await wasm.transformParquetStream(input, settings)) {
    if (failure) break;
    yield piece;
  }
  if (failure) throw failure.error;
}

async function* batches<Row>(rows: Iterable<Row> | AsyncIterable<Row>, columns: Columns<Row>) {
  const names = Object.keys(columns) as (keyof Row)[];
  let batch: Row[] = [];
  let bytes = 0;
  for await (const row of rows) {
    batch.push(row);
    for (const name of names) bytes += 8 + (typeof row[name] === "string" ? row[name].length : 0);
    if (bytes < BATCH_BYTES) continue;
    yield encodeRows(batch, columns);
    batch = [];
    bytes = 0;
  }
  yield encodeRows(batch, columns);
}

/** A write consumes its properties, and used ones silently give an uncompressed file. */
function properties<Row>(wasm: Wasm, columns: Columns<Row>) {
  let builder = new wasm.WriterPropertiesBuilder()
    .setCompression(wasm.Compression.SNAPPY)
    .setMaxRowGroupBytes(ROW_GROUP_BYTES);
  for (const [name, type] of Object.entries(columns)) {
    if (type === "text") builder = builder.setColumnDictionaryEnabled(name, false);
  }
  return builder.build();
}
