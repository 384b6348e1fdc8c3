import { shortHash } from "@episodekit/samples/spans";

const MAX_KEY_CHARS = 250;

/** Signs that are common in upstream's names: `pass@4`, `pass^4`, `env+taskset`. */
const WORDS: Readonly<Record<string, string>> = { "@": "_at_", "^": "_hat_", "+": "_plus_" };
const SIGNS = Object.fromEntries(Object.entries(WORDS).map(([sign, word]) => [word, sign]));

const REFUSED_CHARACTERS = /[^\p{L}\p{N}_.:/ -]/gu;
/** MLflow refuses a key that is not a plain relative path. */
const REFUSED_PATHS = /^$|^\/|^\.\.|\/$|\/\/|(^|\/)\.\.?(\/|$)/;

/**
 * A name as MLflow takes it for a metric or parameter. One that loses more than a sign, or would become one of
 * `others`, ends in a hash of itself, so that two series stay apart.
 */
export function toKey(name: string, others: { has(name: string): boolean }): string {
  const spelled = name.replace(/[@^+]/g, (sign) => WORDS[sign] ?? sign);
  const plain = spelled.replace(REFUSED_CHARACTERS, "_");
  const key = REFUSED_PATHS.test(plain) ? plain.replace(/[./]/g, "_") || "_" : plain;
  const readBack = key.replace(/_(at|hat|plus)_/g, (word) => SIGNS[word] ?? word);
  if (key.length <= MAX_KEY_CHARS && (key === name || (readBack === name && !others.has(key)))) return key;
  return `${key.slice(0, MAX_KEY_CHARS - 7).replace(/[\ud800-\udbff]$/, "")}_${shortHash(6, name)}`;
}

/** A key for a server on Windows, which refuses a colon. */
export const withoutColons = (key: string) => toKey(key.replaceAll(":", "="), new Set());
