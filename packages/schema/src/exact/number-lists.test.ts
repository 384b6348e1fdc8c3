import fc from "fast-check";
import { expect, test } from "vitest";
import { stringifyExact } from "../index.ts";
import { floatList, itemPicker, parseExact } from "./index.ts";

test("picked items keep their spelling, whichever they are and however the list was spaced", () => {
  const items = fc.array(fc.tuple(fc.constantFrom("null", "0", "1.0", "-0.50", "1e-07"), fc.boolean()));
  fc.assert(
    fc.property(items, fc.constantFrom(",", ", ", ",\t", ",\n "), (pairs, comma) => {
      const list = parseExact(`[${pairs.map(([token]) => token).join(comma)}]`);
      const indexes = [...pairs.keys()].filter((at) => pairs[at][1]);
      const expected = `[${indexes.map((at) => pairs[at][0])}]`;
      const picked = itemPicker(list)(indexes);
      expect([stringifyExact(picked), picked]).toEqual([expected, JSON.parse(expected)]);
    }),
    { seed: 1 },
  );
});

test("a list of floats writes its whole numbers as floats", () => {
  expect(stringifyExact(floatList([0, -0, -2, 0.5, null, 1e21]))).toBe("[0.0,-0.0,-2.0,0.5,null,1e+21]");
});
