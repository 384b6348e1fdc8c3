import { expect, test } from "vitest";
import { episode, judge, trace } from "../../test/helpers.ts";
import { branchSamples, isTrainable, markTrained } from "./samples.ts";

const parsed = (one) => episode([one]).traces[0];
const prompt = (parent, token_ids) => ({
  parent,
  message: { role: "user" },
  token_ids,
  mask: token_ids.map(() => false),
});
const reply = (parent, token_ids) => ({
  parent,
  message: { role: "assistant" },
  sampled: true,
  token_ids,
  mask: token_ids.map((_, index) => index > 0),
  logprobs: token_ids.slice(1).map((id) => -id),
});
const forked = parsed(
  trace(1, { nodes: [prompt(null, [1]), reply(0, [2, 3]), reply(1, [4, 5]), reply(1, [6, 7, 8]), prompt(1, [9])] }),
);

test("a shared reply trains in its first branch only, and a branch with nothing left is skipped", () => {
  expect(branchSamples(forked)).toMatchObject([
    {
      trained: [false, true, true],
      tokenIds: [1, 2, 3, 4, 5],
      lossMask: [false, false, true, false, true],
      logprobs: [-3, -5],
    },
    { trained: [false, false, true], lossMask: [false, false, false, false, true, true], logprobs: [-7, -8] },
  ]);
});

test("a trained trace has an advantage for each sampled token, or in its info alone if it has no tokens", () => {
  const advantages = (one) => markTrained(one, 0.5, 1).nodes.map((node) => node.advantages);
  expect(advantages(forked)).toEqual([undefined, [0.5], [0.5], [0.5, 0.5], undefined]);
  expect(advantages(parsed(trace(1)))).toEqual([undefined, undefined]);
  expect(branchSamples(parsed(trace(1)))).toMatchObject([{ trained: [false, true], tokenIds: [] }]);
});

test("only an ok trace of a trainable agent, with something sampled, is trainable", () => {
  const unmasked = trace(1, { nodes: [prompt(null, [1]), reply(0, [2])] });
  expect([trace(1), trace(null), judge(), unmasked].map(parsed).map(isTrainable)).toEqual([true, false, false, false]);
});
