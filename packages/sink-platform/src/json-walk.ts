// Finds the members of valid JSON in UTF-8 without decoding it. Each function returns the index after the value.

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
export const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
export const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

/** Past this, a native search is worth what it costs to call. */
const SHORT_STRING_BYTES = 32;

/** Is told where a value starts, and says where it ends. */
type Visit = (start: number) => number;

/** Passes the object at `start`. A member whose key has a visitor is left to that. */
export function walkObject(json: Buffer, start: number, visitors: readonly (readonly [string, Visit])[]): number {
  return walkArray(json, start, (keyStart) => {
    const keyEnd = skipString(json, keyStart);
    const valueStart = skipSpace(json, skipSpace(json, keyEnd) + 1);
    for (const [key, visit] of visitors) if (spells(json, keyStart, keyEnd, key)) return visit(valueStart);
    return skipValue(json, valueStart);
  });
}

/** Passes the array at `start`, leaving each item to `visit`. */
export function walkArray(json: Buffer, start: number, visit: Visit): number {
  let at = skipSpace(json, skipSpace(json, start) + 1);
  while (at < json.length && json[at] !== CLOSE_BRACKET && json[at] !== CLOSE_BRACE) {
    at = skipSpace(json, Math.max(visit(at), at + 1));
    if (json[at] === COMMA) at = skipSpace(json, at + 1);
  }
  return at + 1;
}

/** Passes a value inside a container. */
export function skipValue(json: Buffer, start: number): number {
  let at = start;
  for (let depth = 0; at < json.length; at++) {
    const byte = json[at];
    if (byte === QUOTE) at = skipString(json, at) - 1;
    else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      depth++;
      if (byte === OPEN_BRACKET) at = skipScalars(json, at + 1) - 1;
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET ? depth-- === 0 : depth === 0 && byte === COMMA) break;
  }
  return at;
}

/** Passes the items of an array if they hold no string and no array, as token ids and masks do. Else it stays. */
function skipScalars(json: Buffer, start: number): number {
  const first = json[start];
  if (first === QUOTE || first === OPEN_BRACE || first === CLOSE_BRACKET) return start;
  const items = json.subarray(start, Math.max(start, json.indexOf(CLOSE_BRACKET, start)));
  return items.includes(QUOTE) || items.includes(OPEN_BRACKET) ? start : start + items.length;
}

function skipString(json: Buffer, start: number): number {
  for (let at = start + 1; at < json.length; at++) {
    if (at - start > SHORT_STRING_BYTES) return endOfLongString(json, at);
    const byte = json[at];
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) at++;
  }
  return json.length;
}

function endOfLongString(json: Buffer, from: number): number {
  for (let quote = json.indexOf(QUOTE, from); quote >= 0; quote = json.indexOf(QUOTE, quote + 1)) {
    let backslashes = 0;
    while (json[quote - backslashes - 1] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return json.length;
}

function skipSpace(json: Buffer, start: number): number {
  let at = start;
  while ((json[at] as number) <= SPACE) at++;
  return at;
}

/** Whether the string in this range is `key`, which must be ASCII. */
function spells(json: Buffer, start: number, end: number, key: string): boolean {
  let at = start + 1;
  while (json[at] === key.charCodeAt(at - start - 1)) at++;
  if (json[at] === BACKSLASH) return JSON.parse(json.toString("utf8", start, end)) === key;
  return at === end - 1 && at - start - 1 === key.length;
}
