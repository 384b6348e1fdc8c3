import { expect, test } from "vitest";
import { episode, trace } from "../../test/helpers.ts";
import { grpo } from "./advantages.ts";

const parsed = (...traces) => episode(traces).traces;

test("an advantage is the reward minus the group's mean, and equal rewards give exactly 0", () => {
  expect(grpo(parsed(trace(1), trace(0), trace(0.5), trace(0.5)))).toEqual([0.5, -0.5, 0, 0]);
  expect(grpo(parsed(trace(0.1), trace(0.1), trace(0.1)))).toEqual([0, 0, 0]);
});

test("the length penalty takes a share of the mean reward from the longer trace", () => {
  const long = trace(1, { calls: [{ node: 1, usage: { prompt_tokens: 16, completion_tokens: 8 } }] });
  const [short, verbose] = grpo(parsed(trace(1), long), { lengthPenalty: { output: 0.25, input: 0.1, turns: 0.1 } });
  // The penalties are 0.25/4 + 0.1/2 + 0.1 and 0.25 + 0.1 + 0.1.
  expect(short).toBeCloseTo((0.45 - 0.2125) / 2, 12);
  expect(verbose).toBeCloseTo(-short, 12);
});
