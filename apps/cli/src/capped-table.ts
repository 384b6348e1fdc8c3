import { format } from "@episodekit/utils";
import { paint, table } from "./layout.ts";

/** A heading and at most `most` rows, then how many more there are and the flag that lists them. Nothing if no rows. */
export function cappedTable(
  rows: readonly string[][],
  align: string,
  most: number,
  noun: string,
  flag = "--json",
): string[] {
  if (rows.length === 1) return [];
  const more = rows.length - 1 - most;
  const lines = table(rows.slice(0, most + 1), align);
  return more > 0 ? [...lines, paint("dim", `and ${format.plural(more, `more ${noun}`)}, which ${flag} lists`)] : lines;
}
