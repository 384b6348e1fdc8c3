import { python } from "../python.ts";

/** Each file's column types and rows, as a Python library reads them. */
export async function readTables(library: "pyarrow" | "duckdb" | "pandas", ...files: string[]) {
  return JSON.parse(await python("parity/read_table.py", [library, ...files]));
}
