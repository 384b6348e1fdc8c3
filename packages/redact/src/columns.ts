// A table whose header names a credential, as in a CSV file or the output of `psql`.
import type { Rule } from "./keywords.ts";
import { roleOfField } from "./names.ts";
import { looksLikePassword } from "./passwords.ts";
import type { Span } from "./spans.ts";
import { isRandom, isSecret } from "./values.ts";

const LINE = /[^\r\n]+/g;
const CELL = /[^,|\t]*(?:[,|\t]|$)/g;
const HEADER = /^[\w "|-]{0,400}[,|\t][\w ",|\t-]{0,400}$/;

function findInColumns(text: string, spans: Span[]): void {
  let roles: ReturnType<typeof roleOfField>[] = [];
  for (const { 0: line, index: lineStart } of text.matchAll(LINE)) {
    const names = HEADER.test(line) && !/\d/.test(line) ? line.split(/[,|\t]/) : [];
    const named = names.map((name) => roleOfField(name.replaceAll('"', "").trim()));
    if (named.some((role) => role === "password" || role === "credential" || role === "token")) roles = named;
    if (roles.length === 0 || roles === named || /^[-+|: ]*$/.test(line)) continue;
    const cells = [...line.matchAll(CELL)];
    if (line.split(/[,|\t]/).length !== roles.length) roles = [];
    for (const [column, role] of roles.entries()) {
      const { 0: cell = "", index = 0 } = cells[column] ?? {};
      const value = /^[ "`]*([^\s",|`]+)[ "`]*[,|\t]?$/.exec(cell)?.[1] ?? "";
      if (role === "key" || !isSecret(role, value)) continue;
      if (role === "password" ? !looksLikePassword(value) : !isRandom(value)) continue;
      const start = lineStart + index + cell.indexOf(value);
      spans.push({ start, end: start + value.length, kind: role === "password" ? role : "key" });
    }
  }
}

export const COLUMN_RULE: Rule = {
  keywords: ["password", "api_key", "api key", "apikey", "access key", "token", "secret"],
  find: findInColumns,
};
