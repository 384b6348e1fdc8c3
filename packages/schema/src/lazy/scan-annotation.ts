import * as z from "zod";
import { freeForm, model } from "../model/fields.ts";
import { compile } from "./compile.ts";
import { Cursor, isSurprise, type Utf8Bytes } from "./cursor.ts";
import { startPass } from "./decoder.ts";

/**
 * Makes a decoder of prime-rl's annotations, in whose branches `lists` are the lists of token values. It checks those
 * and builds each only when it is read. It gives undefined for a record that is invalid or unusual in any way.
 */
export function annotationScanner(lists: readonly string[]): (bytes: Utf8Bytes) => unknown {
  const values = z.array(z.number().nullable()).nullish();
  const branch = model({ index: z.int(), ...Object.fromEntries(lists.map((name) => [name, values])) });
  const annotation = model({
    version: z.int().nullish(),
    trace_id: z.string(),
    info: freeForm.nullish(),
    branches: z.array(branch).nullish(),
  });
  const decode = compile(annotation, { deferred: new Set(lists), repeated: new Set() });
  return (bytes) => {
    const pass = startPass(new Cursor(bytes));
    try {
      const value = decode(pass);
      return pass.cursor.isDone() ? value : undefined;
    } catch (thrown) {
      if (isSurprise(thrown)) return undefined;
      throw thrown;
    }
  };
}
