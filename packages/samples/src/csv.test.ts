import { expect, test } from "vitest";
import { csvHeader, csvRecord } from "./index.ts";

const cell = (value, type = "text") => csvRecord({ value }, { value: type });

test.each(["=1+1", "+1+1", "-5-A1", "-", "@SUM(A1)", "\tx", "\rx", "  =1+1", "＝1"])("%j stays text", (text) => {
  expect(cell(text)).toBe(`"'${text}"`);
});

test("other text is only quoted, and a negative number stays a number", () => {
  expect([cell('a,"b"\n=c'), cell(""), cell(null), cell(-5, "int64")]).toEqual(['"a,""b""\n=c"', '""', "", "-5"]);
});

test.each(["-5", "+1", "-0.5e-3"])("the text %j is a number, and so no formula", (text) => {
  expect(cell(text)).toBe(`"${text}"`);
});

test("each type has one spelling", () => {
  const columns = { a: "float64", b: "int64", c: "boolean", "d,e": "timestamp" };
  expect(csvHeader(columns)).toBe('a,b,c,"d,e"');
  expect(csvRecord({ "d,e": new Date(1500), a: 1, b: 2n ** 62n + 1n, c: false }, columns)).toBe(
    "1.0,4611686018427387905,false,1970-01-01T00:00:01.500Z",
  );
});
