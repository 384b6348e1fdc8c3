import { Strings } from "./strings.ts";

/**
 * What a column holds.
 * - `number`: any number, with NaN for none.
 * - `integer`: a whole number of 32 bits.
 * - `flag`: 0 or 1.
 * - `text`: a string that repeats, as its index in the tables' `texts`, with 0 for none.
 * - `string`: a string that seldom repeats, such as an id, as it is.
 * - `{ rowOf }`: a row number in another table, with -1 for none.
 */
type ColumnKind = "number" | "integer" | "flag" | "text" | "string" | { readonly rowOf: string };

/** The columns of some tables, by the tables' names. */
export type Layout = Readonly<Record<string, Readonly<Record<string, ColumnKind>>>>;

type Numbers = Float64Array | Int32Array | Uint8Array;
type Column = Numbers | Strings;

type ColumnOf<Kind> = Kind extends "number"
  ? Float64Array
  : Kind extends "flag"
    ? Uint8Array
    : Kind extends "string"
      ? Strings
      : Int32Array;

export type Columns<Kinds> = { -readonly [Name in keyof Kinds]: ColumnOf<Kinds[Name]> };

export interface TableData {
  readonly rows: number;
  /** A column that never varies is its one value, and one of strings is a single text. */
  readonly columns: Readonly<Record<string, Numbers | Uint16Array | number | string>>;
}

/** Tables as plain data, which `postMessage` can carry. They are in the order of their layout. */
export interface TablesData {
  readonly texts: readonly (string | null)[];
  readonly tables: readonly TableData[];
}

const MAX_RESERVED_ROWS = 2 ** 22;

function emptyColumn(kind: ColumnKind, rows: number): Column {
  if (kind === "string") return new Strings();
  return new (kind === "number" ? Float64Array : kind === "flag" ? Uint8Array : Int32Array)(rows);
}

/** Tables in typed arrays that grow. A column may be longer than its table, and is replaced when the table grows. */
export class Tables<TableLayout extends Layout> {
  readonly columns: { readonly [Table in keyof TableLayout]: Columns<TableLayout[Table]> };
  /** How many rows each table has. */
  readonly sizes: Record<keyof TableLayout, number>;
  /** What the codes in `text` columns stand for. */
  readonly texts: (string | null)[] = [null];
  readonly #codes = new Map<string, number>();
  readonly #layout: TableLayout;
  readonly #capacities: Record<keyof TableLayout, number>;
  #wasCleared = false;

  constructor(layout: TableLayout) {
    this.#layout = layout;
    this.columns = mapValues(layout, (kinds) => mapValues(kinds, (kind) => emptyColumn(kind, 0))) as never;
    this.sizes = mapValues(layout, () => 0);
    this.#capacities = mapValues(layout, () => 0);
  }

  /** Makes room for a row and returns its number. The caller sets every column of it. */
  addRow(table: keyof TableLayout): number {
    const row = this.sizes[table]++;
    if (row >= this.#capacities[table]) this.#grow(table, Math.max(16, 2 * row));
    return row;
  }

  /** Makes room for this many times the present rows, which spares copying them. Room that is not used costs no memory. */
  reserve(factor: number): void {
    for (const table in this.sizes) {
      const rows = Math.min(Math.ceil(this.sizes[table] * factor), MAX_RESERVED_ROWS);
      if (rows > this.#capacities[table]) this.#grow(table, rows);
    }
  }

  #grow(table: keyof TableLayout, capacity: number): void {
    const columns: Record<string, Column> = this.columns[table];
    for (const [name, kind] of Object.entries<ColumnKind>(this.#layout[table] ?? {})) {
      const longer = emptyColumn(kind, capacity);
      if (longer instanceof Strings) continue;
      longer.set(columns[name] as Numbers);
      columns[name] = longer;
    }
    this.#capacities[table] = capacity;
  }

  /** The code of a text, which is added to `texts` if it is new. */
  code(text: string | null): number {
    if (text === null) return 0;
    let code = this.#codes.get(text);
    if (code === undefined) {
      code = this.texts.push(text) - 1;
      this.#codes.set(text, code);
    }
    return code;
  }

  /** The text at a row of a `text` column. */
  text(column: Int32Array, row: number): string | null {
    return this.texts[column[row] as number] as string | null;
  }

  /** Adds the rows of tables that have the same layout. */
  append({ texts, tables }: TablesData): void {
    const codes = texts.map((text) => this.code(text));
    const before: Record<string, number> = { ...this.sizes };
    for (const [at, [table, kinds]] of Object.entries(this.#layout).entries()) {
      const { rows, columns } = tables[at] as TableData;
      const start = before[table] as number;
      const end = start + rows;
      if (end > (this.#capacities[table] as number)) this.#grow(table, 2 * end);
      this.sizes[table as keyof TableLayout] = end;
      const own: Record<string, Column> = this.columns[table as keyof TableLayout];
      for (const name in columns) {
        const from = columns[name] as TableData["columns"][string];
        const kind = kinds[name] as ColumnKind;
        if (typeof from === "string") {
          (own[name] as Strings).append(from, start);
          continue;
        }
        const into = (own[name] as Numbers).subarray(start, end);
        // Pages of zeros that are never written take no memory. The code 0 is the same in all tables.
        if (Object.is(from, 0) && typeof kind === "string" && !this.#wasCleared) continue;
        if (typeof from === "number") into.fill(from);
        else into.set(from);
        if (kind === "text") recode(into as Int32Array, codes);
        else if (typeof kind === "object") shift(into as Int32Array, before[kind.rowOf] as number);
      }
    }
  }

  /** A copy of the rows. */
  data(): TablesData {
    const tables = Object.entries<Record<string, Column>>(this.columns).map(([table, columns]) => {
      const rows = this.sizes[table] as number;
      return { rows, columns: rows === 0 ? {} : mapValues(columns, (column) => copyOf(column, rows)) };
    });
    return { texts: [...this.texts], tables };
  }

  /** Removes every row, and keeps the memory for the next ones. */
  clear(): this {
    for (const table in this.sizes) this.sizes[table] = 0;
    this.texts.length = 1;
    this.#codes.clear();
    this.#wasCleared = true;
    return this;
  }
}

/** The first rows of a column, in as few bytes as hold them. */
function copyOf(column: Column, rows: number): TableData["columns"][string] {
  if (column instanceof Strings) return column.pack(rows);
  const first = column[0] as number;
  let [varies, bits] = [false, 0];
  for (let row = 0; row < rows; row++) {
    const value = column[row] as number;
    varies ||= !Object.is(value, first);
    bits |= Object.is(value, value & 0xffff) ? value : -1;
  }
  if (!varies) return first;
  return bits < 0 ? column.slice(0, rows) : new (bits > 0xff ? Uint16Array : Uint8Array)(column.subarray(0, rows));
}

function recode(column: Int32Array, codes: readonly number[]): void {
  for (let row = 0; row < column.length; row++) column[row] = codes[column[row] as number] as number;
}

function shift(column: Int32Array, by: number): void {
  for (let row = 0; row < column.length; row++) if ((column[row] as number) >= 0) (column[row] as number) += by;
}

function mapValues<Source extends object, Value>(
  source: Source,
  map: (value: Source[keyof Source], name: string) => Value,
): Record<keyof Source, Value> {
  const mapped: [string, Value][] = [];
  for (const name in source) mapped.push([name, map(source[name], name)]);
  return Object.fromEntries(mapped) as Record<keyof Source, Value>;
}
