import type { RedactionKind } from "./report.ts";
import { ESCAPE } from "./shapes.ts";
import { type Span, spanOf } from "./spans.ts";
import { isRandom } from "./values.ts";

/** Something to look for in every string. */
export interface Finder {
  /** False if it would find nothing in any part of this text, even a part that is quoted as JSON. It is much cheaper. */
  mayMatch(text: string): boolean;
  find(text: string, spans: Span[]): void;
}

/** How many times over a secret may have been quoted as JSON inside a string. */
const MAX_QUOTING = 3;
/** A longer secret is found piece by piece, which bounds the work at each place in a text. */
const PIECE_LENGTH = 64;
const ANCHOR_LENGTH = 4;
/** Beyond this, searching a text for each secret is slower than reading it once. */
const MAX_NEEDLES = 64;

// Scripts that put no space between words do not continue one.
const LETTER = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d]`;
const STARTS_INSIDE = new RegExp(String.raw`(?<=${LETTER}_?)(?<!${ESCAPE})${LETTER}|(?<=\d\.)\d`, "uy");
const ENDS_INSIDE = new RegExp(String.raw`(?<=${LETTER})_?${LETTER}|(?<=\d)\.\d`, "uy");

function isInsideWord(text: string, start: number, end: number): boolean {
  STARTS_INSIDE.lastIndex = start;
  ENDS_INSIDE.lastIndex = end;
  return STARTS_INSIDE.test(text) || ENDS_INSIDE.test(text);
}

interface Piece {
  readonly kind: RedactionKind;
  readonly wholeWord: boolean;
}

/**
 * Finds secrets as they are, and as they look inside JSON or a URL, in time that is linear however many and however
 * long they are. They never become a RegExp, which has a limit on its size and quotes itself in its errors.
 */
export function echoFinder(secrets: ReadonlyMap<string, RedactionKind>): Finder {
  const pieces = new Map<string, Piece>();
  for (const [secret, kind] of secrets) {
    // A random key is not part of a longer word by chance, and the user's own texts are taken as given.
    const wholeWord = kind !== "custom" && secret.length <= PIECE_LENGTH && !(secret.length >= 20 && isRandom(secret));
    for (const piece of piecesOf(secret)) pieces.set(piece, { kind, wholeWord });
    for (const piece of inBase64(secret).flatMap(piecesOf)) pieces.set(piece, { kind, wholeWord: false });
  }
  const needles = pieces.size > MAX_NEEDLES ? [""] : Array.from(pieces.keys(), plainestPart);
  const mayMatch = (text: string) => needles.some((needle) => text.includes(needle));
  let search: Finder["find"] | undefined;
  return {
    mayMatch,
    find(text, spans) {
      if (!mayMatch(text)) return;
      search ??= searchFor(pieces);
      search(text, spans);
    },
  };
}

/** How a secret reads in the base64 of a longer text, at each of the three places in a block where it can start. */
function inBase64(secret: string): string[] {
  if (secret.length < 8 || secret.length > 256) return [];
  const bytes = Buffer.from(secret);
  return [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    // The characters at either end also hold bits of the neighbouring bytes.
    return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
  });
}

/** The pieces overlap, so that their spans become one. */
function piecesOf(secret: string): string[] {
  if (secret.length <= PIECE_LENGTH) return [secret];
  const chars = [...secret];
  const starts = Array.from({ length: Math.ceil(chars.length / (PIECE_LENGTH - 1)) }, (_, n) => n * (PIECE_LENGTH - 1));
  const last = Math.max(0, chars.length - PIECE_LENGTH);
  return starts.map((start) => Math.min(start, last)).map((start) => chars.slice(start, start + PIECE_LENGTH).join(""));
}

function searchFor(pieces: ReadonlyMap<string, Piece>): Finder["find"] {
  const forms = new Map<string, Piece>();
  let width = ANCHOR_LENGTH;
  for (const [text, piece] of pieces) {
    for (const form of formsOf(text)) forms.set(form, piece);
    width = Math.min(width, text.length);
  }
  const anchorAt = (text: string, start: number) => {
    let anchor = 0;
    for (let at = start; at < start + width; at++) anchor = (anchor << 7) | (text.charCodeAt(at) & 127);
    return anchor;
  };
  /** The lengths of the forms that start with the same few characters. */
  const lengths = new Map<number, Set<number>>();
  for (const form of forms.keys()) {
    const anchor = anchorAt(form, 0);
    lengths.set(anchor, (lengths.get(anchor) ?? new Set<number>()).add(form.length));
  }
  return (text, spans) => {
    for (let start = 0; start + width <= text.length; start++) {
      const candidates = lengths.get(anchorAt(text, start));
      if (!candidates) continue;
      for (const length of candidates) {
        const end = start + length;
        const piece = end <= text.length ? forms.get(text.slice(start, end)) : undefined;
        if (piece && !(piece.wholeWord && isInsideWord(text, start, end))) spans.push({ start, end, kind: piece.kind });
      }
    }
  };
}

export function patternFinder(source: RegExp): Finder {
  const pattern = new RegExp(source, `${source.flags.replace(/[gy]/g, "")}g`);
  return {
    mayMatch: () => true,
    find(text, spans) {
      for (const match of text.matchAll(pattern)) spans.push(spanOf(match, "custom"));
    },
  };
}

function formsOf(secret: string): string[] {
  if (/^[\w.-]*$/.test(secret)) return [secret];
  const forms = new Set([secret]);
  for (let depth = 0; depth < MAX_QUOTING; depth++) {
    for (const form of [...forms]) {
      const quoted = JSON.stringify(form).slice(1, -1);
      const ascii = quoted.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
      forms.add(quoted).add(ascii).add(ascii.replaceAll("/", "\\/"));
    }
  }
  const encoded = encodeURIComponent(secret.toWellFormed());
  return [...forms.add(encoded).add(encoded.replaceAll("%2F", "/")).add(encoded.replaceAll("%20", "+"))];
}

/** The longest stretch that every form of a text has in common. */
export function plainestPart(text: string): string {
  return text.split(/[^\w-]+/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}
