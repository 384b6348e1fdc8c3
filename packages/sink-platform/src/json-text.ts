import { stringifyExact } from "@episodekit/schema";

/** An escaped backslash, a pair of surrogate escapes, or (captured) a surrogate escape by itself. */
const ESCAPES = /\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)/gi;

/**
 * JSON text in UTF-8. Half of a surrogate pair becomes U+FFFD: a Python service can parse it but cannot store it.
 * The escape keeps its length, so a row that was measured still fits.
 */
export function encodeJson(text: string): Buffer {
  if (!/\\ud[89a-f]/i.test(text)) return Buffer.from(text);
  return Buffer.from(text.replace(ESCAPES, (match, lone) => (lone ? "\\ufffd" : match)));
}

export const jsonBytes = (value: unknown) => encodeJson(stringifyExact(value));
