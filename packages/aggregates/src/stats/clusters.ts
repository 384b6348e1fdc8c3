import { type FieldName, fieldOf } from "../fields.ts";
import type { Selection } from "../tables/selection.ts";

/** Gives the cluster of the episode at a row. It is undefined where the episode's task is a cluster of its own. */
export function clusterFinder(selection: Selection, field: FieldName = "task"): (row: number) => string | undefined {
  if (field === "task") return () => undefined;
  const { values } = fieldOf(field);
  return (row) => {
    const own = values(selection, row);
    return own.length === 0 ? undefined : JSON.stringify(own);
  };
}
