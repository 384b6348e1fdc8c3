import { expect, test } from "vitest";
import { file, jsonl, read, utf16 } from "./helpers.ts";

test("with no byte order mark, characters that hold a zero byte do not turn the order around", async () => {
  const prompt = "\u4e00\u0100".repeat(300);
  const bytes = utf16(JSON.stringify({ prompt, completion: "Yes", reward: 1 }));
  for (const content of [bytes, Buffer.from(bytes).swap16()]) {
    const { episodes, problems } = await read(file(content));
    expect(problems).toEqual([]);
    expect(episodes[0].episode.traces[0].nodes[0].message.content).toBe(prompt);
  }
});

test("half a character at the end is a problem, after the records before it", async () => {
  const { ids, problems } = await read(file(utf16(`${jsonl("a", "b")}{`).subarray(0, -1)));
  expect(ids).toEqual(["a", "b"]);
  expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining("half a character") }]);
});
