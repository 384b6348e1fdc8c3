// Most keys are long words, which are rare in text and quick to find. Each is judged by its shape and its neighbours.
import { charTable, runStart } from "./candidates.ts";
import { isCalledKey } from "./lead-ins.ts";
import { BASE64_SHAPE, isKey, isPrefixedKey, SHAPE } from "./shapes.ts";
import { matchAt, type Span } from "./spans.ts";

/** A long word has this many letters, digits, dots, dashes and underscores in a row. */
const MIN_LENGTH = 20;
const CONTEXT_LENGTH = 120;
const IN_WORD = charTable(/[\w.-]/);
const IN_BASE64 = charTable(/[A-Za-z\d+/]/);
const BASE64 = /[A-Za-z\d+/]*=?=?/y;
const ONLY_BASE64 = /^[A-Za-z\d+/\r\n\\]*$/;
/** Longer base64 is no path. It is one key or none, such as an image, and the search goes on after it. */
const MAX_PATH_LENGTH = 200;

type Range = readonly [start: number, end: number];

/** The name of an id or a folder, before a word that is then no key merely for its shape. */
const BEFORE_AN_ID = /(?:(?:\b|_)(?:ids?|name|sha\d*|hash|digest)\W{1,8}|I[dD]\W{1,8}|\/)$/;
/** The further parts of a key such as `id:secret`, and the number of a Telegram bot before its key. */
const MORE_PARTS = /(?:[:+=%~|$!#]{1,2}[\w.-]{0,255}\w){0,8}/y;
const BOT_NUMBER = /(?<!\d)\d{8,10}:$/;
/** AWS gives a secret key no prefix, but it follows its id in a table or a list. */
const AFTER_AWS_ID = /[^A-Za-z\d+/]{1,16}([A-Za-z\d+/]{40})(?![\w+/=])/y;

/** The keys among a text's long words. `field` is the name of the field that holds the text. */
export function findKeys(text: string, spans: Span[], field: string): void {
  // Looking backwards from where a word would have to end skips most of a text.
  for (let end = MIN_LENGTH; end <= text.length; ) {
    const start = runStart(IN_WORD, text, end, MIN_LENGTH);
    if (end - start === MIN_LENGTH) {
      while (end < text.length && IN_WORD[text.charCodeAt(end)] === 1) end++;
      end = findInWord(text, start, end, spans, field) + MIN_LENGTH + 1;
    } else end = start + MIN_LENGTH;
  }
}

/** Returns where the search goes on. */
function findInWord(text: string, start: number, end: number, spans: Span[], field: string): number {
  const word = text.slice(start, end);
  // Names in code and paths are most of the long words. A key has a digit, or capitals side by side.
  if (!/\d|[A-Z][a-z]?[A-Z]|[a-z]{20}/.test(word)) return end;
  const add = (from: number, to: number) => {
    spans.push({ start: from, end: to, kind: "key" });
    return Math.max(end, to);
  };
  if (matchAt(BASE64_SHAPE, text, start)) return add(start, BASE64_SHAPE.lastIndex);

  const offset = Math.max(0, start - CONTEXT_LENGTH);
  const part = text.slice(offset, end);
  SHAPE.lastIndex = start - offset;
  for (let match = SHAPE.exec(part); match; match = SHAPE.exec(part)) {
    if (!isKey(match[0])) continue;
    add(offset + match.index, offset + SHAPE.lastIndex);
    const secret = /^A[KS]IA/.test(match[0]) ? matchAt(AFTER_AWS_ID, text, end)?.[1] : undefined;
    if (secret && /[A-Z]/.test(secret)) add(AFTER_AWS_ID.lastIndex - secret.length, AFTER_AWS_ID.lastIndex);
  }

  // In quoted JSON, the letter of `\n` is no part of the word.
  const from = text[start - 1] === "\\" && /[nrt]/.test(word.charAt(0)) ? start + 1 : start;
  const to = end - (/\.{1,3}$/.exec(word.slice(-3))?.[0].length ?? 0);
  const isIdField = from === 0 && BEFORE_AN_ID.test(`${field}: `);
  if (isPrefixedKey(text.slice(from, to)) && !isIdField && !BEFORE_AN_ID.test(text.slice(offset, from))) add(from, to);

  const botNumber = /^AA[\w-]{33}$/.test(word) ? BOT_NUMBER.exec(text.slice(offset, from))?.[0] : undefined;
  if (botNumber) return add(from - botNumber.length, to);

  const whole = inBase64(text, from, to);
  const readings: Range[] = whole && whole[1] - whole[0] !== to - from ? [whole, [from, to]] : [[from, to]];
  for (const [left, right] of readings) {
    const before = text.slice(Math.max(0, left - CONTEXT_LENGTH), left);
    if (before.length === CONTEXT_LENGTH && ONLY_BASE64.test(before)) break;
    if (isCalledKey(text.slice(left, right), before, text.slice(right, right + CONTEXT_LENGTH))) {
      return add(left, right + (matchAt(MORE_PARTS, text, right)?.[0].length ?? 0));
    }
  }
  return whole && whole[1] - whole[0] > MAX_PATH_LENGTH ? Math.max(end, whole[1]) : end;
}

/** The whole of a key in base64 that the word is part of, unless it reads as a path. */
function inBase64(text: string, start: number, end: number): Range | undefined {
  const left = runStart(IN_BASE64, text, start, CONTEXT_LENGTH);
  const right = left + (matchAt(BASE64, text, left)?.[0].length ?? 0);
  const isPath = right - left <= MAX_PATH_LENGTH && /(?:^|\/)[a-z]{3,}\//.test(text.slice(left, right));
  return right >= end && !isPath ? [left, right] : undefined;
}
