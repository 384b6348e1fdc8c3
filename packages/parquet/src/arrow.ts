import type { Cell, Columns, ColumnType } from "@episodekit/samples";
import * as arrow from "apache-arrow";

const ARROW_TYPES = {
  string: new arrow.Utf8(),
  text: new arrow.Utf8(),
  int64: new arrow.Int64(),
  float64: new arrow.Float64(),
  boolean: new arrow.Bool(),
  timestamp: new arrow.TimestampMicrosecond("UTC"),
} satisfies Record<ColumnType, arrow.DataType>;

/** Some rows as an Arrow IPC stream, which is how they cross into WebAssembly. */
export function toArrowStream<Row>(rows: readonly Row[], columns: Columns<Row>): Uint8Array {
  const entries = Object.entries(columns) as [keyof Row & string, ColumnType][];
  const fields = entries.map(([name, type]) => new arrow.Field(name, ARROW_TYPES[type], true));
  const children = entries.map(([name, type]) => {
    try {
      return toData(
        type,
        rows.map((row) => (row[name] ?? null) as Cell),
      );
    } catch (cause) {
      throw new TypeError(`Cannot write the ${type} column ${name}: ${(cause as Error).message}`, { cause });
    }
  });
  const data = arrow.makeData({ type: new arrow.Struct(fields), length: rows.length, children });
  return arrow.tableToIPC(new arrow.Table(new arrow.RecordBatch(new arrow.Schema(fields), data)), "stream");
}

// Arrow's own builders take several times as long, and copy every string twice.
function toData(type: ColumnType, cells: readonly Cell[]): arrow.Data {
  const shape = { length: cells.length, nullBitmap: arrow.util.packBools(cells.map((cell) => cell !== null)) };
  switch (type) {
    case "string":
    case "text":
      return arrow.makeData({ ...shape, type: ARROW_TYPES[type], ...toUtf8(cells) });
    case "int64":
      return arrow.makeData({ ...shape, type: ARROW_TYPES[type], data: BigInt64Array.from(cells, toInt64) });
    case "float64":
      return arrow.makeData({ ...shape, type: ARROW_TYPES[type], data: Float64Array.from(cells, toFloat64) });
    case "boolean":
      return arrow.makeData({ ...shape, type: ARROW_TYPES[type], data: arrow.util.packBools(cells.map(toBoolean)) });
    case "timestamp":
      return arrow.makeData({ ...shape, type: ARROW_TYPES[type], data: BigInt64Array.from(cells, toMicroseconds) });
  }
}

function toUtf8(cells: readonly Cell[]): { data: Uint8Array; valueOffsets: Int32Array } {
  const texts = cells.map((cell) => (cell === null || typeof cell === "string" ? (cell ?? "") : refuse(cell)));
  const data = Buffer.allocUnsafe(texts.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0));
  const valueOffsets = new Int32Array(texts.length + 1);
  let end = 0;
  for (const [index, text] of texts.entries()) {
    end += data.write(text, end);
    valueOffsets[index + 1] = end;
  }
  return { data, valueOffsets };
}

function toInt64(cell: Cell): bigint {
  const value = Number.isInteger(cell) ? BigInt(cell as number) : (cell ?? 0n);
  return typeof value === "bigint" && BigInt.asIntN(64, value) === value ? value : refuse(cell);
}

function toFloat64(cell: Cell): number {
  return cell === null || typeof cell === "number" ? (cell ?? 0) : refuse(cell);
}

function toBoolean(cell: Cell): boolean {
  return cell === null || typeof cell === "boolean" ? cell === true : refuse(cell);
}

function toMicroseconds(cell: Cell): bigint {
  if (cell === null) return 0n;
  return cell instanceof Date && !Number.isNaN(cell.getTime()) ? BigInt(cell.getTime()) * 1000n : refuse(cell);
}

function refuse(cell: Cell): never {
  throw new TypeError(`it cannot hold the ${typeof cell} ${String(cell).slice(0, 40)}`);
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
