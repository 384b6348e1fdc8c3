import { tryParse } from "../values.ts";
import { byteSet, Cursor, END, NEWLINE, WAIT, type Waiting } from "./cursor.ts";
import {
  BOM_START,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COMMA,
  LOOKAHEAD,
  NOT_BLANK,
  OPEN_BRACE,
  OPEN_BRACKET,
  type Place,
  QUOTE,
  skipValue,
} from "./value.ts";

/** The bytes of what should be one record. */
export interface Frame {
  readonly bytes: Buffer;
  /** Where it starts in the decoded text. */
  readonly offset: number;
  readonly line: number;
  /** Why it is no record, if that is known without parsing it. */
  readonly fault?: string;
  /** Not even a line end follows it yet, so its writer may not have finished. */
  readonly last?: boolean;
  /** It is in no array or page, so framing can begin again at its offset. */
  readonly outermost?: boolean;
}

export interface FramerOptions {
  readonly maxRecordBytes: number;
  readonly start?: { readonly offset: number; readonly line: number };
  /** Looks inside every line, to part records that lost the line end between them. */
  readonly thorough?: boolean;
  /** Is given the other members of each page of samples, such as `total`, at the page's end. */
  readonly onPage?: ((members: unknown) => void) | undefined;
}

// For looking ahead only, over several lines.
const NOT_SPACE = NOT_BLANK.with(NEWLINE, 0);
const BRACKET = byteSet((character) => "{}[]".includes(character)).with(NEWLINE, 0);

/** A page's own scalar members, then its rows. A record that has a column named `samples` is not one. */
const PAGE_HEAD =
  /^\{\s*("(?!id"|example_id"|prompt"|completion"|reward"|answer")\w+"\s*:\s*("[^"\\]*"|[\w.+-]+)\s*,\s*)*"samples"\s*:\s*\[$/;

/**
 * Cuts text into records: JSON Lines, pretty-printed records, arrays, and pages of samples, in any mixture.
 * How the text was cut into chunks makes no difference.
 */
export class Framer {
  readonly #cursor: Cursor;
  readonly #options: FramerOptions;
  readonly #scanning = this.#sequence();
  readonly #found: Frame[] = [];
  #indent = 0;

  constructor(options: FramerOptions) {
    this.#options = options;
    this.#cursor = new Cursor(options.start ?? { offset: 0, line: 1 }, options.maxRecordBytes);
  }

  /** The records that this chunk completes. */
  push(chunk: Buffer): Frame[] {
    // Once the line in progress has ended, the cursor can use the rest of the chunk without copying it.
    const cut = chunk.indexOf(NEWLINE) + 1;
    for (const piece of [chunk.subarray(0, cut), chunk.subarray(cut)]) {
      this.#cursor.append(piece);
      this.#scanning.next();
    }
    return this.#found.splice(0);
  }

  /** The records that the end of the input completes. */
  end(): Frame[] {
    this.#cursor.closed = true;
    this.#scanning.next();
    return this.#found.splice(0);
  }

  /** What has arrived of the record in progress, for when no more will. */
  abandon(fault: string): Frame {
    const { marked, offset, line } = this.#cursor;
    return { bytes: marked, offset, line, fault };
  }

  *#sequence(): Waiting<void> {
    for (let first = true; ; first = false) {
      while (this.#wholeLine()) first = false;
      const byte = yield* this.#next(false);
      if (byte === END) return;
      if (byte === OPEN_BRACKET && (yield* this.#opensList(first))) yield* this.#list(true);
      else if (byte !== OPEN_BRACE || !(yield* this.#page())) yield* this.#record(byte);
    }
  }

  /** Takes the next line if it has arrived and is one record from brace to brace. That spares the slower steps below. */
  #wholeLine(): boolean {
    const cursor = this.#cursor;
    const bytes = this.#options.thorough ? undefined : cursor.nextLine();
    if (!bytes || bytes[0] !== OPEN_BRACE || bytes[bytes.length - 1] !== CLOSE_BRACE) return false;
    if (bytes.length > this.#options.maxRecordBytes || mayBePage(bytes)) return false;
    cursor.advance();
    this.#indent = 0;
    this.#found.push({
      bytes,
      offset: cursor.offset,
      line: cursor.line,
      fault: undefined,
      last: false,
      outermost: true,
    });
    cursor.offset += bytes.length;
    return true;
  }

  *#record(first: number): Waiting<void> {
    const cursor = this.#cursor;
    const { offset, line } = cursor;
    cursor.mark();
    if (first === QUOTE && this.#indent > 0) {
      // The members of a pretty-printed record that lost its opening brace.
      yield* skipValue(cursor, { indent: this.#indent - 1, inList: false, depth: 1 });
    } else {
      if (!this.#options.thorough || first !== OPEN_BRACE) while (cursor.seekLineEnd() === WAIT) yield;
      // Nearly every record is one line from brace to brace, and is not looked into.
      if (first === OPEN_BRACE && !cursor.overlong && cursor.marked.at(-1) !== CLOSE_BRACE) {
        cursor.rewind();
        yield* skipValue(cursor, { indent: this.#indent, inList: false });
      }
    }
    this.#found.push(this.#take(offset, line, true));
  }

  /** From the opening bracket to just past the closing one. Returns whether there was one. */
  *#list(mayHoldPages: boolean): Waiting<boolean> {
    const cursor = this.#cursor;
    const opened = cursor.line;
    cursor.advance();
    for (let torn = false; ; ) {
      const byte = yield* this.#next(true);
      const { offset, line } = cursor;
      if (byte === CLOSE_BRACKET) {
        cursor.advance();
        return true;
      }
      if (byte === END) {
        const fault = `the input ends inside the array that starts on line ${opened}`;
        if (!torn) this.#found.push({ bytes: Buffer.alloc(0), offset, line, fault, last: true });
        return false;
      }
      if (mayHoldPages && byte === OPEN_BRACE && (yield* this.#page())) continue;
      const headless = byte === QUOTE && cursor.offset - cursor.lineStart === this.#indent && cursor.line > opened;
      const place: Place = headless
        ? { indent: Math.max(0, this.#indent - 1), inList: true, depth: 1 }
        : { indent: this.#indent, inList: true };
      cursor.mark();
      yield* skipValue(cursor, place);
      const frame = this.#take(offset, line, false);
      torn = frame.last === true && frame.bytes.at(-1) !== CLOSE_BRACE;
      this.#found.push(frame);
    }
  }

  /** Reads a page of samples, if one starts here. */
  *#page(): Waiting<boolean> {
    const cursor = this.#cursor;
    const indent = this.#indent;
    const distance = yield* cursor.distanceTo(BRACKET, 1, LOOKAHEAD);
    const head = cursor.at(distance) === OPEN_BRACKET ? cursor.textAhead(distance + 1) : "";
    if (!PAGE_HEAD.test(head)) return false;
    cursor.advance(distance);
    if (!(yield* this.#list(false))) return true;

    const { offset, line } = cursor;
    cursor.mark();
    yield* skipValue(cursor, { indent, inList: true, depth: 1 });
    const rest = this.#take(offset, line, false);
    if (!closesPage(rest.bytes)) this.#found.push({ ...rest, fault: "the end of this page of samples is damaged" });
    this.#options.onPage?.(tryParse(Buffer.concat([Buffer.from(`${head}]`), rest.bytes])));
    return true;
  }

  /** Tells an array of records from a line such as `[INFO] done`. */
  *#opensList(mayBeEmpty: boolean): Waiting<boolean> {
    const next = this.#cursor.at(yield* this.#cursor.distanceTo(NOT_SPACE, 1, LOOKAHEAD));
    return next === OPEN_BRACE || (next === CLOSE_BRACKET && mayBeEmpty);
  }

  /** Moves past what stands between records: white space, byte order marks and commas. Returns the next byte. */
  *#next(inList: boolean): Waiting<number> {
    const cursor = this.#cursor;
    const from = cursor.offset;
    for (;;) {
      const byte = cursor.skipSpace();
      const startsLine = cursor.lineStart >= from;
      if (byte === WAIT) {
        yield;
      } else if (byte === COMMA && (inList || !startsLine)) {
        cursor.advance();
      } else if (byte === BOM_START && (yield* cursor.peek(1)) === 0xbb && (yield* cursor.peek(2)) === 0xbf) {
        cursor.advance(3);
        cursor.lineStart += 3;
      } else {
        if (startsLine) this.#indent = cursor.offset - cursor.lineStart;
        return byte;
      }
    }
  }

  #take(offset: number, line: number, outermost: boolean): Frame {
    const cursor = this.#cursor;
    const fault = cursor.overlong ? `longer than the limit of ${this.#options.maxRecordBytes} bytes` : undefined;
    const frame = { bytes: cursor.marked, offset, line, fault, last: cursor.at() === END, outermost };
    cursor.unmark();
    return frame;
  }
}

/** A page's first bracket opens its `samples`. */
function mayBePage(line: Buffer): boolean {
  let at = 1;
  while (at < line.length && at < LOOKAHEAD && !BRACKET[line[at] as number]) at++;
  if (line[at] !== OPEN_BRACKET) return false;
  while (at > 0 && line[at] !== QUOTE) at--;
  return line[at - 8] === QUOTE && line.toString("latin1", at - 7, at) === "samples";
}

function closesPage(rest: Buffer): boolean {
  try {
    JSON.parse(`{"samples":[]${rest}`);
    return true;
  } catch {
    return false;
  }
}
