/** Controls that a terminal obeys, line separators, and the marks that reorder text. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/**
 * Text that is safe to show in a terminal: each control character becomes a visible escape. It stays on
 * one line, unless `multiline` lets line feeds and tabs through.
 */
export function printable(text: string, { multiline = false }: { readonly multiline?: boolean } = {}): string {
  return text.replace(UNSAFE, (char) => {
    if (multiline && (char === "\n" || char === "\t")) return char;
    return NAMED[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}
