import { byteSet, type Cursor, END, NEWLINE, WAIT, type Waiting } from "./cursor.ts";

export const [OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET, QUOTE, COMMA] = [123, 125, 91, 93, 34, 44] as const;

export const BOM_START = 0xef;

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

/**
 * Moves past one JSON value, without checking it. Brackets say where a sound value ends. Where a damaged one
 * ends, its layout has to: otherwise one lost quote or brace would swallow every record after it.
 */
export function* skipValue(cursor: Cursor, { indent, inList, depth = 0 }: Place): Waiting<void> {
  const start = cursor.offset;
  /** Pretty-printed: its brace stands alone on the first line. */
  const block = depth === 0 && (yield* endsLine(cursor, 1));
  let indented = false;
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
      const next = yield* nextLine(cursor);
      if (next.first === END || next.indent > indent) indented = true;
      else if (yield* startsAnother(cursor, next, { indent, block, indented })) return;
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
      if (byte === QUOTE) inString = true;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) depth++;
      else if (byte !== COMMA && depth > 0 && --depth === 0) {
        if (lineIndent > indent && (yield* closedEarly(cursor, indent))) depth = 1;
        else if (yield* isDelimited(cursor, inList)) return;
      }
    }
  }
}

interface Line {
  /** How far ahead its first byte is, white space aside. */
  readonly distance: number;
  readonly first: number;
  readonly indent: number;
}

/** The next line that is not blank. */
function* nextLine(cursor: Cursor): Waiting<Line> {
  let distance = yield* cursor.distanceTo(LINE_END, 0, LOOKAHEAD);
  let lineStart = distance;
  while (cursor.at(distance) === NEWLINE && distance < LOOKAHEAD) {
    lineStart = distance + 1;
    distance = yield* cursor.distanceTo(NOT_BLANK, lineStart, LOOKAHEAD);
  }
  return { distance, first: cursor.at(distance), indent: distance - lineStart };
}

function* endsLine(cursor: Cursor, ahead: number): Waiting<boolean> {
  return cursor.at(yield* cursor.distanceTo(NOT_BLANK, ahead, ahead + LOOKAHEAD)) === NEWLINE;
}

/** Whether a line that is indented no more than an unfinished value belongs to something else. */
function* startsAnother(
  cursor: Cursor,
  line: Line,
  value: { indent: number; block: boolean; indented: boolean },
): Waiting<boolean> {
  if (line.first === CLOSE_BRACKET) return line.indent < value.indent;
  // With `indent=0`, Python puts every nested brace at the margin, alone on its line.
  if (line.first === OPEN_BRACE) return !value.block || value.indented || !(yield* endsLine(cursor, line.distance + 1));
  return !value.block && line.first !== QUOTE && line.first !== CLOSE_BRACE && line.first !== COMMA;
}

/** Whether the layout says that a value goes on, although its brackets have closed. */
function* closedEarly(cursor: Cursor, indent: number): Waiting<boolean> {
  const next = yield* nextLine(cursor);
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
  return (
    next === NEWLINE || next === END || next === OPEN_BRACE || next === BOM_START || (inList && next === CLOSE_BRACKET)
  );
}
