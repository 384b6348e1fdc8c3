import type { FieldName } from "../fields.ts";
import type { Selection } from "../tables/selection.ts";
import { type CompareOptions, type Comparison, compareRuns } from "./compare.ts";
import { scoresOf } from "./task-scores.ts";

/**
 * Compares two selections. Training and evaluation have other tasks and other sampling, so they are not mixed: it takes
 * training if both sides have some, else evaluation if both have some.
 */
export function compareSelections(
  a: Selection,
  b: Selection,
  options: CompareOptions & { readonly clusterBy?: FieldName | undefined } = {},
): Comparison {
  const has = ({ tables, rows }: Selection, kind: string) => rows.some((row) => tables.kind(row) === kind);
  const kind = ["train", "eval"].find((one) => has(a, one) && has(b, one));
  const ofKind = (side: Selection) => (kind ? side.filter((row) => side.tables.kind(row) === kind) : side);
  const [x, y] = [ofKind(a), ofKind(b)];
  const episodes = a.rows.length - x.rows.length + b.rows.length - y.rows.length;
  return {
    ...compareRuns(scoresOf(x, options.clusterBy), scoresOf(y, options.clusterBy), options),
    other_kind: episodes === 0 ? null : { kind: kind === "train" ? "eval" : "train", episodes },
  };
}
