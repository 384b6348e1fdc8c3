import { endOfString, recordSpellings } from "./scan.ts";

/** Parses JSON as Python writes it: a bare `NaN` or `Infinity` reads as null. `text` is the strict JSON. */
export function parsePythonJson(source: string): { value: unknown; text: string; nonFinite?: number } {
  try {
    return { value: JSON.parse(source), text: source };
  } catch (error) {
    const { text, nonFinite } = nonFiniteToNull(source);
    if (nonFinite === 0) throw error;
    return { value: JSON.parse(text), text, nonFinite };
  }
}

function nonFiniteToNull(source: string): { text: string; nonFinite: number } {
  const token = /"|NaN|-?Infinity/g;
  let text = "";
  let copied = 0;
  let nonFinite = 0;
  for (let match = token.exec(source); match; match = token.exec(source)) {
    if (match[0] === '"') {
      token.lastIndex = endOfString(source, match.index);
    } else {
      text += `${source.slice(copied, match.index)}null`;
      copied = token.lastIndex;
      nonFinite++;
    }
  }
  return { text: text + source.slice(copied), nonFinite };
}

/**
 * `JSON.parse` for what Python wrote. The value is frozen, and `stringifyExact` gives its numbers back
 * as they were spelled. Throws a `SyntaxError` for bad JSON and a `RangeError` for nesting past the limit.
 */
export function parseExact(source: string): unknown {
  const { value, text } = parsePythonJson(source);
  recordSpellings(text, value);
  return value;
}
