import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePluginSpec } from "./index.ts";

test("any value can be written, by doubling its commas", () => {
  const value = fc.string({ unit: fc.constantFrom(",", "=", "\\", "a", " ", '"', "\n") });
  fc.assert(
    fc.property(value, value, (a, b) => {
      const text = `./s.mjs,a=${a.replaceAll(",", ",,")},x.y=${b.replaceAll(",", ",,")}`;
      expect(parsePluginSpec(text, "a plugin starts with its name")).toEqual({
        name: "./s.mjs",
        options: { a, "x.y": b },
      });
    }),
  );
});

test.each([
  ["", "starts with its name"],
  ["token=hunter2", "starts with its name"],
  ["web,token=a,hunter2", "option 2 of web is not key=value"],
  ["web,token=a,token=hunter2", "token of web is given twice"],
  ["web,auth=a,auth.token=hunter2", "auth of web is given twice"],
])("%j is refused without quoting a value", (text, message) => {
  expect(() => parsePluginSpec(text, "a plugin starts with its name")).toThrow(message);
  expect(() => parsePluginSpec(text, "a plugin starts with its name")).not.toThrow("hunter2");
});
