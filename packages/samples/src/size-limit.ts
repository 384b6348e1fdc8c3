import { stringifyExact } from "@episodekit/schema";
import type { Sample } from "./sample.ts";

/** The most that the Platform accepts in one request of samples. */
export const MAX_REQUEST_BYTES = 25 * 1024 * 1024;

const MAX_ROW_BYTES = MAX_REQUEST_BYTES - '{"samples":[]}'.length;

/** The most bytes that Python writes for one character of our text: it spells `1e15` with 18. */
const MAX_BYTES_PER_CHARACTER = 4.5;

/**
 * Text for a sample that fits in a request, or undefined if Python would find the sample too large. `json` is ours;
 * a sample that might be near the limit is written again in Python's spelling, so that both draw the line at one byte.
 */
export function fitInRequest(sample: Sample, json: string): string | undefined {
  if (json.length * MAX_BYTES_PER_CHARACTER <= MAX_ROW_BYTES) return json;
  const python = stringifyExact(sample, { python: true });
  const fits = python.length <= MAX_ROW_BYTES && new TextEncoder().encode(python).length <= MAX_ROW_BYTES;
  return fits ? python : undefined;
}
