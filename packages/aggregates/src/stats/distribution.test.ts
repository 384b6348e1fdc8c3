import fc from "fast-check";
import { expect, test } from "vitest";
import { Distribution } from "./distribution.ts";

function of(values) {
  const distribution = new Distribution();
  for (const value of values) distribution.add(value);
  return distribution;
}

test("grades get a bar each", () => {
  expect(of([1, 0, 1, 0.5]).report().histogram).toEqual([
    { from: 0, to: 0, count: 1 },
    { from: 0.5, to: 0.5, count: 1 },
    { from: 1, to: 1, count: 2 },
  ]);
});

test("a value on a decimal edge belongs to the bar that starts there", () => {
  const values = Array.from({ length: 20 }, (_, at) => at / 10);
  const { histogram } = of(values).report();
  expect(histogram.map(({ from, count }) => [from, count])).toEqual(values.map((value) => [value, 1]));
});

test("a long stream takes bounded room, merged or not, and its quantiles stay close", () => {
  const values = Array.from({ length: 50_000 }, (_, at) => ((at * 7919) % 50_000) / 49_999);
  const merged = of(values.slice(0, 100));
  merged.merge(structuredClone(of(values.slice(100))));
  for (const distribution of [of(values), merged]) {
    expect(distribution.counts.size).toBeLessThanOrEqual(2048);
    const report = distribution.report();
    expect(report).toMatchObject({ min: 0, max: 1, p50: expect.closeTo(0.5, 2), p90: expect.closeTo(0.9, 2) });
    expect(report.histogram[3]).toEqual({ from: 0.15, to: 0.2, count: 2500 });
  }
});

test("any finite numbers are all counted, in a few bars in order", () => {
  const values = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), {
    minLength: 1,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(values, (all) => {
      const { histogram } = of(all).report();
      expect(histogram.reduce((sum, bar) => sum + bar.count, 0)).toBe(all.length);
      expect(histogram.length).toBeLessThanOrEqual(22);
      expect(histogram).toEqual(histogram.toSorted((a, b) => a.from - b.from));
    }),
  );
});
