import { toEpisode } from "@episodekit/schema";
import { fixture, quizRecord, readJsonl } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { transcript } from "./index.ts";

function traceOf(parents) {
  const nodes = parents.map((parent) => ({ parent, message: { role: "user", content: "" } }));
  return toEpisode(quizRecord("e", { trace: { nodes } })).traces[0];
}

test("a transcript has each message once, after its parent, even if the parent was written later", () => {
  const passages = transcript(traceOf([3, 0, 0, null, null]));
  expect(passages.map(({ shared, entries }) => [shared, entries.map(({ node }) => node)])).toEqual([
    [0, [3, 0, 1]],
    [2, [2]],
    [0, [4]],
  ]);
});

test("a sub-agent's branch stands where it began, after the task that started it", () => {
  const [trace] = toEpisode(readJsonl(fixture("cases/side-branch/in.jsonl"))[0]).traces;
  expect(transcript(trace).map(({ branch, entries }) => [branch.number, entries.map(({ node }) => node)])).toEqual([
    [1, [0, 1, 2]],
    [2, [3, 4]],
    [1, [5, 6]],
  ]);
});

test("side branches that ran at once each stand whole, before the branch that started them goes on", () => {
  const passages = transcript(traceOf([null, 0, null, null, 2, 3, 1]));
  expect(passages.map(({ shared, entries }) => [shared, entries.map(({ node }) => node)])).toEqual([
    [0, [0, 1]],
    [0, [2, 4]],
    [0, [3, 5]],
    [2, [6]],
  ]);
});

test("a long prefix that thousands of branches share is listed once", () => {
  const parents = Array.from({ length: 10_000 }, (_, at) => (at === 0 ? null : Math.min(at - 1, 4999)));
  expect(transcript(traceOf(parents)).flatMap(({ entries }) => entries)).toHaveLength(10_000);
});
