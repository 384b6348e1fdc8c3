// A search for keywords reads every letter, and would slow `push` by a tenth. Punctuation is rarer, and found far faster.

/** Three letters of each word that a credential's name may hold. `val` is for a pair of `name` and `value`. */
const KEYWORDS = ["key", "tok", "sec", "pas", "pwd", "_pw", "aut", "cre", "coo", "sig", "_pa", "jwt", "val"];
const MAX_NAME_LENGTH = 48;
const MAX_GAP = 24;
const BEFORE_A_SPACE = /--[a-z][\w-]{1,48}(?= |\\*["'],)|\b(?:[Bb]earer|[Pp]assword)(?= )/g;

/** Which ASCII characters a pattern matches. */
export function charTable(pattern: RegExp): (text: string, at: number) => boolean {
  const table = Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
  return (text, at) => {
    const code = at >= 0 && at < text.length ? text.charCodeAt(at) : 128;
    return code < 128 && table[code] === 1;
  };
}

const isInName = charTable(/[\w-]/);
const isInGap = charTable(/[ \t"'\\\]]/);

/** Five bits a letter, which ignores case. */
const withLetter = (trigram: number, code: number) => ((trigram << 5) | (code & 31)) & 0x7fff;
const IS_KEYWORD = new Uint8Array(0x8000);
for (const word of KEYWORDS)
  IS_KEYWORD[[...word].reduceRight((sum, char) => withLetter(sum, char.charCodeAt(0)), 0)] = 1;

export function nameStart(text: string, end: number): number {
  let start = end;
  while (end - start < MAX_NAME_LENGTH && isInName(text, start - 1)) start--;
  return start;
}

function hasKeyword(text: string, end: number): boolean {
  let trigram = 0;
  for (let at = end - 1; end - at <= MAX_NAME_LENGTH && isInName(text, at); at--) {
    trigram = withLetter(trigram, text.charCodeAt(at));
    if (IS_KEYWORD[trigram] === 1) return true;
  }
  return false;
}

/** Where each name ends that may be a credential's and have a value after it, in order. */
export function candidateNameEnds(text: string): number[] {
  const ends: number[] = [];
  for (const mark of [":", "=", ">"]) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      let end = at;
      while (at - end < MAX_GAP && isInGap(text, end - 1)) end--;
      if (hasKeyword(text, end)) ends.push(end);
    }
  }
  if (["--", "Bearer ", "bearer ", "assword "].some((part) => text.includes(part))) {
    for (const { 0: name, index } of text.matchAll(BEFORE_A_SPACE)) ends.push(index + name.length);
  }
  return ends.length > 1 ? ends.sort((a, b) => a - b) : ends;
}
