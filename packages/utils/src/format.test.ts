import { expect, test } from "vitest";
import { format } from "./format.ts";

test.each([
  ["count", -1_234_567, "-1,234,567"],
  ["number", null, "-"],
  ["number", 0.00004, "4.0e-5"],
  ["share", 0.00001, "<0.1%"],
  ["share", 0.99999, ">99.9%"],
  ["cost", 1234.5, "$1,234.50"],
  ["seconds", 59.97, "1m 00s"],
  ["seconds", 7199, "2h 00m"],
])("format.%s(%s) is %s", (name, value, text) => {
  expect(format[name](value)).toBe(text);
});
