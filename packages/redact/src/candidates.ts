// Finds the names that may be a credential's from the punctuation after them, since words such as `key` are too common.

/** Three letters of each word that a credential's name may hold. `val` is for a pair of `name` and `value`. */
const KEYWORDS = ["key", "tok", "sec", "pas", "pwd", "_pw", "aut", "cre", "coo", "sig", "_pa", "jwt", "psk", "val"];
const MAX_NAME_LENGTH = 48;
const MAX_GAP = 24;
const MARKS = [":", "=", ">"];
const BEFORE_A_SPACE = /--[a-z][\w-]{1,48}(?= |\\*["'],)|\b[Bb]earer(?= )/g;

/** By character code, 1 for the ASCII characters that a pattern matches. */
export function charTable(pattern: RegExp): Uint8Array {
  const table = new Uint8Array(0x10000);
  for (let code = 0; code < 128; code++) table[code] = Number(pattern.test(String.fromCharCode(code)));
  return table;
}

const IN_NAME = charTable(/[\w-]/);
const IN_GAP = charTable(/[ \t"'\\\]]/);

/** Where the characters of a table that lead up to `end` start, at most `max` of them. */
export function runStart(table: Uint8Array, text: string, end: number, max: number): number {
  const limit = Math.max(0, end - max);
  let start = end;
  while (start > limit && table[text.charCodeAt(start - 1)] === 1) start--;
  return start;
}

export const nameStart = (text: string, end: number): number => runStart(IN_NAME, text, end, MAX_NAME_LENGTH);

/** Five bits a letter, which ignores case. */
const withLetter = (trigram: number, code: number) => ((trigram << 5) | (code & 31)) & 0x7fff;
const IS_KEYWORD = new Uint8Array(0x8000);
for (const word of KEYWORDS)
  IS_KEYWORD[[...word].reduceRight((sum, char) => withLetter(sum, char.charCodeAt(0)), 0)] = 1;

function hasKeyword(text: string, end: number): boolean {
  let trigram = 0;
  for (let at = end - 1; at >= 0 && end - at <= MAX_NAME_LENGTH; at--) {
    const code = text.charCodeAt(at);
    if (IN_NAME[code] === 0) break;
    trigram = withLetter(trigram, code);
    if (IS_KEYWORD[trigram] === 1) return true;
  }
  return false;
}

/** Where each name ends that may be a credential's and have a value after it, in order. */
export function candidateNameEnds(text: string): number[] {
  const ends: number[] = [];
  for (const mark of MARKS) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      const end = runStart(IN_GAP, text, at, MAX_GAP);
      if (hasKeyword(text, end)) ends.push(end);
    }
  }
  if (text.includes("--") || text.includes("Bearer ") || text.includes("bearer ")) {
    for (const { 0: name, index } of text.matchAll(BEFORE_A_SPACE)) ends.push(index + name.length);
  }
  return ends.length > 1 ? ends.sort((a, b) => a - b) : ends;
}
