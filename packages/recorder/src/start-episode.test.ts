import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { branches, isTruncated, reward, usage } from "@episodekit/aggregates";
import { parseEpisode, stringifyEpisode, taskHash } from "@episodekit/schema";
import { chatServer } from "@episodekit/testkit";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { startEpisode, toTask } from "./index.ts";

const task = { prompt: "What is 2 + 3?", answer: "5" };
const system = { role: "system", content: "Be brief." };
const question = { role: "user", content: task.prompt };
const add = { id: "call_1", type: "function", function: { name: "add", arguments: '{"a": 2, "b": 3}' } };
const tools = [{ type: "function", function: { name: "add", parameters: { type: "object" } } }];
const parents = (trace) => trace.nodes.map((node) => node.parent ?? "-").join(" ");
const event = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;
const piece = (content) => event({ choices: [{ index: 0, delta: { content } }] });

async function setUp(answer, { agent: options, ...clientOptions } = {}) {
  const server = await chatServer(answer);
  const episode = startEpisode({ env: "sums", task });
  const agent = episode.agent(options);
  const openai = new OpenAI({ baseURL: server.url, apiKey: "made-up", maxRetries: 0, ...clientOptions });
  return { server, episode, agent, openai, client: agent.wrap(openai), trace: () => episode.finish().traces[0] };
}

describe.each([false, true])("with stream: %s", (stream) => {
  async function ask(client, messages, more = {}) {
    const body = { model: "tiny", messages, ...more };
    if (!stream) return (await client.chat.completions.create(body)).choices[0].message;
    return client.chat.completions.stream(body).finalMessage();
  }

  test("a tool loop becomes one branch, with its tools, usage and timing", async () => {
    const reported = {
      prompt_tokens: 50,
      completion_tokens: 7,
      prompt_tokens_details: { cached_tokens: 30 },
      completion_tokens_details: { reasoning_tokens: 4 },
      cost: 0.25,
    };
    const { client, agent, episode } = await setUp(({ messages }) =>
      messages.length === 2 ? { tool_calls: [add], usage: reported } : "5 🙂",
    );
    await agent.run(async () => {
      const messages = [system, question];
      messages.push(await ask(client, messages, { tools, temperature: 1, max_completion_tokens: 64, user: "alice" }));
      messages.push({ role: "tool", tool_call_id: "call_1", content: "5" });
      await ask(client, messages, { tools });
    });
    agent.reward("correct", agent.reply === "5 🙂", { weight: 0.5 });

    const { ok, traces, task: recorded } = episode.finish();
    const [trace] = traces;
    expect(trace.nodes.map(({ message, sampled }) => [message, sampled])).toEqual([
      [system, false],
      [question, false],
      [{ role: "assistant", tool_calls: [{ id: "call_1", ...add.function }] }, true],
      [{ role: "tool", tool_call_id: "call_1", content: "5", name: "add" }, false],
      [{ role: "assistant", content: "5 🙂" }, true],
    ]);
    expect(parents(trace)).toBe("- 0 1 2 3");
    expect(trace.tools).toEqual([{ name: "add", description: "", parameters: { type: "object" } }]);
    expect(trace.calls).toMatchObject([
      { node: 2, model: "tiny", endpoint: "/chat/completions", finish_reason: "tool_calls" },
      { node: 4, finish_reason: "stop" },
    ]);
    expect(trace.calls[0].sampling).toEqual({ temperature: 1, max_tokens: 64 });
    expect(trace.calls.map((call) => call.usage)).toEqual([
      { prompt_tokens: 20, completion_tokens: 7, cached_input_tokens: 30, reasoning_tokens: 4, cost: 0.25 },
      { prompt_tokens: 40, completion_tokens: 3 },
    ]);
    const { start, end, model, harness } = trace.timing.agent;
    expect(model.duration).toBeGreaterThan(0);
    expect(model.duration + harness.duration).toBeCloseTo(end - start, 6);
    expect(Math.abs(start - Date.now() / 1000)).toBeLessThan(600);
    expect([ok, trace.is_completed, trace.stop_condition, reward(trace)]).toEqual([true, true, "agent_completed", 0.5]);
    expect(recorded.hash).toBe(taskHash(recorded.data));
    expect(parseEpisode(stringifyEpisode(episode.finish()))).toMatchObject({ ok: true, adapters: [] });
  });

  test("a compacted history forks, and so does a reply restated without its reasoning", async () => {
    const compacting = await setUp(() => "ok");
    await ask(compacting.client, [system, question]);
    await ask(compacting.client, [system, { role: "user", content: "Summary" }]);
    expect(parents(compacting.trace())).toBe("- 0 1 0 3");

    const forgetting = await setUp(() => ({ content: "ok", reasoning_content: "Think." }));
    await ask(forgetting.client, [system, question]);
    await ask(forgetting.client, [system, question, { role: "assistant", content: "ok" }, question]);
    expect(parents(forgetting.trace())).toBe("- 0 1 1 3 4");
    expect(forgetting.trace().nodes[2].message.reasoning_content).toBe("Think.");
  });

  test("parallel calls share their prompt, and equal replies stay apart", async () => {
    const { client, trace } = await setUp(() => "5");
    await Promise.all([1, 2, 3].map(() => ask(client, [system, question])));
    expect(parents(trace())).toBe("- 0 1 1 1");
    expect(branches(trace())).toHaveLength(3);
  });

  test("the client's retry leaves a failed call and an ok trace", async () => {
    let calls = 0;
    const { client, trace } = await setUp(() => (calls++ === 0 ? { status: 429 } : "5"), { maxRetries: 1 });
    await ask(client, [question]);
    expect(trace().calls.map((call) => [call.node, call.error?.status_code])).toEqual([
      [undefined, 429],
      [1, undefined],
    ]);
    expect(trace().ok).toBe(true);
  });

  test("a provider's error reaches the agent unchanged, and the failed agent is not scored", async () => {
    const { client, agent, episode, trace } = await setUp(() => ({ status: 500, message: "overloaded" }));
    const error = await ask(client, [question]).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(OpenAI.InternalServerError);
    agent.fail(error);
    agent.reward("correct", 1);
    expect(trace()).toMatchObject({ ok: false, nodes: [], stop_condition: "error" });
    expect(trace().rewards).toEqual({});
    expect(trace().errors).toEqual([
      { type: "ProviderError", status_code: 500, message: expect.stringContaining("overloaded") },
    ]);
    expect(episode.finish()).toMatchObject({ ok: false, errors: [] });
  });

  test("a context overflow truncates the trace, which is still scored", async () => {
    const { client, agent, trace } = await setUp(() => ({ status: 400, message: "maximum context length is 8" }));
    await agent.run(() => ask(client, [question]));
    agent.reward("correct", 0);
    expect(trace()).toMatchObject({ ok: true, stop_condition: "context_length", rewards: { correct: { score: 0 } } });
    expect(trace().calls[0].error.type).toBe("OverlongPromptError");
  });

  test.each([
    ["max_turns", 2],
    ["max_output_tokens", 6],
    ["max_input_tokens", 11],
    ["max_total_tokens", 14],
  ])("%s stops an endless agent", async (limit, value) => {
    const { client, agent, server, trace } = await setUp(() => "more", { agent: { limits: { [limit]: value } } });
    await agent.run(async () => {
      for (const messages = [question]; ; ) messages.push(await ask(client, messages), question);
    });
    expect(server.requests).toHaveLength(2);
    expect([trace().ok, trace().stop_condition, isTruncated(trace())]).toEqual([true, limit, true]);
  });
});

describe("the agent is neither delayed nor broken", () => {
  const streaming = (client) => client.chat.completions.create({ model: "tiny", messages: [question], stream: true });

  test("each chunk arrives before the next is sent, and leaving early hangs up on the server", async () => {
    let open: ServerResponse;
    const { client, trace } = await setUp((_, response) => {
      open = response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(piece("a"));
    });
    let closed: unknown;
    for await (const chunk of await streaming(client)) {
      if (chunk.choices[0].delta.content === "b") break;
      closed = once(open, "close");
      open.write(piece("b"));
    }
    await closed;
    expect(trace().nodes[1].message.content).toBe("ab");
    expect(trace().calls[0].finish_reason).toBeUndefined();
  });

  test.each([
    ["a broken connection", (response) => response.destroy(), /terminated/],
    ["an error event", (response) => response.end(event({ error: { message: "engine died" } })), /engine died/],
  ])("%s in mid-stream is the agent's error and a failed call", async (_, end, message) => {
    let open: ServerResponse;
    const { client, agent, trace } = await setUp((_, response) => {
      open = response.writeHead(200, { "content-type": "text/event-stream" });
      response.write(piece("a"));
    });
    await agent.run(async () => {
      for await (const _ of await streaming(client)) end(open);
    });
    expect(trace()).toMatchObject({ ok: false, nodes: [], errors: [{ type: "ProviderError" }] });
    expect(trace().errors[0].message).toMatch(message);
  });

  test("a stream cut at every byte, with CRLF, comments and no end, is joined and is not `stop`", async () => {
    const detail = (text) => event({ choices: [{ delta: { reasoning_details: [{ type: "t", index: 0, text }] } }] });
    const text = `: keep-alive\n\n${detail("Th")}${detail("ink")}${piece("é")}${piece("🙂")}`.replaceAll("\n", "\r\n");
    const bytes = [...new TextEncoder().encode(text.trimEnd())].map((byte) => Uint8Array.of(byte));
    const episode = startEpisode({ env: "sums", task });
    const send = episode.agent().wrap(async () => new Response(ReadableStream.from(bytes)));
    const body = JSON.stringify({ messages: [question], stream: true });
    expect(await (await send("/chat/completions", { method: "POST", body })).text()).toBe(text.trimEnd());
    const [{ nodes, calls }] = episode.finish().traces;
    expect(nodes[1].message).toEqual({
      role: "assistant",
      content: "é🙂",
      reasoning_content: "Think",
      provider_state: [{ type: "t", index: 0, text: "Think" }],
    });
    expect(calls[0].finish_reason).toBeUndefined();
  });

  test.each([
    ["not JSON", "<html>", { error: { type: "ProviderError" } }],
    ["an error in a 200", '{"error":{"message":"no credit","code":402}}', { error: { status_code: 402 } }],
    [
      "fields of the wrong type",
      '{"choices":[{"message":{"content":7,"tool_calls":[{"function":{"arguments":{}}}]},"finish_reason":"eos"}],"usage":{"prompt_tokens":1.5}}',
      { node: 1 },
    ],
  ])("a body that is %s is handed over as it came", async (_, text, call) => {
    const { server, agent, trace } = await setUp((_, response) => void response.end(text));
    const body = JSON.stringify({ messages: [question], temperature: "hot" });
    const response = await agent.wrap(fetch)(new Request(`${server.url}/chat/completions`, { method: "POST", body }));
    expect([await response.text(), response.url]).toEqual([text, `${server.url}/chat/completions`]);
    expect(trace().calls).toMatchObject([call]);
    expect(trace().calls[0].finish_reason).toBeUndefined();
  });

  test("a request for several replies is sent, and the trace says why it lacks them", async () => {
    const { client, trace } = await setUp(() => "5");
    const { choices } = await client.chat.completions.create({ model: "tiny", messages: [question], n: 2 });
    expect(choices[0].message.content).toBe("5");
    expect(trace().calls).toMatchObject([{ error: { type: "RecorderError", message: expect.stringMatching(/`n`/) } }]);
  });

  test("the client keeps its own fetch; other endpoints and the original client are not recorded", async () => {
    let sent = 0;
    const counting = (...args) => ++sent && fetch(...args);
    const { client, openai, trace } = await setUp(() => "5", { fetch: counting });
    await client.chat.completions.create({ model: "tiny", messages: [question] });
    await openai.chat.completions.create({ model: "tiny", messages: [question] });
    await expect(client.models.list()).rejects.toThrow(/404/);
    expect([sent, trace().calls.length]).toEqual([3, 1]);
  });

  test("a refused connection is thrown, and named in the trace", async () => {
    const { client, agent, server, trace } = await setUp(() => "5");
    server.close();
    await agent.run(() => client.chat.completions.create({ model: "tiny", messages: [question] }));
    expect(trace().errors).toMatchObject([{ type: "ProviderError", message: expect.stringMatching(/ECONNREFUSED/) }]);
  });
});

test("messages are the same whatever their key order, spacing, or a tool message's name", async () => {
  const { client, trace } = await setUp(({ messages }) => (messages.length === 1 ? { tool_calls: [add] } : "5"));
  const image = { type: "image_url", image_url: { url: "data:,", detail: "low" } };
  const first = { role: "developer", content: [{ type: "text", text: "Look" }, image] };
  const respelled = { ...add, function: { name: "add", arguments: '{"b":3,"a":2}' } };
  const restated = { role: "assistant", content: "", tool_calls: [respelled] };
  const result = { role: "tool", tool_call_id: "call_1", content: "5" };
  for (const messages of [[first], [first, restated, result], [first, restated, { ...result, name: "other" }]]) {
    await client.chat.completions.create({ model: "tiny", messages });
  }
  expect(parents(trace())).toBe("- 0 1 2 2");
  expect(trace().nodes[0].message).toEqual({
    role: "user",
    content: [first.content[0], { type: "image_url", image_url: { url: "data:," } }],
  });
});

test("several agents make one episode, in order of finishing, and one's failure spares the others", async () => {
  let time = 1000;
  const episode = startEpisode({ env: "panel", task, now: () => time++ });
  const judge = episode.agent({ name: "judge", trainable: false, task: { prompt: [question] } });
  const [broken, unscored] = [episode.agent({ name: "solver" }), episode.agent({ name: "solver" })];
  await broken.run(() => JSON.parse("{"));
  await unscored.run(() => {});
  await unscored.score(() => Promise.reject("no answer key"));
  await judge.run(() => {});
  const circular = {};
  circular.self = circular;
  judge.note("__proto__", circular);
  judge.metric("odd", Number.NaN);
  judge.addUsage({ prompt_tokens: 4, completion_tokens: 1 });

  const { ok, errors, traces } = episode.finish();
  expect([ok, errors]).toEqual([false, []]);
  expect(traces.map((trace) => [trace.agent.name, trace.ok, trace.stop_condition, trace.errors[0]?.type])).toEqual([
    ["solver", false, "error", "HarnessError"],
    ["solver", false, "agent_completed", "TaskError"],
    ["judge", true, "agent_completed", undefined],
  ]);
  expect(traces[2]).toMatchObject({ metrics: { odd: null }, extra_usage: [{ prompt_tokens: 4 }] });
  expect(traces[2].task.data.prompt).toEqual([question]);
  expect(Object.entries(traces[2].info)).toEqual([["__proto__", expect.stringMatching(/not JSON/)]]);
  expect(usage(traces[2])).toBeNull();
});

test("an environment's failure fails the episode, and a bad task is refused before anything runs", () => {
  const episode = startEpisode({ env: "sums", task: toTask(task, { type: "SumTask", key: "first" }) });
  episode.fail(new RangeError("no fixture"));
  expect(episode.finish()).toMatchObject({
    ok: false,
    task: { type: "SumTask", key: "first" },
    errors: [{ type: "EnvError", message: "RangeError: no fixture" }],
  });
  expect(() => startEpisode({ env: "sums", task: { prompt: 5 } })).toThrow(/task\.data\.prompt/);
});

test("an episode takes its id and group, and a bad one is refused before anything runs", () => {
  const episode = startEpisode({ env: "sums", task, id: "job-7", group: "sum-1" }).finish();
  expect(episode).toMatchObject({ id: "job-7", group: { id: "sum-1" } });
  expect(startEpisode({ env: "sums", task }).finish()).not.toHaveProperty("group");
  expect(() => startEpisode({ env: "sums", task, id: "" })).toThrow(/id/);
  expect(() => startEpisode({ env: "sums", task, group: 7 })).toThrow(/group\.id/);
});

test.each([undefined, {}, "gpt", Object.assign(() => {}, { languageModel() {} })])(
  "wrap of %o says what to pass",
  (target) => {
    const agent = startEpisode({ env: "sums", task }).agent();
    expect(() => agent.wrap(target)).toThrow(/takes an openai client.*agent\.wrap\(fetch\)/s);
  },
);
