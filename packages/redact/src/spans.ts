import type { RedactionKind } from "./report.ts";

export const REDACTED = "[REDACTED]";

/** A stretch of a text that is to be replaced. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly kind: RedactionKind;
}

/** The span of a match, or of the group that ends it. */
export function spanOf(match: RegExpExecArray, kind: RedactionKind, last = match[0]): Span {
  const end = match.index + match[0].length;
  return { start: end - last.length, end, kind };
}

/** Spans that overlap become one replacement, so a secret that holds another leaves nothing behind. */
export function replaceSpans(text: string, spans: readonly Span[], onReplace: (kind: RedactionKind) => void): string {
  let result = "";
  let done = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start === span.end || isInMarker(text, span)) continue;
    if (span.start >= done) {
      result += text.slice(done, span.start) + REDACTED;
      onReplace(span.kind);
    }
    done = Math.max(done, span.end);
  }
  return result + text.slice(done);
}

/** Leaving earlier markers alone makes a second pass change nothing. */
function isInMarker(text: string, { start, end }: Span): boolean {
  return text.slice(Math.max(0, end - REDACTED.length), start + REDACTED.length).includes(REDACTED);
}

/** What a sticky pattern matches at an index. */
export function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
