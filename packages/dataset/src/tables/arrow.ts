import type { TableData, TablesData } from "@episodekit/aggregates/tables";
import { tableFromArrays, tableFromIPC, tableToIPC } from "@uwdata/flechette";
import type { Codec } from "../cache/run-index.ts";
import type { TablesResult } from "./tables-job.ts";

/** A table whose typed arrays are an Arrow stream. Its strings stay beside that, since UTF-8 cannot hold half of a pair. */
interface StoredTable extends TableData {
  readonly arrow: Uint8Array | null;
}

function encodeTable({ rows, columns }: TableData): StoredTable {
  const those = (areArrays: boolean) =>
    Object.entries(columns).filter(([, column]) => (typeof column === "object") === areArrays);
  const arrays = Object.fromEntries(those(true)) as Record<string, Float64Array>;
  const arrow = those(true).length > 0 ? tableToIPC(tableFromArrays(arrays), { format: "stream" }) : null;
  return { rows, columns: Object.fromEntries(those(false)), arrow };
}

function decodeTable(table: TableData): TableData {
  const { arrow } = table as StoredTable;
  // Arrow's buffers must be aligned, which a copy is.
  if (arrow) Object.assign(table.columns, tableFromIPC(new Uint8Array(arrow)).toColumns());
  return table;
}

function mapTables({ figures, origins }: TablesResult, change: (table: TableData) => TableData): TablesResult {
  const changed = ({ texts, tables }: TablesData) => ({ texts, tables: tables.map(change) });
  return { figures: changed(figures), origins: changed(origins) };
}

export const tablesCodec: Codec<TablesResult> = {
  encode: (result) => mapTables(result, encodeTable),
  decode: (stored) => mapTables(stored as TablesResult, decodeTable),
};
