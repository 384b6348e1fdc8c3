// What the words around a long random word say about it.
import { type Role, roleOfField, roleOfVariable, SERVICES } from "./names.ts";
import { hasIdPrefix } from "./shapes.ts";
import { isHash, isRandom, isScrambled, isSecret } from "./values.ts";

const anyOf = (patterns: readonly RegExp[]) => `(?:${patterns.map(({ source }) => source).join("|")})`;

const SIGNS_IN =
  /client|api|auth\w*|credentials?|wallet|bot|login|connect|sign|hmac|fernet|token\w*|(?:from|set|with)_?\w{0,8}key/
    .source;
// biome-ignore lint/suspicious/noControlCharactersInRegex: this is a terminal's code for a colour
const COLOUR = /(?:\x1b|\\u001b)\[[\d;]*m/g;

/** What only a key follows. */
const BEFORE_A_KEY = new RegExp(
  `${anyOf([
    /hooks\.slack\.com\/\w+\/\w+\/\w+\/(?:\w+\/)?/,
    /discord(?:app)?\.com\/api\/webhooks\/\d+\//,
    /(?:\/IncomingWebhook|\.infura\.io\/v3|\.alchemy\.com\/v2|\/bot\/v2\/hook|\/with\/key)\//,
    /\/bot\d{6,12}:/,
    /[?&](?:appid|code|license)=/,
    /_login\\?["']?[:=] ?\\?["']?/,
    /"username\\?": ?\\?"[^"]+", ?\\?"key\\?": ?\\?"/,
    /\b(?:login|add-authtoken|authenticate)(?: --?[\w-]+)* \\?["']?/,
    /(?:invalid|expired|revoked|bad|with|using|unseal|recovery|Error:) key(?: \d)?:? \W{0,3}/,
    /(?:密钥|令牌|密码|トークン|APIキー)[是为は:： ]{0,3}/,
    // An argument of a call that makes a client or signs in.
    new RegExp(String.raw`(?:${SIGNS_IN}|${SERVICES})\((?:[^()\n=]+, ?)?\\?["']`),
    /secret_?id\W{1,12}/,
    /(?:clé|clave|chave|chiave|schlüssel|jeton|ключ|токен)[^\n:=]{0,60}: \W?/,
  ])}$`,
  "i",
);
/** What follows only a key. */
const AFTER_A_KEY = new RegExp(
  `^\\\\?["'\`]?${anyOf([
    / ?\| ?[^|\n]*(?:--password-stdin|--with-token| login\b)/,
    /(?: as| is|[),;]* +(?:#|\/\/|<-|\()) ?(?:[\w-]+ ){0,2}(?:api[ _-]?key|token|password|secret(?: key)?|private key)\b(?! ?(?:id|hash))/,
    / to (?:sign in|log ?in|authenticate)\b/,
  ])}`,
  "i",
);
/** Keys that are marked before their long word: OpenShift's, Google's refresh token, and a private JSON Web Key. */
const MARKED = /(?:\bsha256~\0[\w-]{43}|\b1\/\/\0(?:0[\w-]{40,})|"(?:[dpqk]|d[pq]|qi)\\*": ?\\*"\0[\w-]{43,})$/;

/** What may stand between a name and its value, in any language or in prose. */
const GAP =
  /(?:[\s:=<>|?*`"'(,\]-]|<\/\w+>|\\[n"']|\b(?:is|was|or|provided|used|created|content|value|default|str|string|SecretStr|b(?=["']))\b){1,32}$/;
const LAST_WORDS = /(?:(?<![\w\\])[\w-]+ )?[\w-]+$/;

/** Words for what is random and no secret. */
const NOT_A_KEY =
  /^(?:\w*ids?|hash\w*|sha\d*|md5|digest|checksum|integrity|commit|rev\w*|etag|fingerprint|thumbprint|sig\w*|nonce|salt|iv|seed|request|trace|session|transaction|tx|address|contract|mint|public|pub|name|version|page|next|cursor|cipher\w*|en(?:coded?|crypted)|base64|data|output|result|flag|answer)$/i;
/** After `for`, these may be whose key it is. Otherwise the word is their id. */
const OWNER = /^(?:user|account|client|project|host|file)$/i;
const MAX_WORDS_BETWEEN = 12;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Whether its neighbours say that a long random word is a key: `| API key | …`, `the token for staging is …`. */
export function isCalledKey(word: string, textBefore: string, after: string): boolean {
  const before = textBefore.replace(COLOUR, "");
  if (MARKED.test(`${before.slice(-16)}\0${word.slice(0, 200)}`)) return true;
  const looksRandom = isRandom(word.replace(/[+/]/g, "")) || UUID.test(word) || isScrambled(word);
  if (!looksRandom || !isSecret("credential", word.replace(/^0x(?=\w{64})/, ""))) return false;
  if (!hasIdPrefix(word) && (BEFORE_A_KEY.test(before) || AFTER_A_KEY.test(after))) return true;
  const named = roleOfNameBefore(before);
  if (named === undefined && (hasIdPrefix(word) || /[\w/]\/$/.test(before))) return false;
  const role = named ?? roleInSentence(before, after);
  if (role === "credential" || role === "password") return true;
  if (role === "token") return !isHash(word);
  return role === "key" && isScrambled(word);
}

const roleOfName = (name: string) => (name === name.toUpperCase() ? roleOfVariable(name) : roleOfField(name));
const wordsOf = (text: string) => text.replace(/([a-z])([A-Z])/g, "$1 $2").match(/[A-Za-z\d]+/g) ?? [];

function roleOfNameBefore(before: string): Role | undefined {
  const gap = GAP.exec(before);
  if (!gap) return undefined;
  const name = LAST_WORDS.exec(before.slice(0, gap.index))?.[0] ?? "";
  // After a comma or a line end, a name without a colon is only the item before.
  const isNextItem =
    /^[^:=>]*(?:\n|\\n)/.test(gap[0]) || (gap[0].includes(",") && !/^\\?["'], ?(?:b|default=)?\\?["']$/.test(gap[0]));
  if (isNextItem) return undefined;
  const role = roleOfName(name);
  if (role !== "unknown" && role !== "key") return role;
  if (NOT_A_KEY.test(wordsOf(name).at(-1) ?? "")) return "ordinary";
  // A variable is seldom set to a scrambled word that is no key, whatever its name.
  const isVariable = /^=["']?$/.test(gap[0]) && /(?:^| )[A-Z][A-Z\d_]{2,}$/.test(name);
  return role === "key" || isVariable || /^key$/i.test(name) ? "key" : undefined;
}

/** The role of the last credential that the text before the word names, in its own line or in what introduces that. */
function roleInSentence(before: string, after: string): Role | undefined {
  const lines = before.split(/\r?\n|\\n/);
  const own = lines.at(-1) ?? "";
  const standsAlone = /^[\s`"']*$/.test(own) && /^\S*[ \t]*(?:$|[\r\n])/.test(after);
  const line = standsAlone ? (lines.findLast((one) => /\w/.test(one) && !one.startsWith("```")) ?? "") : own;
  const isCommand = /(?:^|[$#>] )(?:sudo )?(?:cat|echo|printenv|gh|gcloud|az|pass|kubectl|jq) /.test(line);
  // Only what is marked as the value of a credential counts as one if it also reads as a digest.
  const isValue = standsAlone
    ? isCommand || line.trimEnd().endsWith(":")
    : /(?:^[^{}=;]*|\S )(?::|\bis|\bwas|\bto)[\s`"'*]*$/.test(own);
  const isField = /["'] ?:|\w=/.test(line) && !isCommand;
  const words = wordsOf(isField && /value\W*$/i.test(own) ? before : standsAlone && !isValue ? "" : line);

  for (let index = words.length - 1; index >= Math.max(0, words.length - MAX_WORDS_BETWEEN); index--) {
    const word = words[index] as string;
    const role = /^keys?$|^tokens?$|^secret$|^password$|^credentials?$/i.test(word)
      ? roleOfField(`${words[index - 1] ?? "the"} ${word}`)
      : undefined;
    if (role === "ordinary" || role === "unknown") return undefined;
    if (role) return isField || !isValue ? "key" : role === "token" && standsAlone ? "credential" : role;
    if (NOT_A_KEY.test(word) && !/^key$/i.test(words[index - 1] ?? "")) return undefined;
    if (OWNER.test(word) && index === words.length - 1 && !isValue) return undefined;
  }
  return undefined;
}
