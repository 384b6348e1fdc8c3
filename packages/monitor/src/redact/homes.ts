import { REDACTED } from "./credentials.ts";
import { escapeRegExp, plainestPart, type Scrubber } from "./echoes.ts";

/** The accounts of images and machines. They name nobody. */
const NOBODY =
  /^(admin|agent|app|appuser|coder|default|ec2-user|jovyan|linuxbrew|node|public|root|runner|sandbox|shared|ubuntu|user|username|vscode|you)$/i;

// Backslashes double each time that a text is quoted as JSON.
const SLASH = String.raw`(?:\\{0,8}/|\\{1,8})`;
/** Not the middle of a URL or of a longer path. `\n` may stand before it in quoted JSON. */
const START = String.raw`(?<=^|[^\w.~/\\-]|\\[nrt]|file://)`;
const PARENT = String.raw`${START}(?:(?:\\{0,8}/)(?:home|Users)|(?:[A-Za-z]:|/mnt/[a-z])${SLASH}Users)${SLASH}`;
const END = String.raw`(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])`;
/** A backslash continues only a Windows path. Elsewhere it starts an escape, such as `\n`. */
const GOES_ON = String.raw`(?=\\{0,8}/|(?<=\\[^\\/]+)\\)`;
const HOME_PATH = new RegExp(String.raw`${PARENT}(\p{L}[\p{L}\p{N}._-]{0,63})${GOES_ON}`, "gu");

/** The names of the home folders that a text has a path into. */
export function homeNames(text: string): string[] {
  if (!/home[\\/]|Users[\\/]/.test(text)) return [];
  return [...new Set(Array.from(text.matchAll(HOME_PATH), ([, name = ""]) => name))].filter(
    (name) => !NOBODY.test(name),
  );
}

/** Replaces these names where they name a home folder, and nowhere else. */
export function homeScrubber(names: readonly string[]): Scrubber {
  return scrubberOf(PARENT, names);
}

/** Replaces the last part of a home folder, wherever that folder is. */
export function ownHomeScrubber(home: string): Scrubber[] {
  const parts = home.split(/[\\/]+/).filter((part, index) => part !== "" || index === 0);
  const name = parts.pop();
  if (!name || parts.length < 2 || NOBODY.test(name)) return [];
  return [scrubberOf(START + parts.map((part) => escapeRegExp(part) + SLASH).join(""), [name])];
}

function scrubberOf(parent: string, names: readonly string[]): Scrubber {
  const pattern = new RegExp(`(${parent})(?:${names.map(escapeRegExp).join("|")})${END}`, "gu");
  const needles = names.map(plainestPart);
  const mayMatch = (text: string) => needles.some((needle) => text.includes(needle));
  return { mayMatch, scrub: (text) => (mayMatch(text) ? text.replace(pattern, `$1${REDACTED}`) : text) };
}
