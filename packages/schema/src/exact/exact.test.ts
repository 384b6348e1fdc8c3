import { fixture, readLines } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { patch, stringifyExact, taskHash } from "../index.ts";
import { asFloat, exactMember, exactObject, mapStrings, parseExact } from "./index.ts";

const key = fc.oneof(fc.constantFrom("__proto__", "toJSON", "10", "2", "1a", "a", 'q"\\'), fc.string());
const { container: compactJson } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("1.0", "-0.0", "-0", "1e-05", "1E3", "2.50", "18446744073709551617", "7", "-3", "0.1"),
    fc.constantFrom("true", "false", "null"),
    fc.string({ unit: fc.constantFrom('"', "\\", "]", ",", "1", "é", "\ud83d") }).map((text) => JSON.stringify(text)),
    tie("container"),
  ),
  container: fc.oneof(
    fc.array(tie("value"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(key, tie("value")), { maxLength: 4, selector: ([name]) => name })
      .map((members) => `{${members.map(([name, value]) => `${JSON.stringify(name)}:${value}`)}}`),
  ),
}));

test("any compact JSON is written back as it was read", () => {
  fc.assert(
    fc.property(compactJson, (text) => {
      expect(stringifyExact(parseExact(text))).toBe(text);
    }),
    { numRuns: 2000 },
  );
});

test("of two equal keys the last one wins, with its own spelling", () => {
  expect(stringifyExact(parseExact('{"a":[1.5],"b":{"x":[2.0]},"a":[2.0,"x"],"b":3}'))).toBe('{"a":[2.0,"x"],"b":3}');
});

test("spellings stay with their own containers when a key is an escaped digit", () => {
  const value = parseExact('{"a":[1.0],"\\u0031":[2.00]}');
  expect([value.a, value[1], value].map((part) => stringifyExact(part))).toEqual([
    "[1.0]",
    "[2.00]",
    '{"a":[1.0],"1":[2.00]}',
  ]);
});

test("white space and needless escapes are not copied, at any depth", () => {
  expect(stringifyExact(parseExact('{"a":{"b": 1.0},"c":{"d":2.0}}'))).toBe('{"a":{"b":1.0},"c":{"d":2.0}}');
  expect(stringifyExact(parseExact('[{"a":"\\u00e9\\/"}]'))).toBe('[{"a":"é/"}]');
  expect(stringifyExact(parseExact('["\ud83d"]'))).toBe('["\\ud83d"]');
});

test("Python's non-finite tokens read as null, but not inside a string", () => {
  expect(parseExact('[NaN, -Infinity, "NaN \\" Infinity", Infinity]')).toEqual([null, null, 'NaN " Infinity', null]);
});

test("patch changes, adds and removes fields, and keeps the rest as written", () => {
  const original = parseExact('{"b":1.0,"10":2.0,"gone":1,"c":3.0}');
  const changed = patch(original, { c: 3, gone: undefined, d: asFloat(4) });
  expect(stringifyExact(changed)).toBe('{"b":1.0,"10":2.0,"c":3,"d":4.0}');
  expect(changed.d).toBe(4);
});

test("a number carries its spelling into another object", () => {
  const answer = exactMember(parseExact('{"answer":9007199254740993}'), "answer");
  expect(stringifyExact(exactObject([["moved", answer]]))).toBe('{"moved":9007199254740993}');
});

test("mapStrings changes only strings, and shares what it leaves alone", () => {
  const original = parseExact('{"list":[1.0,"key"],"w":2.0,"same":{"a":"b"}}');
  const changed = mapStrings(original, (text) => text.replace("key", "***"));
  expect(stringifyExact(changed)).toBe('{"list":[1.0,"***"],"w":2.0,"same":{"a":"b"}}');
  expect(changed.same).toBe(original.same);
});

test("JavaScript's own values are written out, not lost", () => {
  const value = [2n ** 70n, new Map([["k", new Set([1])]]), new Date(0), Int32Array.of(1, 2), undefined];
  expect(stringifyExact(value)).toBe('[1180591620717411303424,{"k":[1]},"1970-01-01T00:00:00.000Z",[1,2],null]');
});

test("the python option respells floats as repr does", () => {
  const value = parseExact('[0.00001, 1e-7, 1E3, 10000000000000000.0, 10000000000000000, 2.50, "\\u00e9"]');
  expect(stringifyExact(value, { python: true })).toBe('[1e-05,1e-07,1000.0,1e+16,10000000000000000,2.5,"é"]');
});

test.each(readLines(fixture("conformance/episode-0.3.1/task-hashes.jsonl")).map(parseExact))(
  "the task hash is Python's: $hash",
  ({ data, hash }) => {
    expect(taskHash(data)).toBe(hash);
    expect(taskHash(patch(data, { absent: null }))).toBe(hash);
  },
);
