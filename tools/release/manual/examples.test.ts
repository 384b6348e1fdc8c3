import { expect, test } from "vitest";
import { withRealOutput } from "./examples.ts";

const page = (output, settings = "") => `Text.\n\n\`\`\`console${settings}\n$ episodekit stats run\n${output}\`\`\`\n`;
const printing = (output) => ({ run: async () => output });

test.each([
  ["a figure", "Reward 0.776\n", "Reward 0.777\n"],
  ["a figure with many digits", '{"reward":0.12345678}\n', '{"reward":0.12345679}\n'],
  ["a count before a word", "8 steps\n", "9 steps\n"],
  ["a further line", "done\n", "done\nA warning.\n"],
])("%s that differs makes a page stale", async (_, shown, real) => {
  expect(await withRealOutput(page(shown), printing(real))).toBe(page(real));
});

test("ids, ports, dates and durations that differ do not", async () => {
  const shown = page("0a9ee16ff123  http://127.0.0.1:7878/?token=ab  2026-01-02  9.5s\n");
  const real = "61b8a1cf24b4 http://127.0.0.1:40123/?token=cd 2026-03-04 1m 02s\n";
  expect(await withRealOutput(shown, printing(real))).toBe(shown);
});

test("an excerpt marks what it leaves out", async () => {
  const real = await withRealOutput(page("", " lines=2,4-"), printing("a\nb\nc\nd\ne\n"));
  expect(real).toBe(page("...\nb\n...\nd\ne\n", " lines=2,4-"));
});
