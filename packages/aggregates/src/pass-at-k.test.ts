import { expect, test } from "vitest";
import { passAtK, passHatK } from "./index.ts";

const ones = (bits) => bits.toString(2).replaceAll("0", "").length;

test("the estimates are the shares among all ways of choosing k of the attempts", () => {
  const n = 7;
  for (let k = 1; k <= n; k++) {
    const choices = Array.from({ length: 2 ** n }, (_, bits) => bits).filter((bits) => ones(bits) === k);
    for (let c = 0; c <= n; c++) {
      const successes = choices.map((bits) => ones(bits % 2 ** c));
      expect(passAtK(n, c, k)).toBeCloseTo(successes.filter((count) => count > 0).length / choices.length, 12);
      expect(passHatK(n, c, k)).toBeCloseTo(successes.filter((count) => count === k).length / choices.length, 12);
    }
  }
});

test("counts whose binomials overflow still give an estimate", () => {
  expect(passAtK(10_000, 1, 5000)).toBeCloseTo(0.5, 10);
  expect(passHatK(10_000, 9999, 5000)).toBeCloseTo(0.5, 10);
});

test.each([
  [4, 2, 5],
  [4, 5, 1],
  [4, 2, 0],
  [4, 1.5, 1],
])("n=%d, c=%d, k=%d has no estimate", (n, c, k) => {
  expect(() => passAtK(n, c, k)).toThrow(RangeError);
  expect(() => passHatK(n, c, k)).toThrow(RangeError);
});
