import { expect, test } from "vitest";
import { parents, scriptedAgent } from "../../../test/scripted-agent.ts";

const PATH = "/v1/responses";
const said = (text, id = "msg_1", more = {}) => ({
  type: "message",
  id,
  role: "assistant",
  content: [{ type: "output_text", text, ...more }],
});
const response = (id, ...output) => ({ id, status: "completed", output });
const created = { type: "response.created", response: { id: "r", status: "in_progress", output: [] } };
const contents = (trace) => trace.nodes.map((node) => node.message.content);

test("previous_response_id continues a branch, without its instructions, and across agents", async () => {
  const { call, episode, finish } = scriptedAgent(PATH);
  const other = scriptedAgent(PATH, {}, episode);
  await call({ instructions: "Brief", input: "a" }, response("r1", said("b")));
  await call({ instructions: "Brief", input: "c", previous_response_id: "r1" }, response("r2", said("d")));
  await other.call({ input: "e", previous_response_id: "r2" }, response("r3", said("f")));
  expect(parents(finish())).toBe("- 0 1 2 3");
  expect(contents(other.finish())).toEqual([..."abcdef"]);
  expect(other.finish().nodes.filter((node) => node.sampled)).toHaveLength(1);
});

test("a reply is the same when it comes back by reference or without its ids, and another if edited", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const thought = { type: "reasoning", id: "rs_1", summary: [{ text: "Hm" }], encrypted_content: "x" };
  const user = { role: "user", content: "a" };
  await call({ input: "a" }, response("r1", thought, said("b")));
  for (const restated of [
    [{ type: "item_reference", id: "rs_1" }, { id: "msg_1" }],
    [
      { ...thought, encrypted_content: "as it was streamed" },
      { role: "assistant", content: "b" },
    ],
    [thought, said("edited")],
  ]) {
    await call({ input: [user, ...restated, user] }, response("r2", said("c", "msg_2")));
  }
  expect(parents(finish())).toBe("- 0 1 2 2 0 5 6");
});

test("tools keep their namespace and settings but no credentials, and a built-in tool's result is kept", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const tools = [
    { type: "namespace", name: "db", tools: [{ type: "custom", name: "sql", format: { type: "text" } }] },
    { type: "mcp", server_label: "docs", authorization: "secret", headers: { key: "secret" } },
  ];
  const input = [
    { type: "shell_call_output", call_id: "1", output: [{ stdout: "5" }] },
    { type: "computer_call_output", call_id: "2", output: { image_url: "data:," } },
  ];
  const custom = { type: "custom_tool_call", call_id: "3", namespace: "db", name: "sql", input: "SELECT" };
  await call({ input, tools }, response("r", custom, said("x", "m", { logprobs: [{ logprob: -1 }] })));
  expect(finish().tools).toMatchObject([{ namespace: "db", name: "sql", format: {} }, { name: "docs" }]);
  expect(JSON.stringify(finish())).not.toContain("secret");
  expect(contents(finish())).toEqual(['[{"stdout":"5"}]', [{ type: "image_url", image_url: { url: "data:," } }], "x"]);
  expect(finish().nodes[2]).toMatchObject({
    message: { tool_calls: [{ type: "custom", namespace: "db", arguments: "SELECT" }] },
    logprobs: [-1],
  });
});

test.each([
  ["max_output_tokens", ["length", undefined]],
  ["content_filter", [undefined, "content_filter"]],
])("a response that is incomplete for %s", async (reason, expected) => {
  const { call, finish } = scriptedAgent(PATH);
  await call({ input: "a" }, { status: "incomplete", incomplete_details: { reason }, output: [] });
  const [{ finish_reason, native_finish_reason }] = finish().calls;
  expect([finish_reason, native_finish_reason]).toEqual(expected);
});

test("a stream with no final event keeps what had come, and has no finish reason", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const added = { type: "response.output_item.added", output_index: 0, item: said("") };
  const delta = (delta) => ({ type: "response.output_text.delta", output_index: 0, delta });
  await call({ input: "a" }, [created, added, delta("It "), delta("is")]);
  expect([contents(finish()), finish().calls[0].finish_reason]).toEqual([["a", "It is"], undefined]);
});

test.each([
  [{ type: "error", code: "rate_limit_exceeded", message: "Wait" }, "ProviderError", 429],
  [{ type: "response.failed", response: { error: { code: "context_length_exceeded" } } }, "OverlongPromptError", 400],
])("the event %j fails the call", async (event, type, status_code) => {
  const { call, finish } = scriptedAgent(PATH);
  await call({ input: "a" }, [created, event]);
  expect(finish()).toMatchObject({ nodes: [], calls: [{ error: { type, status_code } }] });
});

test("a hosted tool's output and a change of settings do not fork the conversation", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const user = { role: "user", content: "a" };
  const shell = { type: "shell_call", id: "sh_1", call_id: "c1" };
  const result = { type: "shell_call_output", call_id: "c1", output: [{ stdout: "5" }] };
  const output = [shell, { ...result, id: "sho_1", status: "completed" }, said("b")];
  const update = { type: "configuration_update", reasoning: { effort: "high" } };
  await call({ input: [user] }, response("r1", ...output));
  await call({ input: [user, ...output, update, user] }, response("r2", said("c", "msg_2")));
  await call({ input: [update, user, shell, result, said("b"), user] }, response("r3", said("d", "msg_3")));
  expect(parents(finish())).toBe("- 0 1 2 2");
  expect(finish().calls.map((made) => made.sampling.reasoning_effort)).toEqual([undefined, "high", "high"]);
});
