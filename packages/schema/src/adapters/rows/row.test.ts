import { readFileSync } from "node:fs";
import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseEpisode, stringifyEpisode, toEpisode } from "../../index.ts";

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const row = (fields) => ({ example_id: 0, prompt: [user("Hi")], completion: [assistant("Ho")], reward: 1, ...fields });
const traceOf = (fields) => toEpisode(row(fields)).traces[0];
const messages = (trace) => trace.nodes.map(({ message }) => message);
const shape = (trace) => trace.nodes.map(({ parent, sampled }) => [parent, sampled]);

test("a row whose `task` column looks like an episode's task keeps its messages and its reward", () => {
  const task = { type: "math", data: { level: 1 } };
  const trace = traceOf({ task });
  expect([messages(trace), trace.rewards.reward.score]).toEqual([[user("Hi"), assistant("Ho")], 1]);
  expect(trace.info.legacy).toEqual({ task });
});

test("ragged rows: tool calls become objects, replies find their calls, and a null reward is unscored", () => {
  const [nested, cut, plain, failed] = readLines(fixture("awkward-inputs/v0-ragged-rows.jsonl")).map(
    (line) => toEpisode(line).traces[0],
  );
  expect(messages(nested).slice(1, 3)).toEqual([
    { role: "assistant", tool_calls: [{ id: "c1", name: "double", arguments: '{"n": 4}' }] },
    { role: "tool", tool_call_id: "c1", content: "8" },
  ]);
  expect(messages(cut)[1].tool_calls).toEqual([{ id: "c2", name: "double", arguments: '{"n": 4' }]);
  expect([nested.task.data.idx, cut.task.data.idx]).toEqual([4, 4]);
  expect(messages(plain)).toEqual([user("Five doubled is"), assistant(" ten")]);
  expect(plain.task.data).toMatchObject({ prompt: "Five doubled is", answer: "10" });
  expect(failed).toMatchObject({ ok: false, rewards: { reward: null }, errors: [{ type: "ModelError" }] });
});

test("tool calls in other layouts are read, and one that cannot be is kept", () => {
  const tool_calls = [{ name: "a", args: { n: 1 } }, "ToolCall(id='x')", { id: "k", function: { name: "b" } }];
  const replies = [
    { role: "tool", content: { ok: true }, tool_call_id: "k" },
    { role: "tool", content: 2, tool_call_id: "" },
  ];
  const trace = traceOf({ completion: [{ role: "assistant", content: [], tool_calls }, ...replies] });
  expect(messages(trace).slice(1)).toEqual([
    {
      role: "assistant",
      tool_calls: [
        { id: "call_1_0", name: "a", arguments: '{"n":1}' },
        { id: "k", name: "b", arguments: "" },
      ],
    },
    { role: "tool", tool_call_id: "k", content: '{"ok":true}' },
    { role: "tool", tool_call_id: "call_1_0", content: "2" },
  ]);
  expect(trace.info.legacy).toEqual({ messages: { 1: { tool_calls, unread: [tool_calls[1]] } }, unread_parts: 1 });
});

test("an assistant's parts are joined, and what has no field is kept by node", () => {
  const kept = { content: [{ type: "text", text: "a" }, "b"], thinking_blocks: [{ thinking: "hm" }] };
  const parts = [
    { type: "image_url", text: null, image_url: "data:," },
    { type: "input_audio", input_audio: {} },
  ];
  const trace = traceOf({ prompt: [{ role: "text", content: parts }], completion: [{ role: "assistant", ...kept }] });
  expect(messages(trace)).toEqual([
    user([{ type: "image_url", image_url: { url: "data:," } }, parts[1]]),
    { ...assistant("ab"), reasoning_content: "hm" },
  ]);
  expect(trace.info.legacy).toEqual({ messages: { 1: kept }, unread_parts: 1 });
});

test("without a metrics column, numbers are metrics and the rest are state", () => {
  const flat = row({ correct: 1, error: 0.5, generation_ms: 1500, scoring_ms: 500, seen: ["x"], step: 4 });
  const { episode, generation } = parseEpisode(flat);
  const { metrics, info, timing, ok } = episode.traces[0];
  expect([generation, ok, metrics]).toEqual(["v0-flat", true, { correct: 1, error: 0.5 }]);
  expect(info.legacy).toEqual({ generation_ms: 1500, scoring_ms: 500, seen: ["x"], step: 4 });
  expect(timing).toMatchObject({ agent: { start: 0, end: 1.5 }, scoring: { start: 1.5, end: 2 } });
});

test("with a metrics column, its copies go, even where they overwrote a column", () => {
  const metrics = { answer: 0.5, completion: 1, traces: 3, nodes: 2 };
  const trace = traceOf({ metrics, ...metrics, turn: 7 });
  expect([trace.metrics, trace.task.data.answer, trace.info]).toEqual([metrics, undefined, { legacy: { turn: 7 } }]);
});

test.each(["max_turns_reached", "prompt_too_long", "timeout_reached", undefined])(
  "a row that stopped for %s keeps that, and its last call marks its truncation",
  (stop_condition) => {
    const [cut, whole] = [true, false].map((is_truncated) => traceOf({ is_truncated, stop_condition }));
    expect([cut.stop_condition, whole.stop_condition]).toEqual([stop_condition, stop_condition]);
    expect([cut.calls.map((call) => call.finish_reason), whole.calls]).toEqual([["length"], []]);
  },
);

test("other providers' parts become reasoning, tool calls, tool replies, text and images", () => {
  const use = (id) => ({ type: "tool_use", id, name: "look", input: { page: 3 } });
  const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AA" } };
  const completion = [
    {
      ...assistant([{ type: "thinking", thinking: [{ type: "text", text: "Hm." }] }, use("a"), use("b")]),
      tool_calls: [{ id: "a", name: "look", arguments: '{"page":3}' }],
    },
    user([
      { type: "tool_result", tool_use_id: "b", content: [image] },
      { type: "tool_result", tool_use_id: "a", content: "No page.", is_error: true },
      { type: "input_text", text: "Go on." },
    ]),
    assistant([{ type: "reasoning", text: "Risky." }, { type: "refusal", refusal: "No." }, { type: "video" }]),
  ];
  const trace = traceOf({ completion });
  const call = (id) => ({ id, name: "look", arguments: '{"page":3}' });
  expect(messages(trace).slice(1)).toEqual([
    { role: "assistant", reasoning_content: "Hm.", tool_calls: [call("a"), call("b")] },
    {
      role: "tool",
      tool_call_id: "b",
      content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AA" } }],
    },
    { role: "tool", tool_call_id: "a", content: "No page." },
    user([{ type: "text", text: "Go on." }]),
    { ...assistant("No."), reasoning_content: "Risky." },
  ]);
  expect(trace.info.legacy).toMatchObject({
    messages: { 3: { is_error: true }, 5: { unread: [{ type: "video" }] } },
    unread_parts: 1,
  });
});

test("rows from an environment's own script need only a reward and a number", () => {
  const [trace] = toEpisode({ id: 3, info: '{"q": "Why?"}', notes: { n: 1 }, reward: 0.5 }).traces;
  expect(trace).toMatchObject({ task: { data: { idx: 3 } }, nodes: [], rewards: { reward: { score: 0.5 } } });
  expect(trace.info).toEqual({ q: "Why?", legacy: { notes: { n: 1 } } });
  expect(traceOf({ example_id: "algebra-7" }).task.data.id).toBe("algebra-7");
  expect(stringifyEpisode(toEpisode(row({ example_id: 2n ** 63n })))).toContain('"idx":9223372036854775808');
});

test("a row whose numbers were all quoted gives the same figures", () => {
  const numbers = {
    example_id: 3,
    advantage: 0.5,
    token_usage: { input_tokens: 31, output_tokens: 4 },
    timing: { start_time: 100, generation_ms: 1500, scoring_ms: 500 },
  };
  const quoted = JSON.parse(JSON.stringify(numbers).replace(/[\d.]+/g, '"$&"'));
  const figures = ({ task, calls, timing, info }) => [task.data.idx, calls, timing, info.advantage];
  expect(figures(traceOf(quoted))).toEqual(figures(traceOf(numbers)));
  expect(traceOf({ example_id: "007" }).task.data.idx).toBeUndefined();
});

test("a state column that is named like a sample's does not make a row a sample", () => {
  const columns = { sample_id: "s", problem_id: "p", episode_id: "e" };
  const { generation, episode } = parseEpisode(row(columns));
  expect([generation, episode.traces[0].info.legacy]).toEqual(["v0-flat", columns]);
});

test("a row that has been through a flat table reads as it did before", () => {
  const original = row({
    reward: 0.5,
    metrics: { m: 1 },
    info: { a: 1 },
    token_usage: { input_tokens: 3, output_tokens: 1 },
  });
  const quoted = Object.entries(original).map(([key, value]) => [
    key,
    key === "example_id" ? value : JSON.stringify(value),
  ]);
  expect(traceOf(Object.fromEntries(quoted))).toEqual({ ...traceOf(original), id: expect.any(String) });
  const reply = JSON.stringify([assistant("Ho")]);
  expect(messages(traceOf({ prompt: "Write a chat as JSON:", completion: reply }))[1]).toEqual(assistant(reply));
});

test("tools are read from each place that held them", () => {
  const tool = { name: "add", description: "Adds.", parameters: { type: "object" } };
  const nested = [{ type: "function", function: tool }];
  for (const fields of [{ tool_defs: [tool] }, { oai_tools: nested }, { info: { oai_tools: nested } }]) {
    expect(traceOf(fields).tools).toMatchObject([tool]);
  }
  expect(traceOf({ tool_defs: ["add"] }).info.legacy).toEqual({ tool_defs: ["add"] });
});

test("a trajectory forks where its history was rewritten, and tokens that do not extend their path are kept", () => {
  const step = (prompt, reply, prompt_ids) => ({
    prompt,
    completion: [assistant(reply)],
    response: {
      choices: [{ finish_reason: "stop" }],
      usage: { prompt_tokens: prompt_ids.length, completion_tokens: 1 },
    },
    tokens: { prompt_ids, completion_ids: [9], completion_logprobs: [-0.5] },
  });
  const history = [user("Hi"), assistant("Ho"), user("More")];
  const trajectory = [
    step([user("Hi")], "Ho", [1]),
    step(history, "Again", [1, 9, 2]),
    step([...history.slice(0, 2), user("Summary")], "Done", [7, 7]),
  ];
  const trace = traceOf({ trajectory, completion: [assistant("Elsewhere")] });
  expect(trace.nodes.map(({ parent }) => parent)).toEqual([undefined, 0, 1, 2, 1, 4]);
  expect(trace.nodes.map(({ token_ids }) => token_ids)).toEqual([[], [1, 9], [], [2, 9], [], []]);
  expect(trace.nodes[3]).toMatchObject({ mask: [false, true], logprobs: [-0.5] });
  expect(trace.calls.map(({ node, finish_reason }) => [node, finish_reason])).toEqual(
    [1, 3, 5].map((n) => [n, "stop"]),
  );
  expect(trace.info.legacy.trajectory[2].tokens).toEqual(trajectory[2].tokens);
  expect(trace.info.legacy.completion).toEqual([assistant("Elsewhere")]);
});

test("a hosted evaluation's sample has its columns unfolded from info", () => {
  const info = {
    tier: "easy",
    metrics: { m: 2 },
    is_completed: false,
    token_usage: { input_tokens: 5, output_tokens: 2 },
  };
  const completion = [{ ...assistant("Ho"), tool_calls: [], tool_call_id: "" }];
  const { episode, generation } = parseEpisode(
    row({ rollout_number: 1, task: null, latency_ms: 9, m: 2, info, completion }),
  );
  const [trace] = episode.traces;
  expect([generation, trace.metrics, messages(trace)[1]]).toEqual(["platform-flat", { m: 2 }, assistant("Ho")]);
  expect(trace).toMatchObject({ is_completed: false, calls: [{ node: 1, usage: { prompt_tokens: 5 } }] });
  expect(trace.info).toEqual({
    tier: "easy",
    legacy: { rollout_number: 1, latency_ms: 9, token_usage: info.token_usage },
  });
});

test("a training sample's columns are JSON inside strings", () => {
  const [sample] = JSON.parse(
    readFileSync(fixture("awkward-inputs/layouts/training-samples-page.json"), "utf8"),
  ).samples;
  const episode = toEpisode(sample);
  expect(messages(episode.traces[0])).toEqual([user("Double 1."), assistant("2")]);
  expect(episode).toMatchObject({
    env: { id: "quiz" },
    task: { data: { idx: 1, answer: "2" } },
    run: { type: "train", id: "demo-train", work: { type: "train", step: 10 } },
    traces: [{ metrics: { correct: 1 }, info: { advantage: 0.5 } }],
  });
  const [line] = readLines(fixture("conformance/episode-0.3.1/episodes.jsonl"));
  expect(stringifyEpisode(toEpisode({ ...sample, info: `{"native_wrapper": ${line}}` }))).toBe(line);
});

test("a sample without its episode still gives the summary trace's messages, usage and ids", () => {
  const paths = ({ nodes }) => {
    const pathTo = (index) => (index === undefined ? [] : [...pathTo(nodes[index].parent), nodes[index].message]);
    return nodes.flatMap((_, index) => (nodes.some(({ parent }) => parent === index) ? [] : [pathTo(index)]));
  };
  const total = (calls, key) => calls.reduce((sum, { usage }) => sum + (usage[key] ?? 0), 0);
  for (const sample of readJsonl(fixture("conformance/episode-0.3.1/samples.jsonl"))) {
    const episode = toEpisode({ ...sample, info: null });
    const [trace] = episode.traces;
    expect([episode.id, trace.id, trace.agent.name]).toEqual([sample.episode_id, sample.sample_id, sample.agent]);
    expect([trace.task.data, trace.timing, trace.errors[0] ?? null]).toEqual([
      sample.task,
      sample.timing,
      sample.error,
    ]);
    expect(trace.rewards.reward.score).toBe(sample.reward);
    expect(paths(trace)).toEqual(sample.trajectory.map((branch) => branch.messages));
    for (const [key, count] of Object.entries(sample.token_usage ?? {})) expect(total(trace.calls, key)).toBe(count);
  }
});

test("few-shot replies in the prompt are not sampled", () => {
  const trace = traceOf({ prompt: [user("1"), assistant("2"), user("3")] });
  expect(shape(trace)).toEqual([
    [undefined, false],
    [0, false],
    [1, false],
    [2, true],
  ]);
});

test("whatever an environment put in a row's columns or messages, the row is read", () => {
  const anything = fc.jsonValue({ maxDepth: 2 });
  const some = (keys, value = anything) => fc.dictionary(fc.constantFrom(...keys.split(" ")), value);
  const loose = (keys, value) => fc.oneof(anything, some(keys, value));
  const part = loose("type text image_url");
  const call = loose("id type name function arguments");
  const message = loose(
    "role content tool_calls tool_call_id name",
    fc.oneof(anything, fc.constantFrom("assistant", "tool"), fc.array(part), fc.array(call)),
  );
  const columns = some(
    "id example_id task answer info reward error metrics timing token_usage tool_defs trajectory is_truncated advantage",
    loose("start start_time generation generation_ms error message input_tokens output_tokens prompt_tokens"),
  );
  fc.assert(
    fc.property(columns, fc.array(message, { maxLength: 3 }), (fields, completion) => {
      expect(parseEpisode(row({ ...fields, completion })).problem).toBeUndefined();
    }),
    { numRuns: 400 },
  );
});
