export const REDACTED = "[REDACTED]";

/** A shorter value would match ordinary text by chance. */
const MIN_SECRET_LENGTH = 8;

const CREDENTIAL_WORD =
  /(^|_)(keys?|pass|pat|auth|authorization|signature|sig)(_|$)|(apikey|token|secrets?|password|passwd|passphrase|credentials?|cookie)(_|$)/;

/** `API_KEY_FILE` and `AUTH_MODE` say something about a credential, and are not one. */
const ABOUT_SOMETHING =
  /(^|_)(var|env|file|path|dir|sock|url|host|endpoint|mode|type|method|name|user|username|header|(?<!key_)id|sha|hash|commit|revision|version|digest)$/;

/** Among all of a config's fields the test is stricter, or `eos_token` and `answer_key` would pass it. */
const CREDENTIAL_FIELD =
  /(^|_)((api|access|private|secret)_?key|(access|api|auth|bearer|hf|refresh|session)_token|secret|password|passwd|authorization)$|^token$/;

/** Stand-ins for a credential that are also everyday words. */
const PLACEHOLDER = /^(assistant|disabled|function|optional|password|postgres|required|undefined)$/i;

const snakeCase = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z\d]+/g, "_")
    .toLowerCase();

export const isCredentialField = (key: string): boolean => CREDENTIAL_FIELD.test(snakeCase(key));

/** Whether the name of a header, variable or query parameter says that it holds a credential. */
export function isCredentialName(name: string): boolean {
  const words = snakeCase(name);
  return CREDENTIAL_WORD.test(words) && !ABOUT_SOMETHING.test(words);
}

/** Whether a value is too random to be a setting, whatever it is called. */
export function looksLikeToken(name: string, value: string): boolean {
  if (ABOUT_SOMETHING.test(snakeCase(name)) || !/^(Bearer )?\w[\w+/=.-]+$/.test(value)) return false;
  if (/^(Bearer |sk-|hf_|pit_|gh[pousr]_|xox[a-z]-)/.test(value)) return true;
  return (value.match(/[A-Za-z\d]{16,}/g) ?? []).some((run) => /\d[A-Za-z]+\d/.test(run));
}

/** The texts by which a credential may be echoed: all of it, the part after `Bearer`, each cookie. */
export function echoesOf(name: string, value: string): string[] {
  const whole = value.trim();
  const token = /^(?:Bearer|Basic|Token|Api-?Key) +(\S+)$/i.exec(whole)?.[1];
  const cookies = /cookie/i.test(name)
    ? Array.from(whole.matchAll(/([^\s=;]+)=([^\s;]+)/g))
        .filter(
          ([, key = "", part = ""]) => /sess|sid/i.test(key) || isCredentialName(key) || looksLikeToken(key, part),
        )
        .map(([, , part = ""]) => part)
    : [];
  const isPath = /^(~|\.{0,2})\/[\w.-]+\/[\w./-]*\.\w+$/.test(whole);
  return [token ?? whole, ...cookies].filter(
    (text) => text.length >= MIN_SECRET_LENGTH && !text.includes(REDACTED) && !PLACEHOLDER.test(text) && !isPath,
  );
}

/** Masks the password, bare token and credential parameters of each URL in a text, and reports them. */
export function maskUrls(text: string, found: (name: string, value: string) => void): string {
  if (!text.includes("://")) return text;
  const mask = (name: string, value: string) => {
    found(name, value);
    found(name, decoded(value));
    return REDACTED;
  };
  return text.replace(/:\/\/[^\s"'<>]+/g, (url) =>
    url
      .replace(/^(:\/\/[^/?#:@]*:)([^/?#]+)@/, (_, user, password) => `${user}${mask("password", password)}@`)
      .replace(/^:\/\/([^/?#:@]{16,})@/, (_, token) => `://${mask("token", token)}@`)
      .replace(/([?&])([\w.-]+)=([^&#]+)/g, (pair, mark, name, value) =>
        isCredentialName(name) ? `${mark}${name}=${mask(name, value)}` : pair,
      ),
  );
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
