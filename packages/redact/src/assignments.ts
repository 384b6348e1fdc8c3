import { candidateNameEnds, nameStart } from "./candidates.ts";
import { type Role, roleOfField, roleOfVariable } from "./names.ts";
import { matchAt, type Span, spanOf } from "./spans.ts";
import { isHash, isIdentifier, isRandom, isSecret, isSlug, SCHEME, secretsIn } from "./values.ts";

/** What joins a name to its value: `": `, ` = `, `", ` in a list of arguments, `>` in XML, or a space. */
const JOINT = /(?:\\{0,7}["']\]?(?: {0,8}(?:=>|[:=])|,)\s{0,16}|[ \t]{0,24}(?:=>|:=|[:=])[ \t]{0,24}|>| )(?=[^\s=])/y;
/** YAML's mark for a value that stands on the following lines, and those lines if they are single words. */
const BLOCK = /:(?: [|>][+-]?)? *(?=\r?\n|\\n)/y;
const BLOCK_LINE = /(?:\r?\n|\\n)[ \t]{1,64}([^\s"'\\]{0,8191}[^\s"'\\:])(?=$|[\r\n"]|\\[rn])/y;
/** `name: DB_PASSWORD` before `value`, in YAML or JSON. */
const PAIR_NAME = /\b(?:name|key)\\*["']?[:=] ?\\*["']?([\w-]+)(?:[\s,"']|\\[n"])+$/i;
const CONNECTION_FIELD = /\b(?:host|server|data source|dbname|database|user|user id|uid|username|port)=[^\s,]*[; ]/i;

const OPENING_QUOTE = /[bf]?(\\{0,7}["'`])/y;
/** A value in code or a URL. */
const BARE = /[^\s\0"'`\\,;&<>(){}[\]]*/y;
/** A password in a shell or a file of variables, where punctuation belongs to it. */
const WORD = /[^\s\0"'`\\]*/y;
/** A password that ends a line of YAML or INI. A sign that no name in code has shows that its brackets belong to it. */
const LAST_WORD = /[\w.-]{0,64}[!@#$%^*][^\s"'`\\]{1,128}(?<![\]),;])(?=$|[\r\n]|\\[rn])/y;
const CONNECTION_VALUE = /[^\s;"'\\]*/y;
const LINE = /[^\r\n"'\\]*/y;
const LINE_END = / {0,40}(?:$|[\r\n#]|\\[rn])/y;
const MAX_QUOTED = 8192;
/** A longer bare value is not searched for further names, which keeps the search linear. */
const MAX_SEARCHED = 128;

/** How a name and its value are written: `NAME=x`, `?name=x`, `host=h;password=x`, `name: "x"`, `--name x`, `name: x`. */
type Form = "variable" | "parameter" | "connection" | "quoted" | "flag" | "loose";

interface Assignment {
  readonly name: string;
  readonly role: Role;
  readonly form: Form;
  readonly value: Value;
}

interface Value {
  readonly start: number;
  readonly text: string;
  readonly isQuoted: boolean;
}

/**
 * Secrets that the text names: `API_KEY=…`, `"password": "…"`, `--token …`, `?key=…`, `Bearer …`. A config holds no
 * code or prose, so there a parameter or a flag counts whatever it holds.
 */
export function findAssignments(text: string, spans: Span[], inConfig: boolean): void {
  let searched = 0;
  for (const nameEnd of candidateNameEnds(text)) {
    if (nameEnd <= searched || findInBlock(text, nameEnd, spans)) continue;
    const assignment = assignmentAt(text, nameEnd);
    if (!assignment) continue;
    const { name, role, form, value } = assignment;
    const end = value.start + value.text.length;
    searched = value.text.length > MAX_SEARCHED && !value.isQuoted ? end : nameEnd;

    const secrets =
      inConfig && (form === "parameter" || (name.startsWith("--") && role !== "key" && !value.text.startsWith("-")))
        ? [value.text]
        : secretsIn(name, role, value.text).filter((secret) => isLiteral(secret, assignment, text));
    let done = 0;
    for (const secret of secrets) {
      done = value.text.indexOf(secret, secrets.length === 1 ? value.text.lastIndexOf(secret) : done) + secret.length;
      const kind = role === "password" ? "password" : "key";
      spans.push({ start: value.start + done - secret.length, end: value.start + done, kind });
    }
  }
}

/** Says whether the name is followed by a block of YAML that holds a secret. */
function findInBlock(text: string, nameEnd: number, spans: Span[]): boolean {
  const mark = matchAt(BLOCK, text, nameEnd)?.[0];
  let line = mark === undefined ? null : matchAt(BLOCK_LINE, text, nameEnd + mark.length);
  if (!line) return false;
  const role = roleOfField(text.slice(nameStart(text, nameEnd), nameEnd));
  const first = line[1] as string;
  // Without `|` or `>` the next line may be code, as after `if not password:`.
  if (
    !isSecret(role, first) ||
    (!/[|>]/.test(mark ?? "") && (isIdentifier(first) || !/^[^([.]*\d[^([.]*$/.test(first)))
  )
    return false;
  for (; line; line = BLOCK_LINE.exec(text)) spans.push(spanOf(line, role === "password" ? role : "key", line[1]));
  return true;
}

function assignmentAt(text: string, nameEnd: number): Assignment | undefined {
  const joint = matchAt(JOINT, text, nameEnd)?.[0];
  if (joint === undefined) return undefined;
  let start = nameStart(text, nameEnd);
  // In quoted JSON, the letter of `\n` is no part of the name.
  if (text[start - 1] === "\\" && /[nrt]/.test(text.charAt(start))) start++;
  const before = text.slice(Math.max(0, start - 120), start);
  const written = text.slice(start, nameEnd);
  const name = /^value$/i.test(written) ? (PAIR_NAME.exec(before)?.[1] ?? written) : written;
  // The parts of an address such as `arn:aws:…:secret:name` are no assignments.
  if (joint === ":" && before.endsWith(":")) return undefined;
  if (joint === ">" && (!before.endsWith("<") || text[nameEnd + 1] === "@")) return undefined;

  const valueStart = nameEnd + joint.length;
  const isQuoted = matchAt(OPENING_QUOTE, text, valueStart) !== null;
  const form = formOf(name, joint, isQuoted, before, text.slice(nameEnd, nameEnd + 200));
  const role = roleOf(name, form);
  if (role === "ordinary" || role === "unknown") return undefined;
  return { name, role, form, value: quotedAt(text, valueStart) ?? bareAt(text, valueStart, name, role, form) };
}

function formOf(name: string, joint: string, isQuoted: boolean, before: string, after: string): Form {
  if (joint === "=" && !isQuoted && (/[?&]/.test(before.slice(-1)) || before.endsWith("&amp;"))) return "parameter";
  const mayConnect = joint === "=" && /^(?:password|pwd)$/i.test(name) && /^[; "']?$/.test(before.slice(-1));
  if (mayConnect && !/[,(] ?$/.test(before) && CONNECTION_FIELD.test(`${before}${after} `)) return "connection";
  if (joint === "=" && /^(?:[A-Z][A-Z\d_]*|--?[\w-]+)$/.test(name)) return "variable";
  if (isQuoted) return "quoted";
  return name.startsWith("-") ? "flag" : "loose";
}

function roleOf(name: string, form: Form): Role {
  if (/^bearer$/i.test(name)) return "token";
  if (form === "connection" || (form === "parameter" && /^(?:pwd|pass)$/i.test(name))) return "password";
  if (form === "quoted" && /^pwd$/.test(name)) return "password";
  const role = roleOfField(name);
  if (form === "loose" || (form === "quoted" && !name.startsWith("-"))) return role;
  // In a text, `PASS=3` counts tests, and `token=` may hold a word.
  return role === "unknown" && !/^-*pass$/i.test(name) ? roleOfVariable(name) : role;
}

/** Quotes gain backslashes each time that the text is quoted as JSON. */
function quotedAt(text: string, index: number): Value | undefined {
  const [whole, opening] = matchAt(OPENING_QUOTE, text, index) ?? [];
  if (!whole || !opening) return undefined;
  const depth = opening.length - 1;
  const start = index + whole.length;
  let backslashes = 0;
  for (let at = start; at < Math.min(text.length, start + MAX_QUOTED) && text[at] !== "\n"; at++) {
    if (text[at] === opening[depth] && backslashes % (2 * depth + 2) <= depth) {
      return { start, text: text.slice(start, at - Math.min(depth, backslashes)), isQuoted: true };
    }
    backslashes = text[at] === "\\" ? backslashes + 1 : 0;
  }
  // The text was cut short inside the value.
  return { start, text: matchAt(BARE, text, start)?.[0] ?? "", isQuoted: false };
}

function bareAt(text: string, index: number, name: string, role: Role, form: Form): Value {
  const start = index + (SCHEME.exec(text.slice(index, index + 16))?.[0].length ?? 0);
  const isWord =
    (role === "password" && (form === "variable" || form === "flag")) || /[$<{[%]/.test(text.charAt(start));
  const isLast = role === "password" && form === "loose" && matchAt(LAST_WORD, text, start) !== null;
  const pattern = /cookie$/i.test(name)
    ? LINE
    : form === "connection"
      ? CONNECTION_VALUE
      : isWord || isLast
        ? WORD
        : BARE;
  const value = matchAt(pattern, text, start)?.[0] ?? "";
  const nextVariable = pattern === WORD ? value.search(/[;,]\w{1,48}=/) : -1;
  return {
    start,
    text: value.slice(0, nextVariable < 0 ? undefined : nextVariable).replace(/[.,;:)]{1,3}$/, ""),
    isQuoted: false,
  };
}

/** Tells a secret from code and prose: `password=args.password`, `token = next_token()`, `Password: required`. */
function isLiteral(whole: string, { name, role, form, value }: Assignment, text: string): boolean {
  const secret = whole.slice(0, 80);
  const end = value.start + value.text.length;
  if (role === "key" && form !== "variable" && isHash(secret)) return false;
  if (form === "parameter") return true;
  // `auth: oauth2-client-credentials` names a method, and a `bearer` in prose bears other things.
  if (/^(?:auth|bearer)$/.test(name) && isSlug(secret)) return false;
  if (!value.isQuoted && /^[a-z_]\w*(?:\.[a-z_]\w*)+(?:$|[([])/i.test(secret) && !isRandom(secret)) return false;
  if (form === "connection") return !/^[a-z_]*pass[a-z_]*\)*$/i.test(secret);
  if (form === "variable") return value.isQuoted || !/^\w?[a-z_]{3,}[([]/.test(secret);
  if (form === "quoted") {
    // A form's label or a field's name, as in `"password": "Passwort"`.
    if (role === "password")
      return (!/\s/.test(secret) || /phrase$/i.test(name)) && !/^[\p{L}_-]*pass[\p{L}_-]*$/iu.test(secret);
    return !/\s/.test(secret) && (/\d/.test(secret) || isRandom(secret) || /authorization$/i.test(name));
  }
  if (/[([]/.test(text.charAt(end)) || secret.startsWith("-")) return false;
  if (role !== "password")
    return (/authorization$|cookie$/i.test(name) && !isIdentifier(secret)) || isSecret("token", whole);
  const endsLine = matchAt(LINE_END, text, end) !== null;
  // A variable in YAML.
  if (/^[A-Z]+_[A-Z_]+$/.test(name) && /^[a-z]{8,}$/.test(secret)) return endsLine && !secret.includes("pass");
  if (!/[\d!@#$%^*+]/.test(secret) || secret.length < 6) return false;
  return !isIdentifier(secret) || (!/pass|pwd|_/i.test(secret) && (form === "flag" || endsLine));
}
