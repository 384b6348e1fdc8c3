import type { Role } from "./names.ts";
import { REDACTED } from "./spans.ts";

/** A shorter value would match ordinary text by chance. */
const MIN_LENGTH = 8;

/** `${KEY}`, `<your key>`, `<|im_end|>`, `%s`, `****` and `sk-...abcd` stand for something else. */
const TEMPLATE =
  /^(?:\$[A-Z_]+$|\$[a-z_]+$|\$[{(]|%\(?\w*\)?s(?:$|\W)|%\w+%$|[<[{].*[>\]}]$|\{\{|\W*$)|\*{3}|\.{3}|…|x{6}|X{6}|EXAMPLE(?:KEY)?$/s;
const VARIABLE_NAME = /^(?:[A-Z][A-Z\d]*_[A-Z\d_]*(?:KEY|TOKEN|SECRET|PASSWORD|PASS)|X-[\w-]+-(?:Key|Token))$/;
const STAND_IN =
  /^(?:(?:my|the|new|old|db|test|user)?[_-]?(?:pass|passwd|password|pwd|secret|token|key|api[_-]?key)|assistant|disabled|function|optional|postgres|required|undefined|none|null|nil|true|false|yes|no|str|string|text|hidden|test|root|admin|guest|example|lm-studio|!secret|!vault|0x[\da-f]{40})$/i;
const STAND_IN_WORD =
  /(?:^|[^a-z])(?:your|dummy|placeholder|change_?-?me|replace|insert|here|not|no|unused|empty|redacted|todo)(?:[^a-z]|$)/i;
const LOCATION =
  /^(?:(?:~|\.{0,2})\/[\w.-]+\/[\w./-]*$|[A-Za-z]:\\|[a-z][a-z\d+]{1,15}:\/\/)|\.(?:json|pem|txt|csv|ya?ml|key|py)$/;

/** A value is judged by its start, which bounds the work on a long one. */
const JUDGED_LENGTH = 512;

/** Whether a text has a long run that no person would make up as a name. */
export function isRandom(value: string): boolean {
  return (value.slice(0, JUDGED_LENGTH).match(/[A-Za-z\d]{16,}/g) ?? []).some((run) => {
    if (isCamelCase(run)) return false;
    if (/\d[A-Za-z]+\d/.test(run)) return true;
    const capitals = run.replace(/[^A-Z]/g, "").length / run.length;
    return capitals > 0.3 && capitals < 0.75;
  });
}

/** Whether capitals, small letters and digits follow one another as they do by chance, and not as in a name. */
export function isScrambled(value: string): boolean {
  const start = value.slice(0, 40);
  if (isIdentifier(start) || /^[a-z]*(?:[A-Z][a-z]+)+$|\.|[a-z]{5}.*[a-z]{5}/.test(start)) return false;
  const changes = start.match(/[a-z][A-Z\d]|\d[A-Z]/g)?.length ?? 0;
  return changes >= start.length / 7 && /[A-Z].*[A-Z]/.test(start) && /[a-z]/.test(start);
}

/** `CreateOAuth2TokenCommand`: mostly words that start with a capital. */
function isCamelCase(value: string): boolean {
  const words = value.match(/(?:^|[A-Z])(?=[a-z]{0,3}[aeiouy]|(?<=[AEIOU]))[a-z]{2,12}(?![a-z])/g) ?? [];
  const letters = words.join("");
  const vowels = letters.replace(/[^aeiouy]/gi, "");
  return words.length > 1 && letters.length >= 0.7 * value.length && vowels.length >= 0.25 * letters.length;
}

function isStandIn(value: string): boolean {
  if (value.includes(REDACTED) || TEMPLATE.test(value) || STAND_IN.test(value)) return true;
  return value.length < 64 && (VARIABLE_NAME.test(value) || (!/\d/.test(value) && STAND_IN_WORD.test(value)));
}

/** `customer`, `end_of_turn`, `userId2`. */
export function isIdentifier(value: string): boolean {
  if (value.length > 64) return false;
  const plain = /^_{0,2}(?:[A-Za-z][a-z]*(?:_[a-z]+|[A-Z][a-z]+)*|[A-Z][A-Z_]*)(?:_?v?\d{1,2})?$/;
  return plain.test(value) || (/^[A-Za-z][\w.]*$/.test(value) && isCamelCase(value));
}

/** Words and numbers in one case, such as `orders-2024-q1`. */
export const isSlug = (value: string) =>
  (value === value.toLowerCase() || value === value.toUpperCase()) &&
  value.split(/[\W_]+/).every((part) => /^(?:[a-z]*\d*|\d+[a-z]{1,2})$/i.test(part));

/** A password is a secret unless it is a stand-in. A key or token is one only if it looks like one. */
export function isSecret(role: Role, whole: string): boolean {
  const value = whole.slice(0, JUDGED_LENGTH);
  if (role === "ordinary" || role === "unknown" || isStandIn(value)) return false;
  if (role === "password") return !/^~?\/[\w.-]+\/|(?:^|\s)passwords?\s|\spasswords?\b/i.test(value);
  if (value.length < MIN_LENGTH || (LOCATION.test(value) && !isRandom(value.split("/", 2).join("")))) return false;
  if (/\s/.test(value)) return role === "credential" && isRandom(value);
  if (isRandom(value)) return true;
  if (role === "credential") return value.length >= 20 ? !/^[a-z]+_[a-z_]+$/.test(value) : !isWordOrNumber(value);
  if (!/\d/.test(value) || !/[A-Za-z]/.test(value) || isIdentifier(value) || /[^\w+/=.:~%!@#$-]/.test(value))
    return false;
  return role === "token" ? value.length >= 10 : value.length >= 12 && (!isSlug(value) || isHash(value));
}

/** Whether a value that is named as a key could be one, however it looks. */
export const mayBeKey = (value: string): boolean =>
  value.length >= MIN_LENGTH && value.length <= JUDGED_LENGTH && !isStandIn(value) && !LOCATION.test(value);

/** Pairs of consonants that words seldom hold. With two of them, or one in a long run, letters alone are no word. */
const RARE_PAIR = /(?!(.)\1|ck|[cfpx]t|dg|x[cp])(?=[bcdfgjkpqtvwxz][bcdfgjkpqtvxz])/g;

function isWordOrNumber(value: string): boolean {
  return (
    (isIdentifier(value) || /^(?:\p{L}+|\d{1,15})$/u.test(value)) &&
    (value.match(RARE_PAIR)?.length ?? 0) < (/^[a-z]{16,}$/.test(value) ? 1 : 2)
  );
}

/** A digest or a UUID. */
export const isHash = (value: string): boolean => /^[\da-f-]{16,128}$/i.test(value);

/** Whether a secret is distinct enough to be taken out wherever it appears, and not only where it is named. */
export const isDistinct = (secret: string): boolean =>
  secret.length >= MIN_LENGTH || (secret.length >= 6 && /[A-Za-z]/.test(secret) && /[^A-Za-z]/.test(secret));

/** What may stand before the token in an `Authorization` header. */
export const SCHEME = /^(?:Bearer|Basic|Token|Bot|(?:Api-?)?Key|OAuth|SSWS|Splunk|Negotiate|NTLM) +(?=\S)/i;

/** The secrets in a named value: all of it, the part after `Bearer`, or each session cookie. */
export function secretsIn(name: string, role: Role, value: string): string[] {
  const whole = value.trim();
  if (role !== "ordinary" && /cookies?$/i.test(name) && /=[^=]/.test(whole)) {
    return whole.split(/; */).flatMap((cookie) => {
      const at = cookie.indexOf("=");
      const part = cookie.slice(at + 1);
      return isSecret(/sess|sid|token|auth|jwt|key/i.test(cookie.slice(0, at)) ? "credential" : "key", part)
        ? [part]
        : [];
    });
  }
  const token = role === "password" ? whole : whole.replace(SCHEME, "");
  return isSecret(role, token) ? [token] : [];
}
