import { patch, toEpisode } from "@episodekit/schema";
import { combNodes, episodeRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { branches, numTotalTokens, tokenCounts } from "./index.ts";

const [plain] = toEpisode(episodeRecord()).traces;

test("a comb is measured with a constant number of looks at each node, however deep", () => {
  const depth = 100_000;
  let looks = 0;
  const nodes = combNodes(depth).map(({ parent, ...node }) => ({
    ...node,
    get parent() {
      looks++;
      return parent;
    },
  }));
  const calls = Array.from({ length: depth }, (_, step) => ({
    node: 2 * step,
    usage: { prompt_tokens: 3 * step + 2, completion_tokens: 1 },
  }));
  const trace = patch(plain, { nodes, calls });

  expect(tokenCounts(trace)).toEqual({ input: 2 * depth, output: (depth * (depth + 1)) / 2, total: 3 * depth });
  const all = branches(trace);
  expect(all).toHaveLength(depth);
  expect(all.at(-1).indexes()).toHaveLength(depth + 1);
  expect(looks).toBeLessThan(4 * nodes.length);
});

test("a deep chain whose parents come after their children is one branch", () => {
  const nodes = Array.from({ length: 100_000 }, (_, index) => ({ ...plain.nodes[0], parent: index + 1 }));
  nodes.push(plain.nodes[0]);
  expect(branches(patch(plain, { nodes }))).toMatchObject([{ leaf: 0, length: 100_001 }]);
});

test.each([
  ["a cycle", [1, 0, 1]],
  ["a missing parent", [null, 7]],
])("%s in a trace that was never parsed throws rather than hangs", (_, parents) => {
  const nodes = parents.map((parent) => ({ ...plain.nodes[0], parent }));
  expect(() => branches(patch(plain, { nodes }))).toThrow(/do not lead to a root/);
});

test("stored totals are not trusted, and an unknown field does not make a trace an episode", () => {
  const calls = [{ node: 1, usage: { prompt_tokens: 5, completion_tokens: 2 } }];
  const episode = toEpisode(episodeRecord([traceRecord({ calls, num_total_tokens: 99, traces: [] })]));
  expect([numTotalTokens(episode), numTotalTokens(episode.traces[0])]).toEqual([7, 7]);
});

test.each(["0.5", "constructor", 0.4])("the rules %j are refused, with the known ones", (rules) => {
  expect(() => numTotalTokens(plain, { rules })).toThrow('use "0.3" or "0.4"');
});
