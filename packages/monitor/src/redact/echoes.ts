import { REDACTED } from "./credentials.ts";

/** One thing to take out of text. */
export interface Scrubber {
  scrub(text: string): string;
  /** False if no string in this JSON text needs `scrub`. Much cheaper than looking at each. */
  mayMatch(json: string): boolean;
}

/** How many times over a secret may have been quoted as JSON inside a string. */
const MAX_QUOTING = 3;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Replaces these texts, as they are and as they look inside JSON or a URL. */
export function literalScrubber(secrets: readonly string[]): Scrubber {
  const forms = [...new Set(secrets.flatMap(formsOf))].sort((a, b) => b.length - a.length);
  // Matching the marker too keeps a second pass from finding a secret inside it.
  const pattern = new RegExp([...forms, REDACTED].map(escapeRegExp).join("|"), "g");
  const needles = secrets.map(plainestPart);
  return {
    scrub: (text) => text.replace(pattern, REDACTED),
    mayMatch: (json) => needles.some((needle) => json.includes(needle)),
  };
}

export function patternScrubber(source: RegExp): Scrubber {
  const pattern = new RegExp(source, `${source.flags.replace(/[gy]/g, "")}g`);
  return { scrub: (text) => text.replace(pattern, (match) => match && REDACTED), mayMatch: () => true };
}

function formsOf(secret: string): string[] {
  const forms = new Set([secret]);
  for (let depth = 0; depth < MAX_QUOTING; depth++) {
    for (const form of [...forms]) {
      const quoted = JSON.stringify(form).slice(1, -1);
      const ascii = quoted.replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
      forms.add(quoted).add(ascii).add(ascii.replaceAll("/", "\\/"));
    }
  }
  return [...forms, encodeURIComponent(secret.toWellFormed())];
}

/** The longest stretch that every form of a text has in common. */
export function plainestPart(text: string): string {
  return text.split(/[^\w-]+/).reduce((longest, part) => (part.length > longest.length ? part : longest));
}

/** JSON may spell even a letter as an escape, which hides it from a search of the text. */
export const hasEscapedLetters = (json: string): boolean => /\\u00(2d|3\d|[46][1-9a-f]|[57][\da]|5f)/i.test(json);
