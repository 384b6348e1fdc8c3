import type { Cell, Columns, ColumnType } from "@episodekit/samples";
import * as arrow from "apache-arrow";
import type { EncodedRows } from "./encode.ts";

const ARROW_TYPES = {
  string: new arrow.Utf8(),
  text: new arrow.Utf8(),
  int64: new arrow.Int64(),
  float64: new arrow.Float64(),
  boolean: new arrow.Bool(),
  timestamp: new arrow.TimestampMicrosecond("UTC"),
} satisfies Record<ColumnType, arrow.DataType>;

/** Some rows as an Arrow IPC stream, which is how they cross into WebAssembly. */
export function toArrowStream<Row>({ length, columns: encoded }: EncodedRows, columns: Columns<Row>): Uint8Array {
  const fields = Object.entries<ColumnType>(columns).map(
    ([name, type]) => new arrow.Field(name, ARROW_TYPES[type], true),
  );
  const children = fields.map(({ name, type }) => arrow.makeData({ ...encoded[name], type, length }));
  const data = arrow.makeData({ type: new arrow.Struct(fields), length, children });
  return arrow.tableToIPC(new arrow.Table(new arrow.RecordBatch(new arrow.Schema(fields), data)), "stream");
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The rows of an Arrow IPC stream. */
export function* fromArrowStream<Row>(stream: Uint8Array, columns: Columns<Row>): Generator<Row> {
  for (const batch of arrow.tableFromIPC(stream).batches) {
    const vectors = Object.entries<ColumnType>(columns).map(([name, type]) => {
      return { name, type, vector: batch.getChild(name) as arrow.Vector };
    });
    for (let index = 0; index < batch.numRows; index++) {
      yield Object.fromEntries(vectors.map(({ name, type, vector }) => [name, cellAt(vector, index, type)])) as Row;
    }
  }
}

function cellAt(vector: arrow.Vector, index: number, type: ColumnType): Cell {
  if (!vector.isValid(index)) return null;
  if (arrow.DataType.isUtf8(vector.type)) {
    // Arrow's own decoder drops a leading U+FEFF.
    const { values, valueOffsets } = vector.data[0] as arrow.Data<arrow.Utf8>;
    return utf8.decode(values.subarray(valueOffsets[index], valueOffsets[index + 1]));
  }
  const value: Cell = vector.get(index);
  if (type === "timestamp" && typeof value === "number") return new Date(value);
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** The names of the columns in an Arrow IPC stream. */
export function columnNames(stream: Uint8Array): string[] {
  return arrow.RecordBatchReader.from(stream).open().schema.names as string[];
}

/** The rows of an Arrow IPC stream of any schema, as JSON values. A column of the JSON extension type is parsed. */
export function* recordsOfArrowStream(stream: Uint8Array): Generator<unknown> {
  const { schema, batches } = arrow.tableFromIPC(stream);
  for (const batch of batches) for (const row of batch) yield structToJson(row, schema.fields);
}

const structToJson = (row: arrow.StructRowProxy, fields: readonly arrow.Field[]) =>
  Object.fromEntries(fields.map((field) => [field.name, toJson(row[field.name], field)]));

function toJson(value: unknown, { type, metadata }: arrow.Field): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "string" && metadata.get("ARROW:extension:name") === "arrow.json") return JSON.parse(value);
  if (value instanceof arrow.Vector) return Array.from(value, (item) => toJson(item, type.children[0]));
  return value && arrow.DataType.isStruct(type) ? structToJson(value as arrow.StructRowProxy, type.children) : value;
}
