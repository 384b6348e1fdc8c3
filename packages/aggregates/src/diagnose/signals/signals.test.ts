import { toEpisode } from "@episodekit/schema";
import { episodeRecord, nodeRecord, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { digestSignals } from "./signals.ts";

const signalsOf = (nodes) => digestSignals(toEpisode(episodeRecord([traceRecord({ nodes })]))).traces[0];
const chain = (messages) =>
  messages.map(([role, content, rest], at) => nodeRecord(at === 0 ? null : at - 1, role, content, rest));
const toolTurn = (result, input = "{}") => [
  ["assistant", null, { tool_calls: [{ id: "0", name: "run", arguments: input }] }],
  ["tool", result, { tool_call_id: "0" }],
];
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
const working = lines(40, (at) => `Step ${at}: add ${at} to get ${(at * (at + 1)) / 2}.`);

test.each([
  ["a sentence, after real work", working + " Wait, let me check.".repeat(40), true],
  ["a paragraph, cut off", `${working}\n`.repeat(6).slice(0, -70), true],
  ["a loop that the model left", `${"no ".repeat(300)}${working}`, true],
  ["text without spaces", "让我再检查一遍。".repeat(30), true],
  ["one character, to the end", `The answer is ${"!".repeat(500)}`, true],
  ["numbered steps", working, false],
  ["a refrain", lines(6, (at) => `Verse ${at} of the song.\nAnd so we sing, and so we sing again.`), false],
  ["a grid", `Output:\n${lines(30, () => "0 ".repeat(30))}\nThat is the grid.`, false],
  ["a rule", `Result\n${"-".repeat(200)}\n42`, false],
])("repetition: %s", (_, text, loops) => {
  expect(signalsOf(chain([["assistant", text]])).loops).toBe(loops);
  expect(signalsOf(chain([["assistant", "42", { reasoning_content: text }]])).loops).toBe(loops);
  expect(signalsOf(chain([["user", text]])).loops).toBe(false);
});

test("one turn over and over is a loop only if its answer stays the same", () => {
  const turns = (result) => chain(Array.from({ length: 8 }, (_, at) => toolTurn(result(at))).flat());
  expect(signalsOf(turns(() => "nothing happens")).loops).toBe(true);
  expect(signalsOf(turns((at) => `you are in room ${at}`)).loops).toBe(false);
});

test.each([
  ["Error: no such file 12.txt", "Error: no such file #.txt"],
  ["error executing tool run", "error executing tool run"],
  ["ERROR upstream closed", "ERROR upstream closed"],
  ["<tool_use_error>busy</tool_use_error>", "<tool_use_error>busy</tool_use_error>"],
  ["httpx.ConnectError: refused", "httpx.ConnectError: refused"],
  ['3\nTraceback (most recent call last):\n  File "x"\nKeyError: 7\n', "KeyError: #"],
  ['{"error": "quota"}', '{"error": "quota"}'],
  ['{"id": "a", "success": false}', '{"id": "a", "success": false}'],
  ["bash: rg: command not found", "bash: rg: command not found"],
  ['{"error": null, "result": 3}', null],
  ["Error handling in Python, a tutorial", null],
  ["0 errors, 2 warnings", null],
  ["FAILED tests/test_sum.py - assert 1 == 2", null],
  ["def f():\n    raise ValueError('timed out')", null],
])("the tool reply %j", (result, cause) => {
  expect(signalsOf(chain(toolTurn(result))).tools).toEqual([{ name: "run", calls: 1, errors: cause ? 1 : 0, cause }]);
});

test("the mismatch is the mean of r - 1 - log r over the tokens that have both logprobs", () => {
  const reply = (logprobs, trainer_logprobs) => [{ ...nodeRecord(null, "assistant", "x"), logprobs, trainer_logprobs }];
  expect(signalsOf(reply([-1, -2, null], [-1, -2 + Math.LN2, -1])).mismatch).toBeCloseTo((1 - Math.LN2) / 2, 12);
  expect(signalsOf(reply([-1], null)).mismatch).toBeNull();
  expect(signalsOf(reply([-9999], [-1])).mismatch).toBeLessThan(Number.POSITIVE_INFINITY);
});

const signalsOfReply = (content) => signalsOf(chain([["assistant", content]]));

test.each([
  ["the\ufffd\ufffd of\ufffd ing\ufffd", true],
  ["return 的 данных 있습니다 عن foo", true],
  ["答案是 42。これは正しいです。", false],
  ["Привет means hello, and so does 你好.", false],
  ["\u001b[31mFAILED\u001b[0m \u001b[31mFAILED\u001b[0m", false],
])("%j is garbled: %s", (content, garbled) => expect(signalsOfReply(content).garbled).toBe(garbled));

test("attempts agree by their last marked answer", () => {
  const replies = ["So <answer> 42</answer>", "The answer is 7. No: \\boxed{42}", "The answer is 42.", "42"];
  expect(new Set(replies.map((reply) => signalsOfReply(reply).answerHash)).size).toBe(1);
  expect(signalsOfReply("43").answerHash).not.toBe(signalsOfReply("42").answerHash);
  expect(signalsOfReply("A long reply that reasons for a while and then stops.").answerHash).toBeNull();
});
