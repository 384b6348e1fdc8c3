import { parseRaw } from "../exact/parse.ts";
import { membersOf } from "../exact/raw.ts";
import { exactMember } from "../exact/spelling.ts";
import { stringifyCanonical } from "../exact/stringify.ts";
import { type Task, task } from "../model/task.ts";
import { normalize } from "../normalize/normalize.ts";
import { identityNeedsSpelling } from "../task-spelling.ts";
import { SURPRISE } from "./cursor.ts";
import type { Decoder } from "./decoder.ts";

/** A whole number that is written as a float, or one with more digits than a double has. It may match in a string. */
const MAY_LOSE_SPELLING = /\d(\.0+\b|[eE]|[\d.]{15})|-0\b/;

/** Wraps the decoder of a task, so that one whose identity depends on the spelling of its numbers keeps that. */
export function withTaskSpelling(decode: Decoder): Decoder {
  return (pass) => {
    const start = pass.cursor.at;
    const decoded = decode(pass) as Task;
    if (!identityNeedsSpelling(decoded)) return decoded;
    const text = pass.cursor.textFrom(start);
    const { timeout, resources } = decoded.data;
    if (!MAY_LOSE_SPELLING.test(text) && Object.keys({ ...timeout, ...resources }).length === 0) return decoded;
    const written = membersOf(parseRaw(text));
    const exact = normalize(task, written).value as Task;
    // A limit written as `600` becomes `600.0` only if the rest of its record is not in normal form.
    for (const [key, value] of Object.entries(membersOf(written.data))) {
      if (typeof value !== "object" || value === null) continue;
      if (stringifyCanonical(value) !== stringifyCanonical(exactMember(exact.data, key))) throw SURPRISE;
    }
    return exact;
  };
}
