import { stringifyExact } from "@episodekit/schema";
import { asFloat } from "@episodekit/schema/exact";
import type { Cell, Columns, ColumnType } from "./columns.ts";

/** What a spreadsheet would run: it skips leading blanks, and some take the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/;

const isFormula = (text: string) => FORMULA.test(text) && !NUMBER.test(text);

/** The first line of a CSV file, without its newline. */
export function csvHeader<Row>(columns: Columns<Row>): string {
  return Object.keys(columns).map(quote).join(",");
}

/**
 * A row as a CSV record, without its newline. Null is an empty cell. Text is quoted, and gets a leading apostrophe
 * if it starts like a formula, so that a spreadsheet shows it rather than running it. A number is no formula.
 */
export function csvRecord<Row>(row: Row, columns: Columns<Row>): string {
  const entries = Object.entries(columns) as [keyof Row, ColumnType][];
  return entries.map(([name, type]) => csvCell((row[name] ?? null) as Cell, type)).join(",");
}

function csvCell(cell: Cell, type: ColumnType): string {
  if (cell === null) return "";
  if (typeof cell === "string") return `"${(isFormula(cell) ? `'${cell}` : cell).replaceAll('"', '""')}"`;
  if (cell instanceof Date) return cell.toISOString();
  // With `1` for `1.0`, a reader would take the column's type from the values that it happens to hold.
  if (type === "float64" && Number.isFinite(cell)) return stringifyExact(asFloat(cell as number));
  return String(cell);
}

function quote(name: string): string {
  return /^\w+$/.test(name) ? name : csvCell(name, "string");
}
