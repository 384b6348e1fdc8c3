// JSON that keeps what Python cares about and `JSON.parse` forgets: `1.0`, integers past 2^53 and the order of keys.

export { exactObject, mapStrings } from "./edit.ts";
export { floatList, itemPicker } from "./number-lists.ts";
export { parseExact, parseJson } from "./parse.ts";
export { snapshot } from "./snapshot.ts";
export { type MemberSpan, memberSpans } from "./spans.ts";
export { asFloat, exactMember, type SpelledNumber, writtenKeys } from "./spelling.ts";
