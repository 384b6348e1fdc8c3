import fc from "fast-check";
import { expect, test } from "vitest";
import { distributionOf } from "./distribution.ts";

test("grades get a bar each", () => {
  expect(distributionOf([1, 0, 1, 0.5]).histogram).toEqual([
    { from: 0, to: 0, count: 1 },
    { from: 0.5, to: 0.5, count: 1 },
    { from: 1, to: 1, count: 2 },
  ]);
});

test("a value on a decimal edge belongs to the bar that starts there", () => {
  const values = Array.from({ length: 20 }, (_, at) => at / 10);
  const { histogram } = distributionOf(values);
  expect(histogram.map(({ from, count }) => [from, count])).toEqual(values.map((value) => [value, 1]));
});

test("quantiles are exact, however many values there are and however long their tail is", () => {
  const values = Array.from({ length: 50_000 }, (_, at) => ((at * 7919) % 50_000) / 4096);
  expect(distributionOf([...values.filter((value) => value > 0), 1e9])).toMatchObject({
    p50: 25_000 / 4096,
    p90: 45_000 / 4096,
    max: 1e9,
  });
});

test("any finite numbers are all counted, in a few bars in order", () => {
  const values = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(values, (all) => {
      const { histogram } = distributionOf(all);
      expect(histogram.reduce((sum, bar) => sum + bar.count, 0)).toBe(all.length);
      expect(histogram.length).toBeLessThanOrEqual(22);
      expect(histogram).toEqual(histogram.toSorted((a, b) => a.from - b.from));
    }),
  );
});
