import { parseExact } from "../exact/parse.ts";
import { toRaw } from "../exact/raw.ts";
import { stringifyCanonical } from "../exact/stringify.ts";
import { task } from "../model/task.ts";
import { normalize } from "../normalize.ts";
import { CLOSE_OBJECT, Cursor, OPEN_OBJECT, SURPRISE, type Utf8Bytes } from "./cursor.ts";

/** The attempts at a task are usually neighbours. */
let last: { readonly text: string; readonly task: unknown } | undefined;

/** The task of a record that has been checked, with the spelling of its numbers. It must be in normal form. */
export function readTaskExactly(bytes: Utf8Bytes): unknown {
  const cursor = new Cursor(bytes);
  cursor.expect(OPEN_OBJECT);
  while (cursor.readKey() !== "task") {
    cursor.skipValue();
    cursor.next(CLOSE_OBJECT);
  }
  const start = cursor.at;
  cursor.skipValue();
  const text = cursor.textFrom(start);
  if (text === last?.text) return last.task;

  const value = parseExact(text);
  if (stringifyCanonical(value) !== stringifyCanonical(normalize(task, toRaw(value)))) throw SURPRISE;
  last = { text, task: value };
  return value;
}
