import { type EncodedRows, encodeRows, writeEncodedRows } from "@episodekit/parquet";
import { type Columns, csvHeader, csvRecord } from "@episodekit/samples";
import { encodeLines } from "../lines.ts";

export type AnyColumns = Columns<Record<string, unknown>>;

/** A kind of table file. A part is some rows, or some of their columns, as plain data that any thread can make. */
export interface TableWriter<Part> {
  encode(rows: readonly object[], columns: AnyColumns): Part;
  /** The columns of two parts of the same rows, side by side. */
  join(left: Part, right: Part): Part;
  write(parts: AsyncIterable<Part> | Iterable<Part>, columns: AnyColumns): AsyncIterable<Uint8Array>;
}

export const parquetWriter: TableWriter<EncodedRows> = {
  encode: encodeRows,
  join: (left, right) => ({ length: left.length, columns: { ...left.columns, ...right.columns } }),
  write: writeEncodedRows,
};

export const csvWriter: TableWriter<readonly string[]> = {
  encode: (rows, columns) => rows.map((row) => csvRecord<object>(row, columns)),
  join: (left, right) => left.map((record, index) => `${record},${right[index]}`),
  write(parts, columns) {
    async function* lines() {
      yield csvHeader(columns);
      for await (const records of parts) if (records.length > 0) yield records.join("\n");
    }
    return encodeLines(lines());
  },
};
