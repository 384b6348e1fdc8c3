// Finds where things are in JSON text, without decoding or checking it. Searches run natively, so a token list is one step.
import { checkDepth } from "./limits.ts";

const BACKSLASH = 92;

/** The index after the string that opens at `start`. */
export function endOfString(text: string, start: number): number {
  let end = start;
  for (;;) {
    end = text.indexOf('"', end + 1);
    if (end < 0) return text.length;
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end + 1;
  }
}

const QUOTE_OR_BRACKET = /["[\]{}]/g;
const END_OF_SCALAR = /[\s,\]}]/g;
const START_OF_VALUE = /[^\s,:]/g;

function search(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex - 1 : text.length;
}

/** The index after the first value at or after `from`. Throws a `RangeError` if it nests past the limit. */
export function endOfValue(text: string, from: number): number {
  let at = search(START_OF_VALUE, text, from);
  if (!'"[{'.includes(text.charAt(at))) return search(END_OF_SCALAR, text, at + 1);
  for (let depth = 0; at < text.length; at = search(QUOTE_OR_BRACKET, text, at)) {
    const found = text[at];
    if (found !== '"') checkDepth(found === "[" || found === "{" ? ++depth : --depth);
    at = found === '"' ? endOfString(text, at) : at + 1;
    if (depth === 0) break;
  }
  return at;
}

/** Where a member's value is. An item of a list has no key. */
export interface MemberSpan {
  readonly key: string | undefined;
  readonly start: number;
  readonly end: number;
}

/**
 * The members of the object or list that opens at `from` in valid JSON, for a caller that splices text in place of
 * parsing it. With UTF-8 bytes decoded as Latin-1, the indexes are those of the bytes.
 */
export function memberSpans(text: string, from = 0): MemberSpan[] {
  const spans: MemberSpan[] = [];
  const start = search(START_OF_VALUE, text, from);
  let at = search(START_OF_VALUE, text, start + 1);
  while (at < text.length && text[at] !== "}" && text[at] !== "]") {
    const keyEnd = text[start] === "{" ? endOfString(text, at) : at;
    const key: string | undefined = keyEnd > at ? JSON.parse(text.slice(at, keyEnd)) : undefined;
    const valueStart = search(START_OF_VALUE, text, keyEnd);
    const end = endOfValue(text, valueStart);
    spans.push({ key, start: valueStart, end });
    at = search(START_OF_VALUE, text, end);
  }
  return spans;
}
