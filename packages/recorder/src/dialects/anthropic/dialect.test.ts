import { expect, test } from "vitest";
import { parents, scriptedAgent } from "../../../test/scripted-agent.ts";

const PATH = "/v1/messages?beta=true";
const messages = [{ role: "user", content: "a" }];
const started = { type: "message_start", message: { content: [], usage: { input_tokens: 9, output_tokens: 1 } } };

test("neither a moved cache_control nor reordered thinking forks the conversation", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const cached = { role: "user", content: [{ type: "text", text: "a", cache_control: { type: "ephemeral" } }] };
  const content = [
    { type: "thinking", thinking: "Hm", signature: "s" },
    { type: "redacted_thinking", data: "x" },
  ];
  await call({ messages: [cached] }, { content });
  await call({ messages: [...messages, { role: "assistant", content: content.toReversed() }, cached] }, { content });
  expect(parents(finish())).toBe("- 0 1 2");
});

test("a tool's input keeps its long integers, and its text if it was cut off", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const input = '{"id":12345678901234567890}';
  const streamed = (partial_json) => [
    started,
    { type: "content_block_start", index: 0, content_block: { type: "tool_use", input: {} } },
    { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json } },
  ];
  await call({ messages }, new Response(`{"content":[{"type":"tool_use","input":${input}}]}`));
  for (const json of [input, '{"id":', ""]) await call({ messages }, streamed(json));

  const { nodes, calls } = finish();
  expect(nodes.slice(1).map((node) => node.message.tool_calls[0].arguments)).toEqual([input, input, '{"id":', "{}"]);
  expect([calls[1].finish_reason, calls[1].usage]).toEqual([undefined, undefined]);
});

test.each([
  ["max_tokens", ["length", undefined]],
  ["refusal", [undefined, "refusal"]],
])("the stop reason %s", async (stop_reason, expected) => {
  const { call, finish } = scriptedAgent(PATH);
  await call({ messages }, { content: [], stop_reason });
  const [{ finish_reason, native_finish_reason }] = finish().calls;
  expect([finish_reason, native_finish_reason]).toEqual(expected);
});

test("an error event fails the call, with the status that it stands for", async () => {
  const { call, finish } = scriptedAgent(PATH);
  await call({ messages }, [started, { type: "error", error: { type: "overloaded_error" } }]);
  expect(finish()).toMatchObject({ ok: false, nodes: [], errors: [{ type: "ProviderError", status_code: 529 }] });
});

test("a thread that the server holds is one branch, under the system prompt and tools that it began with", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const after = (id) => ({ messages, thread: { type: "continue", previous_message_id: id } });
  const first = { system: "Brief", tools: [{ name: "add" }], messages, thread: { type: "create" } };
  await call(first, { id: "m1", content: [] });
  await call(after("m1"), [{ type: "message_start", message: { id: "m2" } }]);
  await call(after("m2"), { id: "m3", content: [] });
  expect(parents(finish())).toBe("- 0 1 2 3 4 5");
});

test("system turns, documents and search results keep their role and their text", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const content = [
    { type: "document", title: "Notes", source: { type: "text", data: "2 + 3" } },
    { type: "document", source: { type: "content", content: [{ type: "text", text: "is" }] } },
    { type: "search_result", title: "Sums", source: "sums.txt", content: [{ type: "text", text: "5" }] },
  ];
  await call(
    {
      messages: [
        { role: "user", content },
        { role: "system", content: "Brief" },
      ],
    },
    { content: [] },
  );
  const [user, system] = finish().nodes.map((node) => node.message);
  expect(user.content.map((part) => part.text)).toEqual(["Notes", "2 + 3", "is", "Sums", "sums.txt", "5"]);
  expect(system).toEqual({ role: "system", content: "Brief" });
});

test("a compaction's tokens are counted beside the call's", async () => {
  const { call, finish } = scriptedAgent(PATH);
  const own = { input_tokens: 20, output_tokens: 2 };
  const iterations = [
    { type: "compaction", input_tokens: 900, output_tokens: 15 },
    { type: "message", ...own },
  ];
  await call({ messages }, { content: [], usage: { ...own, iterations } });
  expect(finish().calls[0].usage).toEqual({ prompt_tokens: 20, completion_tokens: 2 });
  expect(finish().extra_usage).toEqual([{ prompt_tokens: 900, completion_tokens: 15 }]);
});
