import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeJson } from "./json-text.ts";

test("only lone surrogates change, and the length does not", () => {
  const pieces = fc.constantFrom("\ud83d", "\udea2", "\\", "\\ud83d", "u", "d83d", "é");
  fc.assert(
    fc.property(fc.array(pieces), fc.boolean(), (parts, ascii) => {
      const text = parts.join("");
      const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
      const json = ascii ? JSON.stringify(text).replace(/[^ -~]/g, escaped) : JSON.stringify(text);
      expect(JSON.parse(`${encodeJson(json)}`)).toBe(text.toWellFormed());
      expect(encodeJson(json).length).toBe(Buffer.byteLength(json));
    }),
    { numRuns: 500 },
  );
});
