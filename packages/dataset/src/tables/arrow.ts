import type { Column, TablesData } from "@episodekit/aggregates/tables";
import { tableFromArrays, tableFromIPC, tableToIPC } from "@uwdata/flechette";
import type { Codec } from "../cache/run-index.ts";
import type { TablesResult } from "./tables-job.ts";

interface StoredTable {
  readonly name: string;
  readonly rows: number;
  /** An Arrow stream of the typed arrays, as they are. */
  readonly arrow: Uint8Array | null;
  /** Strings stay apart, since UTF-8 cannot hold half of a pair. So does the one value of a column that never varies. */
  readonly others: Record<string, string[] | number>;
}

type StoredTables = readonly [texts: TablesData["texts"], tables: readonly StoredTable[]];

function isConstant(column: Exclude<Column, string[]>): boolean {
  for (let row = 1; row < column.length; row++) if (!Object.is(column[row], column[0])) return false;
  return true;
}

function encodeTable([name, columns]: [string, TablesData["tables"][string]]): StoredTable {
  const [varying, others]: [Record<string, Column>, StoredTable["others"]] = [{}, {}];
  for (const [key, column] of Object.entries(columns)) {
    if (Array.isArray(column)) others[key] = column;
    else if (isConstant(column)) others[key] = column[0] ?? 0;
    else varying[key] = column;
  }
  const arrow = Object.keys(varying).length > 0 ? tableToIPC(tableFromArrays(varying), { format: "stream" }) : null;
  return { name, rows: Object.values(columns)[0]?.length ?? 0, arrow, others };
}

function decodeTable({ name, rows, arrow, others }: StoredTable) {
  // Arrow's buffers must be aligned, which a copy is.
  const columns: Record<string, unknown> = arrow ? tableFromIPC(new Uint8Array(arrow)).toColumns() : {};
  for (const [key, other] of Object.entries(others)) {
    columns[key] = Array.isArray(other) ? other : new Float64Array(rows).fill(other);
  }
  return [name, columns];
}

const encode = ({ texts, tables }: TablesData): StoredTables => [texts, Object.entries(tables).map(encodeTable)];

const decode = ([texts, tables]: StoredTables): TablesData => ({
  texts,
  tables: Object.fromEntries(tables.map(decodeTable)),
});

export const tablesCodec: Codec<TablesResult> = {
  encode: ({ figures, origins }) => [encode(figures), encode(origins)],
  decode(stored) {
    const [figures, origins] = stored as [StoredTables, StoredTables];
    return { figures: decode(figures), origins: decode(origins) };
  },
};
