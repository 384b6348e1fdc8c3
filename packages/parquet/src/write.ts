import type { Columns } from "@episodekit/samples";
import { load, type Wasm } from "./load.ts";

// WebAssembly memory never shrinks, so these two set the writer's peak.
const BATCH_BYTES = 4 * 1024 * 1024;
const ROW_GROUP_BYTES = 8 * 1024 * 1024;

/**
 * Encodes rows as a Snappy-compressed Parquet file, in pieces. Rows are taken only as fast as the pieces are, so
 * memory stays flat. No rows give a file that has only the columns.
 */
export async function* writeParquet<Row>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  columns: Columns<Row>,
): AsyncGenerator<Uint8Array> {
  const { wasm, toArrowStream } = await load();
  const source = batches(rows, columns);
  const toTable = (batch: readonly Row[]) => wasm.Table.fromIPCStream(toArrowStream(batch, columns));

  const first = await source.next();
  if (first.done) {
    yield wasm.writeParquet(toTable([]), properties(wasm, columns));
    return;
  }

  // An error must not cross WebAssembly, where it would be lost: the input just ends, and it is thrown from here.
  let failure: { error: unknown } | undefined;
  let pending: Row[] | undefined = first.value;
  const input = new ReadableStream(
    {
      async pull(controller) {
        try {
          const batch = pending ?? (await source.next()).value;
          pending = undefined;
          if (!batch) return controller.close();
          const table = toTable(batch);
          controller.enqueue(table.recordBatch(0));
          table.free();
        } catch (error) {
          failure = { error };
          controller.close();
        }
      },
    },
    { highWaterMark: 0 },
  );

  try {
    for await (const piece of await wasm.transformParquetStream(input, properties(wasm, columns))) {
      if (failure) break;
      yield piece;
    }
    if (failure) throw failure.error;
  } finally {
    await source.return(undefined);
  }
}

async function* batches<Row>(rows: Iterable<Row> | AsyncIterable<Row>, columns: Columns<Row>) {
  const names = Object.keys(columns) as (keyof Row)[];
  let batch: Row[] = [];
  let bytes = 0;
  for await (const row of rows) {
    batch.push(row);
    for (const name of names) bytes += 8 + (typeof row[name] === "string" ? row[name].length : 0);
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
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
