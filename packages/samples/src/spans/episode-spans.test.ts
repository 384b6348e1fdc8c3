import { inspect } from "node:util";
import { usage } from "@episodekit/aggregates";
import { toEpisode } from "@episodekit/schema";
import { combNodes, episodeRecord, fixture, nodeRecord, readLines, traceRecord } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { episodeSpans } from "./episode-spans.ts";

const OPTIONS = { run: { id: "run", name: "Run" }, fallbackTime: 1_700_000_000 };
const messages = { maxChars: 1000 };

const multi = readLines(fixture("sample-run/multi/traces.jsonl")).map(toEpisode);
const withTrace = (fields, id = "e") => toEpisode(episodeRecord([traceRecord({ id: "t", ...fields })], { id }));
const spansOf = (episode, options = {}) => episodeSpans(episode, { ...OPTIONS, ...options }).spans;
const only = (spans, operation) => spans.filter(({ name }) => name.startsWith(operation));
const json = (span, name) => JSON.parse(span.attributes[name] ?? "[]");
const chain = (...nodes) => nodes.map((node, at) => nodeRecord(at === 0 ? null : at - 1, ...node));

test("an episode is a tree of its agents and their calls, each inside its parent", () => {
  const spans = spansOf(multi[0], { kind: "train", step: 3 });
  const below = (id) => spans.filter(({ parentSpanId }) => parentSpanId === id).sort((a, b) => a.start - b.start);
  const outline = (span) => [span.name, ...below(span.spanId).map(outline)];
  const solver = ["invoke_agent solver", ["chat tiny-a"], ["execute_tool add"], ["chat tiny-a"]];
  expect(below(undefined).map(outline)).toEqual([
    ["invoke_workflow panel+sums", solver, solver, ["invoke_agent judge", ["chat tiny-judge"]]],
  ]);
  for (const parent of spans) {
    expect(below(parent.spanId).filter(({ start, end }) => start < parent.start || end > parent.end)).toEqual([]);
  }
  expect(spans.at(-1).attributes).toMatchObject({
    "episodekit.episode.id": multi[0].id,
    "episodekit.run.id": "run",
    "episodekit.kind": "train",
    "episodekit.step": 3n,
    "episodekit.reward": 1,
  });
  expect(spans.filter(({ attributes }) => attributes["episodekit.time.estimated"])).toEqual(
    only(spans, "execute_tool"),
  );
});

test("ids never change, since back ends hold them", () => {
  const { traceId, spans } = episodeSpans(withTrace({}), OPTIONS);
  expect([traceId, ...spans.map(({ spanId }) => spanId)]).toEqual([
    "ad1c11491ebb4ebaab20df1edd984385",
    "70c1a40044583ca0",
    "d1745d6665333060",
    "f4c7574f478058d8",
  ]);
  expect(episodeSpans(withTrace({}), { ...OPTIONS, idScope: "other" }).traceId).not.toBe(traceId);
});

test("tokens count once, with cache reads, over every generation", () => {
  const lines = [
    "sample-run/multi/traces.jsonl",
    "conformance/episode-0.4.0/episodes.jsonl",
    "awkward-inputs/mixed-generations.jsonl",
  ];
  const cached = withTrace({
    calls: [{ node: 1, usage: { prompt_tokens: 5, cached_input_tokens: 7, completion_tokens: 2 } }],
  });
  for (const episode of [cached, ...lines.flatMap((path) => readLines(fixture(path))).map(toEpisode)]) {
    const spans = spansOf(episode, { messages });
    const sum = (name) =>
      spans.reduce((total, { attributes }) => total + Number(attributes[`gen_ai.usage.${name}`] ?? 0), 0);
    const { prompt_tokens = 0, cached_input_tokens = 0, completion_tokens = 0 } = usage(episode) ?? {};
    expect([sum("input_tokens"), sum("output_tokens")]).toEqual([
      prompt_tokens + cached_input_tokens,
      completion_tokens,
    ]);
    expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length);
    expect(spans.at(-1).error === undefined).toBe(episode.ok);
  }
});

test("an episode that failed before any trace is one span at the fallback time", () => {
  const episode = toEpisode(episodeRecord([], { ok: false, errors: [{ type: "EnvError", message: "no sandbox" }] }));
  const attributes = { "error.type": "EnvError", "episodekit.time.estimated": true };
  const spans = spansOf(episode);
  expect(spans).toMatchObject([{ start: 1_700_000_000, end: 1_700_000_000, error: "no sandbox", attributes }]);
  expect(spans[0].attributes).not.toHaveProperty(["episodekit.reward"]);
});

const calling = (text) => ({ tool_calls: [{ id: "c", name: "f", arguments: text }], reasoning_content: "THOUGHT" });
const image = (url) => ({ type: "image_url", image_url: { url } });
const talk = withTrace({
  agent: { config: { client: { base_url: "https://api.deepseek.com/v1", headers: { a: "HEADER" } } } },
  tools: [{ name: "f", description: "DESCRIPTION", parameters: {} }],
  nodes: chain(
    ["user", [{ type: "text", text: "PROMPT" }, image("data:image/png;base64,AAAA"), image("https://a.test/b.png")]],
    ["assistant", null, { ...calling('{"n":9007199254740993}'), provider_state: [{ opaque: "STATE" }] }],
    ["tool", "RESULT", { tool_call_id: "c" }],
    ["assistant", "REPLY", calling("{broken")],
    ["user", "FAREWELL"],
  ),
  timing: { agent: { start: 1_600_000_000, end: 1_600_000_060 } },
});

test("no text is sent unless it is asked for, and no header or provider state ever", () => {
  const words = (options) => new Set(inspect(spansOf(talk, options), { depth: null }).match(/(?!CHAIN)[A-Z]{5,}/g));
  expect(words({})).toEqual(new Set());
  expect(words({ messages })).toEqual(new Set(["PROMPT", "THOUGHT", "RESULT", "REPLY", "DESCRIPTION", "FAREWELL"]));
});

test("messages have the parts of the conventions", () => {
  const [first, second] = only(spansOf(talk, { messages }), "chat");
  expect(json(first, "gen_ai.input.messages")[0].parts).toEqual([
    { type: "text", content: "PROMPT" },
    { type: "blob", modality: "image", mime_type: "image/png", content: "AAAA" },
    { type: "uri", modality: "image", uri: "https://a.test/b.png" },
  ]);
  expect(first.attributes["gen_ai.output.messages"]).toContain('{"n":9007199254740993}}],"finish_reason":"tool_call"');
  expect(json(second, "gen_ai.input.messages")).toEqual([
    { role: "tool", parts: [{ type: "tool_call_response", id: "c", response: "RESULT" }] },
  ]);
  expect(json(second, "gen_ai.output.messages")[0].parts.at(-1).arguments).toBe("{broken");
  expect(second.attributes).toMatchObject({
    "episodekit.input.omitted_messages": 2n,
    "gen_ai.provider.name": "deepseek",
  });
});

test("calls with no times keep their order, and claim no duration", () => {
  const calls = spansOf(talk)
    .slice(0, -2)
    .sort((a, b) => a.start - b.start);
  expect(calls.map(({ name }) => name)).toEqual(["chat", "execute_tool f", "chat", "execute_tool f"]);
  expect(calls.map(({ start, end }) => end - start)).toEqual([0, 0, 0, 0]);
});

test("each message is sent once, however deep or branched the trace", () => {
  const spans = spansOf(withTrace({ nodes: combNodes(500) }), { messages });
  const sent = only(spans, "chat").flatMap((span) => [
    ...json(span, "gen_ai.input.messages"),
    ...json(span, "gen_ai.output.messages"),
  ]);
  expect(sent).toHaveLength(500);
  expect(json(spans.at(-2), "episodekit.trailing_messages")).toHaveLength(500);
});

test("long text is cut between characters and marked, and a long image is left out", () => {
  const nodes = chain(["user", [image(`data:image/png;base64,${"A".repeat(78)}`)]], ["assistant", "a🚢🚢🚢🚢"]);
  const { spans, shortened } = episodeSpans(withTrace({ nodes }), { ...OPTIONS, messages: { maxChars: 4 } });
  expect(json(spans[0], "gen_ai.input.messages")[0].parts[0].content).toBe("[an image of 100 characters]");
  expect(json(spans[0], "gen_ai.output.messages")[0].parts[0].content).toBe("a🚢… [6 more characters]");
  expect([shortened, episodeSpans(talk, { ...OPTIONS, messages }).shortened]).toEqual([true, false]);
});
