import { FIELDS } from "@episodekit/aggregates/tables";
import type { RunStatus } from "../src/api.ts";

/** The fields to offer for sorting and breaking down. Any other can be typed. */
export const fieldNames = (status: RunStatus): string[] => [
  ...Object.keys(FIELDS),
  "tool",
  "finish_reason",
  ...status.fields,
];
