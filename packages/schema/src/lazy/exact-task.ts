import { parseRaw } from "../exact/parse.ts";
import { membersOf, type RawObject } from "../exact/raw.ts";
import { exactMember } from "../exact/spelling.ts";
import { stringifyCanonical } from "../exact/stringify.ts";
import { type Task, task } from "../model/task.ts";
import { normalize } from "../normalize.ts";
import { CLOSE_OBJECT, Cursor, OPEN_OBJECT, SURPRISE, type Utf8Bytes } from "./cursor.ts";
import { Pattern } from "./pattern.ts";

/** The attempts at a task are usually neighbours. */
const lastBytes = new Pattern();
let lastTask: Task | undefined;

/** The task of a record that has been checked, in normal form and with the spelling of its numbers. */
export function readTaskExactly(bytes: Utf8Bytes): Task | undefined {
  const cursor = new Cursor(bytes);
  cursor.expect(OPEN_OBJECT);
  while (cursor.readKey() !== "task") {
    cursor.skipValue();
    cursor.next(CLOSE_OBJECT);
  }
  if (lastBytes.skip(cursor)) return lastTask;
  const start = cursor.at;
  cursor.skipValue();
  const written = parseRaw(cursor.textFrom(start)) as RawObject;
  const normal = normalize(task, written, true) as Task;

  // A limit written as `600` becomes `600.0` only if the rest of its record is not in normal form.
  for (const [key, value] of Object.entries(membersOf(written.data))) {
    if (typeof value !== "object" || value === null) continue;
    if (stringifyCanonical(value) !== stringifyCanonical(exactMember(normal.data, key))) throw SURPRISE;
  }
  lastBytes.copy(cursor, start);
  lastTask = normal;
  return normal;
}
