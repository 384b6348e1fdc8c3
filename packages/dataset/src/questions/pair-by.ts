import type { PairKey } from "@episodekit/aggregates";
import type { Selection } from "@episodekit/aggregates/tables";
import { UsageError } from "../usage-error.ts";

/** Reads the value of `--pair-by`. `data.key` reaches a field that is itself called `key`. */
export function parsePairBy(named: string | undefined): { pairBy?: PairKey | undefined; taskField?: string } {
  if (named === undefined || named === "key" || named === "index") return { pairBy: named };
  return { pairBy: "field", taskField: named.replace(/^data\./, "") };
}

/** Throws a `UsageError` if these episodes have tasks, and none of those has the field that they were read with. */
export function requireTaskField({ tables, rows }: Selection, name: string | undefined, whose: string): void {
  const { taskKey, taskField } = tables.columns.episodes;
  if (name === undefined || rows.some((row) => taskField[row] !== 0) || rows.every((row) => taskKey[row] === 0)) return;
  throw new UsageError(`No task of ${whose} has the field "${name}". "episodekit show" prints a task's fields.`);
}
