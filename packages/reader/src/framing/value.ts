import { byteSet, type Cursor, END, NEWLINE, WAIT, type Waiting } from "./cursor.ts";

export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;
export const OPEN_BRACKET = 0x5b;
export const CLOSE_BRACKET = 0x5d;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const BOM_START = 0xef;
const COLON = 0x3a;
const SPACE = 0x20;

export const NOT_BLANK = byteSet((character) => !" \t\r".includes(character));
const LINE_END = byteSet(() => false);
const IN_STRING = byteSet((character) => '"\\'.includes(character));
const NESTED = byteSet((character) => '"{}[]'.includes(character));
const OUTERMOST = byteSet((character) => '"{}[],'.includes(character));

/** How far white space is looked through, to decide whether a value goes on. */
export const LOOKAHEAD = 4096;

export interface Place {
  /** The indentation of the line on which the value starts. */
  readonly indent: number;
  readonly inList: boolean;
  /** 1 if the value's opening brace is not ahead. */
  readonly depth?: number;
}

/** What has been seen of an unfinished value's layout. */
interface Layout {
  readonly indent: number;
  /** Pretty-printed: its brace stands alone on the first line. */
  readonly block: boolean;
  /** That of its first line that starts with a key of its own. */
  keyIndent?: number;
  openArrays: number;
}

interface Line {
  /** How far ahead its first byte is, white space aside. */
  readonly distance: number;
  readonly first: number;
  readonly indent: number;
}

/**
 * Moves past one JSON value, without checking it. Brackets say where a sound value ends. Where a damaged one
 * ends, its layout has to: otherwise one lost quote or brace would swallow every record after it.
 */
export function* skipValue(cursor: Cursor, { indent, inList, depth = 0 }: Place): Waiting<void> {
  const start = cursor.offset;
  const block = depth === 0 && cursor.at(yield* cursor.distanceTo(NOT_BLANK, 1, LOOKAHEAD)) === NEWLINE;
  const layout: Layout = { indent, block, openArrays: 0 };
  let lineIndent = indent;
  let inString = false;

  for (;;) {
    const byte = cursor.seek(inString ? IN_STRING : depth > 0 ? NESTED : OUTERMOST);
    if (byte === WAIT) {
      yield;
    } else if (byte === END) {
      return;
    } else if (byte === NEWLINE) {
      if (depth === 0 || (inString && !block)) return;
      const inner = innerLine(cursor, layout);
      const next = inner ?? (yield* nextLine(cursor));
      if (!inner && (yield* startsAnother(cursor, next, layout))) return;
      if (next.first === QUOTE && layout.openArrays === 0) layout.keyIndent ??= next.indent;
      cursor.advance(next.distance);
      lineIndent = next.indent;
      inString = false;
    } else if (inString) {
      cursor.advance();
      if (byte === QUOTE) inString = false;
      else if (![NEWLINE, END].includes(yield* cursor.peek())) cursor.advance();
    } else if (depth === 0 && inList && cursor.offset > start && (byte === COMMA || byte === CLOSE_BRACKET)) {
      return;
    } else {
      cursor.advance();
      if (byte === OPEN_BRACKET) layout.openArrays++;
      else if (byte === CLOSE_BRACKET && layout.openArrays > 0) layout.openArrays--;

      if (byte === QUOTE) inString = true;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) depth++;
      else if (byte !== COMMA && depth > 0 && --depth === 0) {
        if (lineIndent > indent && (yield* closedEarly(cursor, layout))) depth = 1;
        else if (yield* isDelimited(cursor, inList)) return;
      }
    }
  }
}

/** The next line, if it has arrived and its indentation alone shows that it goes on with the value, as most do. */
function innerLine(cursor: Cursor, { indent, openArrays }: Layout): Line | undefined {
  let distance = 1;
  while (cursor.at(distance) === SPACE && distance < LOOKAHEAD) distance++;
  const first = cursor.at(distance);
  const isInner = first > SPACE && distance - 1 > indent && (first !== OPEN_BRACE || openArrays > 0);
  return isInner ? { distance, first, indent: distance - 1 } : undefined;
}

/** The first line that is not blank after the one that `ahead` is on. */
function* nextLine(cursor: Cursor, ahead = 0): Waiting<Line> {
  const limit = ahead + LOOKAHEAD;
  let distance = yield* cursor.distanceTo(LINE_END, ahead, limit);
  let lineStart = distance;
  while (cursor.at(distance) === NEWLINE && distance < limit) {
    lineStart = distance + 1;
    distance = yield* cursor.distanceTo(NOT_BLANK, lineStart, limit);
  }
  return { distance, first: cursor.at(distance), indent: distance - lineStart };
}

/** Whether a line belongs to something else than the unfinished value before it. */
function* startsAnother(cursor: Cursor, line: Line, value: Layout): Waiting<boolean> {
  if (line.first === END) return false;
  if (line.first === OPEN_BRACE) return yield* opensAnother(cursor, line, value);
  if (line.indent > value.indent) return false;
  if (line.first === CLOSE_BRACKET) return line.indent < value.indent && !value.block;
  return !value.block && line.first !== QUOTE && line.first !== CLOSE_BRACE && line.first !== COMMA;
}

function* opensAnother(cursor: Cursor, line: Line, value: Layout): Waiting<boolean> {
  const outsideKeys = line.indent < (value.keyIndent ?? Number.POSITIVE_INFINITY);
  if (value.openArrays === 0 && cursor.marked.at(-1) !== COLON) return outsideKeys || line.indent <= value.indent;
  if (line.indent > value.indent) return false;
  if (!value.block || outsideKeys) return true;
  // With `indent=0`, Python puts every brace and key at the margin, each brace alone on its line.
  if (cursor.at(yield* cursor.distanceTo(NOT_BLANK, line.distance + 1, line.distance + LOOKAHEAD)) !== NEWLINE)
    return true;
  return (yield* nextLine(cursor, line.distance)).indent > line.indent;
}

/** Whether the layout says that a value goes on, although its brackets have closed. */
function* closedEarly(cursor: Cursor, { indent, keyIndent = 0 }: Layout): Waiting<boolean> {
  const next = yield* nextLine(cursor);
  if (next.first === OPEN_BRACE && next.indent < keyIndent) return false;
  return next.indent > indent || (next.indent === indent && next.first === CLOSE_BRACE);
}

/** Whether what follows a closed value may follow one. If not, the front half of a record could pass for a record. */
function* isDelimited(cursor: Cursor, inList: boolean): Waiting<boolean> {
  let distance = yield* cursor.distanceTo(NOT_BLANK, 0, LOOKAHEAD);
  if (cursor.at(distance) === COMMA) {
    distance = yield* cursor.distanceTo(NOT_BLANK, distance + 1, LOOKAHEAD);
    if (inList && cursor.at(distance) !== QUOTE) return true;
  }
  const next = cursor.at(distance);
  return [NEWLINE, END, OPEN_BRACE, BOM_START].includes(next) || (inList && next === CLOSE_BRACKET);
}
