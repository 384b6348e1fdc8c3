import { expect, test } from "vitest";
import { file, jsonl, read, utf16 } from "./helpers.ts";

test("with no byte order mark, the file is refused and the message says why", async () => {
  for (const content of [utf16(jsonl("a")), utf16(jsonl("a")).swap16()]) {
    const { items } = await read(file(content));
    expect(items).toMatchObject([{ message: "this file is UTF-16 text with no byte order mark: save it as UTF-8" }]);
  }
});

test("half a character at the end is a problem, after the records before it", async () => {
  const { ids, problems } = await read(file(utf16(`\ufeff${jsonl("a", "b")}{`).subarray(0, -1)));
  expect(ids).toEqual(["a", "b"]);
  expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining("half a character") }]);
});
