import { gzipSync } from "node:zlib";
import { isTruncated } from "@episodekit/aggregates";
import { expect, test } from "vitest";
import { parents, scriptedAgent } from "../test/scripted-agent.ts";

const CHAT = "/v1/chat/completions";
const messages = [{ role: "user", content: "2 + 3?" }];
const completion = (choice = {}) => ({ choices: [{ message: { content: "5" }, finish_reason: "stop", ...choice }] });
const failure = (status, message = "down") => Response.json({ error: { message } }, { status });

test("a finish reason that verifiers lacks is kept beside its own", async () => {
  const { call, finish } = scriptedAgent(CHAT);
  await call({ messages }, completion());
  await call({ messages }, completion({ finish_reason: "content_filter" }));
  expect(finish().calls.map((call) => [call.finish_reason, call.native_finish_reason])).toEqual([
    ["stop", undefined],
    [undefined, "content_filter"],
  ]);
});

test("an agent that swallows its last call's error is not ok, and is not scored", async () => {
  const { agent, call, finish } = scriptedAgent(CHAT);
  await call({ messages }, completion());
  await call({ messages }, failure(503));
  agent.reward("correct", 0);
  expect(agent.ok).toBe(false);
  expect(finish()).toMatchObject({ ok: false, stop_condition: "error", errors: [{ status_code: 503 }] });
  expect(finish().rewards).toEqual({});
});

test("an agent that races two calls is ok, though the loser fails last", async () => {
  const { agent, call, finish } = scriptedAgent(CHAT);
  const winner = call({ messages }, completion());
  const losing = agent.wrap(() => winner.then(() => Promise.reject(new Error("aborted"))));
  await expect(losing(CHAT, { method: "POST", body: JSON.stringify({ messages }) })).rejects.toThrow();
  expect(finish()).toMatchObject({ ok: true, calls: [{ node: 1 }, { error: { message: "aborted" } }] });
});

test.each([
  [failure(500, "crashed while growing the context window"), "ProviderError"],
  [[{ error: { type: "server_error", message: "lost the context window" } }], "ProviderError"],
  [[{ error: { code: "500", message: "no fallback for this context window" } }], "ProviderError"],
  [failure(400, "input length and max_tokens exceed context limit"), "OverlongPromptError"],
])("only a refused request is an overflow: %#", async (reply, type) => {
  const { call, finish } = scriptedAgent(CHAT);
  await call({ messages }, reply);
  expect([finish().calls[0].error.type, finish().ok]).toEqual([type, type !== "ProviderError"]);
});

test("each root keeps its own tools, custom ones too, and the trace has them all", async () => {
  const { call, finish } = scriptedAgent(CHAT);
  const add = { type: "function", function: { name: "add" } };
  const sql = { type: "custom", custom: { name: "sql", format: { type: "text" } } };
  const piece = (custom) => ({ choices: [{ delta: { tool_calls: [{ index: 0, id: "c", custom }] } }] });
  await call({ messages, tools: [add] }, completion());
  await call({ messages, tools: [sql] }, [piece({ name: "sql", input: "SEL" }), piece({ input: "ECT" })]);

  const { nodes, tools } = finish();
  expect(parents(finish())).toBe("- 0 - 2");
  expect(tools).toMatchObject([{ name: "add" }, { type: "custom", ...sql.custom }]);
  expect(nodes.map((node) => node.tools)).toEqual([[tools[0]], undefined, [tools[1]], undefined]);
  expect(nodes[3].message.tool_calls).toEqual([{ id: "c", type: "custom", name: "sql", arguments: "SELECT" }]);
});

test("a reply's logprobs are kept, streamed or not", async () => {
  const { call, finish } = scriptedAgent(CHAT);
  const logprobs = (...values) => ({ content: values.map((logprob) => ({ token: "x", logprob })) });
  const piece = (value) => ({ choices: [{ delta: { content: "x" }, logprobs: logprobs(value) }] });
  await call({ messages }, completion({ logprobs: logprobs(-0.5, -2) }));
  await call({ messages }, [piece(-0.5), piece(-2)]);
  await call({ messages }, completion({ logprobs: logprobs(-0.5, null) }));
  expect(finish().nodes.map((node) => node.logprobs)).toEqual([[], [-0.5, -2], [-0.5, -2], []]);
});

test.each([
  [CHAT, { messages, n: 2 }],
  ["/v1/completions", { prompt: "2 + 3 =" }],
  ["/v1beta/models/g:streamGenerateContent?alt=sse", { contents: [] }],
  ["/model/m/converse-stream", { messages }],
  ["/v3/ai/language-model", { prompt: [] }],
  ["/v1/responses", { input: "And?", previous_response_id: "resp_elsewhere" }],
  ["/v1/responses", { input: [{ type: "item_reference", id: "msg_elsewhere" }] }],
  ["/v1/responses", { input: "And?", conversation: "conv_1" }],
  ["/v1/messages", { messages, thread: { type: "continue", previous_message_id: "msg_elsewhere" } }],
  ["/v1/messages", { messages: [{ role: "user", content: [{ type: "document", source: { type: "base64" } }] }] }],
  [CHAT, { messages: [{ role: "user", content: [{ type: "input_audio", input_audio: {} }] }] }],
  ["/v1/responses", { input: [{ role: "user", content: [{ type: "input_file", file_id: "file_1" }] }] }],
  ["/v1/sessions/s1/events?beta=true", { model: undefined, events: [{ type: "user.message" }] }],
  ["/v1/agents/sessions", { model: undefined, agent_id: "agent_1" }],
  ["/v1/threads/t1/runs", { model: undefined, assistant_id: "asst_1" }],
  ["/v1/threads/t1/runs/r1/submit_tool_outputs", { model: undefined, tool_outputs: [] }],
  ["/v1/responses", { input: "Later", background: true }],
])("a call to %s with %j is sent, fails the trace, and counts as a turn", async (path, body) => {
  const { agent, call, sent, finish } = scriptedAgent(path, { limits: { max_turns: 2 } });
  const statuses = [];
  for (const _ of [1, 2, 3]) statuses.push((await call(body, completion())).status);
  agent.reward("correct", 0);
  expect([statuses, sent.length, isTruncated(finish())]).toEqual([[200, 200, 400], 2, true]);
  expect(finish()).toMatchObject({ ok: false, nodes: [], errors: [{ type: "RecorderError" }] });
  expect(finish().rewards).toEqual({});
});

test.each([
  ["a stream", () => new Response(JSON.stringify({ messages })).body, ["RecorderError"]],
  ["compressed", () => gzipSync(JSON.stringify({ messages })), ["RecorderError"]],
  ["bytes", () => new TextEncoder().encode(JSON.stringify({ messages })), [undefined]],
  ["a chat room's", () => '{"content":"Hello"}', []],
  ["a form", () => new URLSearchParams({ to: "you" }), []],
])("a request to /messages whose body is %s", async (_, body, errors) => {
  const { agent, finish } = scriptedAgent("");
  await (
    await agent.wrap(async () => Response.json({ content: [] }))("/messages", { method: "POST", body: body() })
  ).text();
  expect(finish().calls.map((call) => call.error?.type)).toEqual(errors);
});

test("addUsage reads the usage of each API", () => {
  const { agent } = scriptedAgent("");
  agent.addUsage({ prompt_tokens: 50, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 30 } });
  agent.addUsage({ input_tokens: 50, output_tokens: 7, input_tokens_details: { cached_tokens: 30 } });
  agent.addUsage({ input_tokens: 5, output_tokens: 7, cache_creation_input_tokens: 15, cache_read_input_tokens: 30 });
  const expected = { prompt_tokens: 20, completion_tokens: 7, cached_input_tokens: 30 };
  expect(agent.trace.extra_usage).toEqual([expected, expected, expected]);
});

test("a legacy function_call fails the trace, streamed or not", async () => {
  const function_call = { name: "add", arguments: "{}" };
  for (const reply of [completion({ message: { function_call } }), [{ choices: [{ delta: { function_call } }] }]]) {
    const { call, finish } = scriptedAgent(CHAT);
    await call({ messages }, reply);
    expect(finish()).toMatchObject({ ok: false, errors: [{ type: "RecorderError" }] });
  }
});

test("tool calls that are all streamed at index 0 stay apart", async () => {
  const { call, finish } = scriptedAgent(CHAT);
  const piece = (id, name, text) => ({
    choices: [{ delta: { tool_calls: [{ index: 0, id, function: { name, arguments: text } }] } }],
  });
  await call({ messages }, [
    piece("a", "add", "{"),
    piece(null, null, "}"),
    piece("b", "add", "["),
    piece("c", "", "]"),
  ]);
  expect(finish().nodes[1].message.tool_calls).toMatchObject([
    { id: "a", arguments: "{}" },
    { id: "b", arguments: "[]" },
  ]);
});

test("thinking that comes as a part of the content is reasoning", async () => {
  const { call, finish } = scriptedAgent(CHAT);
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "Hm" }] },
    { type: "text", text: "5" },
  ];
  await call({ messages }, completion({ message: { content } }));
  expect(finish().nodes[1].message).toMatchObject({ content: "5", reasoning_content: "Hm" });
});
