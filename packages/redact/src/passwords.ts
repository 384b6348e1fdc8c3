// Passwords that no assignment names: those in commands, calls, addresses and sentences.
import type { Rule } from "./keywords.ts";
import { type Span, spanOf } from "./spans.ts";
import { isIdentifier, isScrambled, isSecret } from "./values.ts";

const QUOTE = String.raw`\\{0,7}["']`;
const VALUE = String.raw`([^\s"'\\]{1,256})`;

/** A rule whose pattern ends in a group that holds the password. `accepts` can ask more of that. */
function rule(keywords: readonly string[], pattern: RegExp, accepts = (_: string) => true): Rule {
  const find = (text: string, spans: Span[]) => {
    for (const match of text.matchAll(pattern)) {
      const value = match[1] as string;
      // A short number is a port.
      if (!isSecret("password", value) || /^\d{1,5}$/.test(value) || !accepts(value)) continue;
      spans.push(spanOf(match, "password", value));
    }
  };
  return { keywords, find };
}

/** A password that follows this text, with or without a quote. */
const after = (keywords: readonly string[], { source }: RegExp) =>
  rule(keywords, new RegExp(String.raw`\b(?:${source})(?:${QUOTE})?${VALUE}`, "g"));

/** A password that follows this flag of one of these programs. */
const flag = (programs: readonly string[], { source }: RegExp) =>
  after(
    programs.map((program) => program.padEnd(4)),
    new RegExp(String.raw`(?:${programs.join("|")})\w{0,8} (?:[^\n|;]{0,400}? )?(?:${source})`),
  );

const WORDS_FOR_PASSWORD = [
  "password",
  "passwort",
  "passphrase",
  "passcode",
  "contraseña",
  "mot de passe",
  "пароль",
  "密码",
  "パスワード",
];
/** `The password for the admin account has been set to`, or a name in a table, a call or XML. */
const PASSWORD_LEAD = [
  `(?:${WORDS_FOR_PASSWORD.join("|")})`,
  /(?: (?:for|of|on|to the) \S{1,64}(?: \w{1,16}){0,2}?(?= is| was| to|:))?/.source,
  /(?: (?:is|was|has|been|ist|es|est|set|reset|changed|to|now|still)\b){0,4}/.source,
  /(?:[ \t:：=*`"'|,是为は]|\\["']|value=|<\/\w{1,8}>\s{0,16}<\w{1,8}>){1,12}/.source,
].join("");
/** `Credentials: admin /`. */
const LOGIN_LEAD = /(?:credentials|login|log in)(?: (?:are|is|with|as))?:? `?[\w.@-]{1,64}`?(?: ?\/ ?|:)`?/.source;
const WORD_IN_PROSE = /([^\s"'`\\<|]{7,63}[^\s"'`\\<|.,;:)*。，])/.source;

export const PASSWORD_RULES: readonly Rule[] = [
  flag(["curl"], /(?:-[uU]|--(?:proxy-)?user)[ =]?\\{0,7}["']?[\w.@-]{1,64}:/),
  flag(["mysql", "mariadb"], /-p/),
  flag(
    [
      "sshpass",
      "docker login",
      "podman login",
      "registry login",
      "az login",
      "oc login",
      "mongo",
      "twine upload",
      "cqlsh",
    ],
    /-p ?(?!-)/,
  ),
  flag(["sqlcmd", "unzip", "zip", "ipmitool", "mosquitto_"], /-P ?/),
  flag(["lftp"], /-u \\{0,7}["']?[\w.@-]{1,64},/),
  flag(["ldap"], /-w /),
  flag(["redis-cli"], /-a /),
  flag(["smbclient", "rpcclient"], /-U \\{0,7}["']?[\w.\\/-]{1,64}%/),
  flag(["openssl"], /-pass(?:in|out|word)? pass:/),
  flag(["keytool", "jarsigner"], /-\w{0,4}(?:store|key)pass /),
  after(["htpasswd"], /htpasswd -\w{0,4}b\w{0,4} (?:-\w+ )?\S{1,200} \w{1,64} /),
  after(["-SecureString"], /ConvertTo-SecureString (?:-String )?(?=\\{0,7}["'])/),
  after(
    ["sudo -S", "-stdin"],
    /echo (?:-n )?(?=\S{1,256} ?\| ?(?:sudo -S|[^|\n]{0,200}(?:--password-|passwd --)stdin))/,
  ),
  after(["chpasswd"], /echo \\{0,7}["']?\w{1,64}:(?=\S{1,256} ?\| ?(?:sudo )?chpasswd)/),
  after(["net user", "add_user"], /(?:net user|rabbitmqctl add_user) \w{1,64} (?![/-])/),
  after(["mc alias", "mc config"], /mc (?:alias set|config host add) \S{1,64} \S{1,200} \S{1,64} /),
  after(["requirepass"], /(?<=^|\n|--)requirepass |nrequirepass /),
  after(["IDENTIFIED"], /IDENTIFIED (?:WITH \w{1,32} )?BY /),
  after([" PASSWORD"], /(?:WITH|ENCRYPTED|LOGIN) PASSWORD (?:= ?)?(?=\\{0,7}["'])/),
  // `.netrc`, Oracle's and Go's addresses of a database, and `.pgpass`.
  after(["machine "], /machine \S{1,200}\s{1,8}login \S{1,200}\s{1,8}password /),
  rule(["sqlplus", "jdbc:oracle"], /(?:sqlplus (?:-\w )?|jdbc:oracle:\w{1,8}:)\w{1,64}\/([^\s@"'\\]{1,256})(?=@)/g),
  rule(["@tcp("], /\b\w{1,64}:([^\s"'\\]{1,256})(?=@tcp\()/g),
  rule([":5432:", ":5433:", ":6432:"], /:[56]43\d:[\w*-]{1,64}:[\w*-]{1,64}:([^\s:"'\\]{6,256})/g),
  // A hash in `/etc/shadow` or `.htpasswd`.
  rule([":$1$", ":$5$", ":$6$", ":$y$", ":$2y", ":$apr1"], /\w:(\$(?:[156y]|2y|apr1)\$[\w./$=]{20,256})/g),
  // The client secret of a Microsoft Entra application.
  rule(["Q~"], /(?<![\w~.-])([\w~.-]{3}\dQ~[\w~.-]{30,33}[\w~-])/g),
  rule(
    ["mnemonic", "phrase"],
    /(?:mnemonic|(?:seed|recovery)[ _]phrase)(?: is)?\\?["']? ?[:=]\s{0,8}\\?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/gi,
  ),
  // Code and prose can stand where the rest do.
  rule(
    ["auth", "login(", "credential", "connect"],
    /\((?<=(?:auth ?= ?|Auth|[Ll]ogin|authenticate|Credentials?|[Cc]onnect(?:ion)?)\()(?:[^()\n]{1,200}?, ?)?\\{0,7}["'][\w.@-]{1,64}\\{0,7}["'], ?\\{0,7}["'](?=[^\s"'\\]{0,64}[A-Z!@#$%])([^\s"'\\]{1,256})(?=\\{0,7}["'][,)])/g,
    looksLikePassword,
  ),
  rule(
    ["pass:", "pass=", "pass =", 'pass"', "pass'", "pass\\", "pwd:", "pwd=", "pwd ="],
    new RegExp(String.raw`\b(?:pass|pwd)(?:${QUOTE})? ?[:=] ?(?:${QUOTE})?${WORD_IN_PROSE}(?=$|[\s"'\\,;])`, "gi"),
    (value) => looksLikePassword(value) && !/^test|_|::/i.test(value),
  ),
  rule(WORDS_FOR_PASSWORD, new RegExp(PASSWORD_LEAD + WORD_IN_PROSE, "gi"), looksLikePassword),
  // A sentence about a password that ends in a colon, and one word after it.
  rule(
    WORDS_FOR_PASSWORD,
    /\bpassword [^\n:]{1,120}:(?:\s|\\n){1,8}([^\s"'`\\]{8,64})(?=$|[\r\n]|\\n)/gi,
    (value) => looksLikePassword(value) && !/:$|_/.test(value),
  ),
  // The one word that a command prints when it is asked for a secret.
  rule(
    ["password", "secret", "token"],
    /\b(?:cat|echo|printenv|kubectl|vault (?:kv get|read)|pass show) [^\n]{0,200}?(?:password|secret|token)[^\n]{0,200}\n([^\s"'`\\]{8,64})(?=$|[\r\n])/gi,
    (value) => (looksLikePassword(value) || isScrambled(value)) && !/[=:_/]/.test(value),
  ),
  rule(["credentials", "login", "log in"], new RegExp(LOGIN_LEAD + WORD_IN_PROSE, "gi"), looksLikePassword),
];

/** The user and password of a URL. A password may hold `@`, so it runs to the last one. */
const USER_INFO = /:\\{0,7}\/\\{0,7}\/(?:([^\s"'<>/?#:]{0,128}):)?(?!\d+[?#])([^\s"'<>/]{1,2048})@(?!sha256:)/g;

/** It mixes kinds of characters, and is no name in code, address, path or algorithm. */
export function looksLikePassword(value: string): boolean {
  if (
    /[([{]|,\w+:|^[a-z_]\w*\??\.[a-z_*]|:\/\/|^[~.]*\/|@[\w-]+\.[a-z]{2}|^(?:argon|sha|md5|pbkdf|aes|utf|base)/i.test(
      value,
    )
  )
    return false;
  const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%^&*+?]/].filter((kind) => kind.test(value)).length;
  return kinds >= 3 && !isIdentifier(value);
}

/** In a config, the password of a URL counts whatever it holds. */
export function findUserInfo(text: string, spans: Span[], inConfig: boolean): void {
  for (const { 0: whole, 1: user, 2: value = "", index } of text.matchAll(USER_INFO)) {
    const end = index + whole.length - 1;
    const isToken = (part: string) => part.length >= 16 && !/[?#]/.test(part) && (inConfig || isSecret("token", part));
    if (user === undefined ? !isToken(value) : !inConfig && !isSecret("password", value)) continue;
    spans.push({ start: end - value.length, end, kind: user === undefined ? "key" : "password" });
  }
}
