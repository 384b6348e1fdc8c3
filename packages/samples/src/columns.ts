/** What a column holds. `text` is a string that seldom repeats, such as JSON; `string` is a name or an id. */
export type ColumnType = "string" | "text" | "int64" | "float64" | "boolean" | "timestamp";

/** A value in a table. An `int64` is a bigint only where a number would lose digits. */
export type Cell = string | number | bigint | boolean | Date | null;

/** A table's columns, in order. Every column may hold null. */
export type Columns<Row> = { readonly [Name in keyof Row]: ColumnType };
