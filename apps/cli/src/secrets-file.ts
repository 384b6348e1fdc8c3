// A secrets file is a list of secrets, or settings in a usual notation: `.env`, a shell script, INI, TOML, YAML, JSON,
// `.netrc`, `.pgpass` or CSV. Where a line could be either, both readings count.
import { readFile } from "node:fs/promises";
import { errorMessage } from "@episodekit/utils";
import { StartError } from "./exit.ts";

type Setting = readonly [name: string, value: string];

/** Blank lines, comments, `[section]`, YAML's `---` and a lone bracket. */
const NO_VALUE = /^(?:(?:#+|;|\/\/)(?: .*)?|\[\[?[\w ."-]+\]\]?|---|[[\]{},"']*)$/;
const ASSIGNMENT =
  /^(?:- +|export +|(?:set|ENV|ARG|readonly|local) +|declare +-\w+ +|\$env:)?["']?(\/\/[^\s=]+:_\w+|[\w./@-]+|[A-Za-z]+(?: [A-Za-z]+){1,3})["']?\s*(?::?=(?!=*$)|:(?!\/\/))\s*(.*)$/;
/** A Dockerfile, csh and fish put only a space between a variable and its value. */
const SPACED = /^(?:ENV|setenv|set +-\w+) +(\w+) +(.*)$/;
/** A line of `.pgpass`: host, port, database, user and password. */
const PGPASS = /^[^\s:]+:(?:\d+|\*):[^\s:]+:[^\s:]+:(.+)$/;
const NETRC = /^(?:machine|default|login|password)\s/;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)'/g;
const CREDENTIAL = /pass|pwd|secret|token|key|auth|cred|(?:\b|_)(?:pin|pw)\b/i;
const PLAIN_NAME = /^(?:[a-z]+(?:[_.-][a-z\d]+)*|[A-Z][A-Z\d_]*)$/;

/** The secrets in the file that `--secrets-file` names. Throws a `StartError` if it is no text, or holds none. */
export async function readSecretsFile(path: string): Promise<string[]> {
  const bytes = await readFile(path).catch((cause) => {
    throw new StartError(`Cannot read --secrets-file: ${errorMessage(cause)}`, { cause });
  });
  const secrets = [...new Set(secretsIn(decode(bytes, path)))].filter((secret) => secret.trim() !== "");
  if (secrets.length === 0) throw new StartError(`--secrets-file ${path} is empty. Put one secret on each line.`);
  const { findSecrets } = await import("@episodekit/redact");
  // A value may hold a shorter secret, as a database's address holds its password.
  return [...secrets, ...findSecrets(secrets)];
}

function decode(bytes: Buffer, path: string): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {}
  throw new StartError(`--secrets-file ${path} is not ${encoding.toUpperCase()} text. Save it as UTF-8.`);
}

function secretsIn(text: string): string[] {
  const json = parseJson(text);
  if (typeof json === "object") return settingsInJson(json, "secret").filter(isSecret).map(valueOfSetting);
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const [header = "", ...rows] = lines;
  if (/^[A-Za-z" ]+(?:,[A-Za-z_" ]+)+$/.test(header) && CREDENTIAL.test(header)) {
    const names = header.split(",");
    const cells = rows.flatMap((row) => row.split(",").map((cell, at): Setting => [names[at] ?? "", unquote(cell)]));
    return [...lines, ...cells.filter(isSecret).map(valueOfSetting)];
  }
  return lines.filter((line) => !NO_VALUE.test(line)).flatMap(secretsInLine);
}

function secretsInLine(line: string): string[] {
  const ofPostgres = PGPASS.exec(line)?.[1];
  if (ofPostgres) return [line, ofPostgres.replace(/\\(.)/g, "$1")];
  const [, name, rest = ""] = SPACED.exec(line) ?? ASSIGNMENT.exec(line) ?? [];
  if (name === undefined) {
    const password = NETRC.test(line) ? /\bpassword\s+(\S+)/.exec(line)?.[1] : undefined;
    // The line may be an item of a list, or the last line of a quoted value.
    return password ? [password] : [line, ...valuesIn(line.replace(/^- +|(?<=^[^"']+)["']+$/g, ""))];
  }
  const settings = valuesIn(rest).map((value): Setting => [name, value]);
  const isSetting = PLAIN_NAME.test(name) || CREDENTIAL.test(name);
  return [...settings.filter(isSecret).map(valueOfSetting), ...(isSetting && !/^\w+:\S/.test(line) ? [] : [line])];
}

/** Each way to read what follows a name: with and without its quotes, escapes and comment. */
function valuesIn(text: string): string[] {
  // YAML's mark for a value on the following lines.
  if (/^[|>][+-]?$/.test(text)) return [];
  const uncommented = text.replace(/\s+[#;].*$/, "");
  if (!/^["'[{]/.test(text)) return [text, uncommented, uncommented.replace(/[,;]$/, "")];
  const quoted = [...(/^["']/.test(text) ? [...text.matchAll(QUOTED)].slice(0, 1) : text.matchAll(QUOTED))].flatMap(
    ([whole, double, single = ""]) =>
      double === undefined ? [single.replaceAll("''", "'")] : [double, String(parseJson(whole) ?? double)],
  );
  const items = /^\[.*\]$/.test(uncommented) ? uncommented.slice(1, -1).split(/, */).map(unquote) : [];
  return [uncommented.replace(/^["']+|["']+$/g, ""), ...quoted, ...items];
}

/** A short value, as in `DEBUG=true`, is a setting, unless its name or a mix of letters and digits says otherwise. */
function isSecret([name, value]: Setting): boolean {
  if (value.length >= 8) return true;
  if (/^(?:true|false|yes|no|on|off|null|none|\W*|\d)$/i.test(value)) return false;
  return CREDENTIAL.test(name) || (value.length >= 6 && /\d/.test(value) && /[a-z]/i.test(value));
}

function settingsInJson(value: unknown, name: string): Setting[] {
  if (typeof value !== "object" || value === null) return [[name, String(value)]];
  return Object.entries(value).flatMap(([key, member]) => settingsInJson(member, Array.isArray(value) ? name : key));
}

const valueOfSetting = ([, value]: Setting) => value;
const unquote = (text: string) => text.trim().replace(/^(["'])(.*)\1$/, "$2");

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
