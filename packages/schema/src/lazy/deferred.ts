import { createSideTable } from "../exact/side-table.ts";
import type { Cursor } from "./cursor.ts";
import { type Decoder, finish, startPass } from "./decoder.ts";

/** An object's bytes, and by field the offset of each deferred value or, once it has been read, the value. */
interface Source {
  readonly cursor: Cursor;
  readonly slots: unknown[];
}

export const sources = createSideTable<Source>();

/**
 * A property that decodes its value, an array or an object, when it is first read. It is to be an object's own and is
 * enumerable, so a spread or `patch` copies the value. All objects share it: a closure for each would give each object a
 * hidden class of its own.
 */
export function deferredProperty(index: number, decode: Decoder): PropertyDescriptor {
  return {
    enumerable: true,
    get(this: object) {
      const { cursor, slots } = sources.get(this) as Source;
      const start = slots[index];
      if (typeof start !== "number") return start;
      cursor.at = start;
      const pass = startPass(cursor);
      slots[index] = decode(pass);
      finish(pass);
      return slots[index];
    },
  };
}
