import { intoRaw, recordSpellings } from "./scan.ts";
import { endOfString, endOfValue } from "./spans.ts";

/** `JSON.parse` takes some 70 bytes of memory for each open bracket, so longer text has its nesting checked first. */
const LONG_TEXT = 2 ** 20;

/** Parses JSON as Python writes it: a bare `NaN` or `Infinity` reads as null. `text` is the strict JSON. */
export function parsePythonJson(source: string): { value: unknown; text: string; nonFinite?: number } {
  if (source.length > LONG_TEXT) endOfValue(source, 0);
  try {
    return { value: JSON.parse(source), text: source };
  } catch (error) {
    const { text, nonFinite } = nonFiniteToNull(source);
    if (nonFinite === 0) throw error;
    return { value: JSON.parse(text), text, nonFinite };
  }
}

/**
 * `JSON.parse` for what Python wrote, with no record of spellings: a bare `NaN` or `Infinity` reads as null. Throws a
 * `SyntaxError` for bad JSON, and a `RangeError` for long text that nests past the limit.
 */
export function parseJson(source: string): unknown {
  return parsePythonJson(source).value;
}

/** The raw form of some JSON. */
export function parseRaw(source: string): unknown {
  const { value, text } = parsePythonJson(source);
  return intoRaw(text, value);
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
