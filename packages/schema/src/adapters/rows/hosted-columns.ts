import { filterMembers, isRawObject, membersOf, type RawObject, withMembers } from "../../exact/raw.ts";
import type { Adapter } from "../adapter.ts";
import { isRow } from "./row.ts";

const FOLDED = [
  "timing",
  "token_usage",
  "tool_defs",
  "metrics",
  "is_completed",
  "is_truncated",
  "stop_condition",
  "error",
];

const isFolded = (row: RawObject, key: string) => FOLDED.includes(key) && row[key] == null;

/** A hosted evaluation's sample is a classic row, with the columns that the Platform lacks folded into `info`. */
export const hostedColumns: Adapter = {
  id: "hosted-columns",
  applies: (row) =>
    "rollout_number" in row &&
    // In a sample made from a trace, `info` is the trace's own.
    !isRawObject(row.task) &&
    Object.keys(membersOf(row.info)).some((key) => isFolded(row, key)) &&
    isRow(row),
  upgrade(row) {
    const info = membersOf(row.info);
    const unfolded = withMembers(
      row,
      filterMembers(info, (_, key) => isFolded(row, key)),
    );
    return withMembers(unfolded, { info: filterMembers(info, (_, key) => !isFolded(row, key)) });
  },
};
