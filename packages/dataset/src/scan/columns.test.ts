import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeRows, encodeRows } from "./columns.ts";

const key = fc.constantFrom("a", "b", "7", "__proto__", "toString", '"]; throw 1; //', "\u2028");
const leaf = fc.constantFrom(
  null,
  undefined,
  true,
  false,
  0,
  -0,
  255,
  65536,
  2 ** 32,
  -1,
  0.5,
  Number.NaN,
  "",
  "\ud800",
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 2 }).map(Object.fromEntries),
    fc.constantFrom(new Date(0), Buffer.from("bytes")),
  ),
}));

test("any rows of plain data come back as they were, with their keys in order", () => {
  const property = fc.property(fc.array(value), (rows) => {
    const decoded = decodeRows(encodeRows(rows));
    expect(decoded).toEqual(rows);
    expect(JSON.stringify(decoded)).toBe(JSON.stringify(rows));
  });
  fc.assert(property, { numRuns: 300 });
});
