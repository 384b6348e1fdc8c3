// Searching a text once for each rule would take ten times as long as parsing it. So one pass looks for the keywords
// of all rules, and a rule runs only on a text that has one of its own.
import type { Span } from "./spans.ts";

/** A way to find secrets, which cannot match unless the text has one of its keywords, in any case. */
export interface Rule {
  readonly keywords: readonly string[];
  find(text: string, spans: Span[]): void;
}

/** The hash holds the last four characters, without their case. */
const HASHED_LENGTH = 4;
const nextHash = (hash: number, code: number) => ((hash << 4) ^ (code | 32)) & 0xffff;

/** Makes a function that gives the rules whose keywords a text has. */
export function ruleSelector(rules: readonly Rule[]): (text: string) => Iterable<Rule> {
  const entries = rules.flatMap((rule) => rule.keywords.map((keyword) => ({ rule, keyword })));
  const short = entries.filter(({ keyword }) => keyword.length < HASHED_LENGTH);
  const isEnding = new Uint8Array(0x10000);
  const byEnding = new Map<number, typeof entries>();
  for (const entry of entries.filter((entry) => !short.includes(entry))) {
    const hash = [...entry.keyword].reduce((sum, char) => nextHash(sum, char.charCodeAt(0)), 0);
    isEnding[hash] = 1;
    byEnding.set(hash, [...(byEnding.get(hash) ?? []), entry]);
  }

  return (text) => {
    let selected: Set<Rule> | undefined;
    for (let at = 0, hash = 0; at < text.length; at++) {
      hash = nextHash(hash, text.charCodeAt(at));
      if (isEnding[hash] === 0) continue;
      for (const { rule, keyword } of byEnding.get(hash) ?? []) {
        if (!endsWithKeyword(text, at + 1, keyword)) continue;
        selected ??= new Set();
        selected.add(rule);
      }
    }
    for (const { rule, keyword } of short)
      if (text.includes(keyword)) selected = (selected ?? new Set<Rule>()).add(rule);
    return selected ?? [];
  };
}

function endsWithKeyword(text: string, end: number, keyword: string): boolean {
  if (end < keyword.length) return false;
  for (let back = 1; back <= keyword.length; back++) {
    if ((text.charCodeAt(end - back) | 32) !== (keyword.charCodeAt(keyword.length - back) | 32)) return false;
  }
  return true;
}
