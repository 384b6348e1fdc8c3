// The regular expressions of `=~`. RE2 takes time in proportion to the text, where JavaScript's own can take years.
import { errorMessage } from "@episodekit/utils";
import type { RE2JS } from "re2js";

let engine: typeof RE2JS | undefined;

/** The engine takes 20 ms to load, which only a question with a pattern should pay. */
export async function loadEngine(): Promise<void> {
  engine ??= (await import("re2js")).RE2JS;
}

/** Throws a `RangeError` if the source is no regular expression. */
export function compilePattern(source: string): RE2JS {
  if (!engine) throw new Error("A filter with =~ needs `await loadPatterns(filter)` before it is used.");
  try {
    return engine.compile(source);
  } catch (cause) {
    throw new RangeError(
      `"${source}" is not a regular expression of RE2, which has no back-references or look-arounds (${errorMessage(cause)}). To match it as plain text, write ~ for =~.`,
      { cause },
    );
  }
}
