// Rows as the buffers of Arrow's columns. Arrow's own builders take several times as long, and copy every string twice.
import type { Cell, Columns, ColumnType } from "@episodekit/samples";

interface EncodedColumn {
  readonly nullBitmap: Uint8Array;
  readonly data: Uint8Array | BigInt64Array | Float64Array;
  readonly valueOffsets?: Int32Array;
}

/** Some rows, ready to be written. It is plain data, so one thread can make it and another write it. */
export interface EncodedRows {
  readonly length: number;
  readonly columns: Readonly<Record<string, EncodedColumn>>;
}

/** Throws a `TypeError` for a cell that its column cannot hold. */
export function encodeRows<Row>(rows: readonly Row[], columns: Columns<Row>): EncodedRows {
  const entries = Object.entries(columns) as [keyof Row & string, ColumnType][];
  const encoded = entries.map(([name, type]) => {
    try {
      const cells = rows.map((row) => (row[name] ?? null) as Cell);
      return [name, { nullBitmap: toBits(cells, (cell) => cell !== null), ...toValues(type, cells) }] as const;
    } catch (cause) {
      throw new TypeError(`Cannot write the ${type} column ${name}: ${(cause as Error).message}`, { cause });
    }
  });
  return { length: rows.length, columns: Object.fromEntries(encoded) };
}

function toValues(type: ColumnType, cells: readonly Cell[]): Omit<EncodedColumn, "nullBitmap"> {
  switch (type) {
    case "string":
    case "text":
      return toUtf8(cells);
    case "int64":
      return { data: new BigInt64Array(cells.map(toInt64)) };
    case "float64":
      return { data: new Float64Array(cells.map(toFloat64)) };
    case "boolean":
      return { data: toBits(cells, toBoolean) };
    case "timestamp":
      return { data: new BigInt64Array(cells.map(toMicroseconds)) };
  }
}

function toBits(cells: readonly Cell[], isSet: (cell: Cell) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(cells.length / 64) * 8);
  for (let index = 0; index < cells.length; index++) {
    if (isSet(cells[index] as Cell)) bits[index >> 3] = (bits[index >> 3] as number) | (1 << (index & 7));
  }
  return bits;
}

function toUtf8(cells: readonly Cell[]): { data: Uint8Array; valueOffsets: Int32Array } {
  const texts = cells.map((cell) => (cell === null || typeof cell === "string" ? (cell ?? "") : refuse(cell)));
  // One UTF-16 unit takes three bytes at most.
  const room = Buffer.allocUnsafe(3 * texts.reduce((length, text) => length + text.length, 0));
  const valueOffsets = new Int32Array(texts.length + 1);
  let end = 0;
  texts.forEach((text, index) => {
    if (text !== "") end += room.write(text, end);
    valueOffsets[index + 1] = end;
  });
  return { data: room.subarray(0, end), valueOffsets };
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
