import { stringifyExact } from "@episodekit/schema";

/** An escaped backslash, a pair of surrogate escapes, or (captured) a surrogate escape by itself. */
const ESCAPES = /\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)/gi;

/**
 * JSON in which half of a surrogate pair has become U+FFFD: a Python service can parse it but cannot store it.
 * The escape keeps its length, so a row that was measured still fits.
 */
export function storable(json: Buffer): Buffer {
  if (!json.includes("\\ud") && !json.includes("\\uD")) return json;
  const mended = json.toString("latin1").replace(ESCAPES, (match, lone) => (lone ? "\\ufffd" : match));
  return Buffer.from(mended, "latin1");
}

export const encodeJson = (text: string) => storable(Buffer.from(text));

export const jsonBytes = (value: unknown) => encodeJson(stringifyExact(value));
