// Files that hold nothing but secrets: private keys, and the data of a Kubernetes Secret.
import type { Rule } from "./keywords.ts";
import type { Span } from "./spans.ts";

const PRIVATE_KEY = /-----? ?BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-----?|Private-Lines: \d+/g;
/** A key's lines may be escaped, quoted, numbered or cut short, so its body is any base64 that is close together. */
const MAX_HEADER_LENGTH = 160;
const NEXT_LINE = /(?:[^A-Za-z]|(?<=\\)[nr]){0,32}?[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*/y;
const FIRST_LINE = /[A-Za-z\d+/]{40}|^(?:\s|\\[nr]){0,16}[A-Za-z\d+/]{20}/;
const END = /[^-]{0,80}?-----? ?END [A-Z\d ]{0,32}-----?/y;

function findPrivateKeys(text: string, spans: Span[]): void {
  PRIVATE_KEY.lastIndex = 0;
  for (let match = PRIVATE_KEY.exec(text); match; match = PRIVATE_KEY.exec(text)) {
    const header = text.slice(PRIVATE_KEY.lastIndex, PRIVATE_KEY.lastIndex + MAX_HEADER_LENGTH).split("----")[0] ?? "";
    const first = FIRST_LINE.exec(header);
    if (!first) continue;
    let end = PRIVATE_KEY.lastIndex + first.index;
    for (NEXT_LINE.lastIndex = end; NEXT_LINE.test(text); ) end = NEXT_LINE.lastIndex;
    END.lastIndex = end;
    if (END.test(text)) end = END.lastIndex;
    spans.push({ start: match.index, end, kind: "key" });
    PRIVATE_KEY.lastIndex = end;
  }
}

const DATA = /(?<=^|\n|\\n)( {0,8})data:(?:\r?\n|\\n)/g;
const ENTRY = / {1,16}[\w.-]{1,128}: ([A-Za-z\d+/]+=?=?)(?:\r?\n|\\n|$|(?="))/y;

/** Every value under `data` is a secret in base64, whatever its name. */
function findSecretData(text: string, spans: Span[]): void {
  let offset = 0;
  for (const document of text.split("---")) {
    const blocks =
      /kind: Secret\b/.test(document) && !document.includes("kind: ConfigMap") ? document.matchAll(DATA) : [];
    for (const block of blocks) {
      ENTRY.lastIndex = block.index + block[0].length;
      for (let entry = ENTRY.exec(document); entry; entry = ENTRY.exec(document)) {
        const value = entry[1] as string;
        const start = offset + entry.index + entry[0].lastIndexOf(value);
        if (value.length >= 8 && value.length % 4 === 0) spans.push({ start, end: start + value.length, kind: "key" });
      }
    }
    offset += document.length + "---".length;
  }
}

export const KEY_FILE_RULES: readonly Rule[] = [
  { keywords: ["PRIVATE KEY", "Private-Lines"], find: findPrivateKeys },
  { keywords: ["kind: Secret"], find: findSecretData },
];
