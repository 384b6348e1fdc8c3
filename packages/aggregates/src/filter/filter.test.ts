import { toEpisode } from "@episodekit/schema";
import { fixture, quizRecord, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episodeFilter, parseSteps } from "../index.ts";

/** The lines of a sample run that a filter keeps. */
function kept(run, filter, options) {
  const matches = episodeFilter(filter, options);
  return readLines(fixture(`sample-run/${run}/traces.jsonl`)).flatMap((line, at) =>
    matches(toEpisode(line)) ? [at + 1] : [],
  );
}

test.each([
  [{ failed: true }, [17, 19, 23]],
  [{ failed: false, tasks: ["4"] }, [18, 20]],
  [{ truncated: true }, [22]],
  [{ truncated: false, tasks: ["#5"] }, [21, 23, 24]],
  [{ tasks: ["448cb0ae", "448"] }, [9, 10, 11, 12]],
  [{ minReward: 1, tasks: ["1"] }, [5, 7]],
  [{ error: "providererror 429" }, [18]],
  [{ text: "RÉPONDS", maxReward: 0 }, [6, 8]],
  [{ text: '"a": 40' }, [9, 10, 11, 12]],
  [{ text: "backend overloaded" }, [17]],
  [{ text: ".*" }, []],
  [{ text: "api_key_var" }, []],
  [{ envs: ["sums"], kind: "eval", tasks: ["0"] }, [1, 2, 3, 4]],
  [{ envs: ["other"] }, []],
  [{ steps: [{ from: 0 }] }, []],
])("%j keeps lines %j", (filter, lines) => {
  expect(kept("single-a", filter)).toEqual(lines);
});

test("truncation follows the counting rules", () => {
  expect(kept("single-a", { truncated: true }, { rules: "0.3" })).toEqual([20, 22]);
});

test("a judge does not dilute an episode's reward, unless it is the agent asked about", () => {
  expect(kept("multi", { minReward: 1 })).toEqual([1, 2, 5, 6]);
  expect(kept("multi", { maxReward: 0 })).toEqual([10, 11, 12]);
  expect(kept("multi", { agents: ["judge"], maxReward: 0 })).toEqual([1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

test("the step is the one that the reader found, else the record's", () => {
  const episode = toEpisode(quizRecord("e", { run: { type: "train", id: "r", work: { type: "train", step: 3 } } }));
  const matches = episodeFilter({ steps: parseSteps("..3,10..12,20"), kind: "train" });
  expect(matches(episode)).toBe(true);
  expect([0, 4, 10, 12, 13, 20, 21].filter((step) => matches(episode, { step }))).toEqual([0, 10, 12, 20]);
  expect(matches(episode, { kind: "eval" })).toBe(false);
});

test.each(["", "..", "5..3", "1-2", "a", "1,,2"])("%j is not steps", (text) => {
  expect(() => parseSteps(text)).toThrow("is not a step");
});

test.each([
  ["sounds confident. no", true],
  ["Respond either", false],
  ["in solve raise", true],
  ["first line second", true],
  ["one\ntwo", true],
  ["the criterion was met", true],
  ["ce24", false],
  ["dd0c", false],
  ["dd0ce24e9963", true],
])("a search for %j gives %s", (text, found) => {
  const record = JSON.parse(readLines(fixture("cases/judge-cost/in.jsonl"))[0]);
  const [trace] = record.traces;
  trace.errors = [{ type: "E", message: "one two", traceback: "File x, in solve\r\n    raise E" }];
  trace.nodes[2].message.tool_calls[0].arguments = JSON.stringify({ code: "first line\nsecond line" });
  trace.info.verdict = { verdicts: [{ reason: "The criterion was met." }] };
  expect(episodeFilter({ text })(toEpisode(record))).toBe(found);
});

test("a search finds what the judge of a classic row answered", () => {
  const row = { prompt: "Q", completion: "A", reward: 0, judge_response: { "Is it right?": "No, it is off by one." } };
  expect(["off by one", "Is it right"].map((text) => episodeFilter({ text })(toEpisode(row)))).toEqual([true, false]);
});
