import { fixture, readJsonl, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { episodeSchema, parseEpisode, patch, stringifyEpisode, toEpisode } from "./index.ts";

const vectors = (name) => fixture(`conformance/episode-0.3.1/${name}`);
const task = { type: "Task", data: {} };
const withTrace = (trace) => ({ id: "e", task, traces: [{ id: "t", task, agent: { config: {} }, ...trace }] });
const withParents = (...parents) =>
  withTrace({ nodes: parents.map((parent) => ({ parent, message: { role: "user", content: "" } })) });

describe("records that Python wrote", () => {
  const lines = readLines(vectors("episodes.jsonl"));

  test.each(readJsonl(vectors("expected.jsonl")).map((expected, i) => [expected.case, lines[i], expected.record]))(
    "%s reads as Python's record, and is written back byte for byte",
    (_, line, record) => {
      const result = parseEpisode(line);
      expect(result).toEqual({ ok: true, episode: record, generation: "episode-0.3.1", adapters: [] });
      expect(stringifyEpisode(result.episode)).toBe(line);
      expect(stringifyEpisode(patch(result.episode, {}))).toBe(line);
      expect(episodeSchema.safeParse(JSON.parse(line)).error).toBeUndefined();
    },
  );

  test.each(readJsonl(vectors("defaults.jsonl")))("$case gets Python's defaults", ({ input, record }) => {
    // We depart twice: unknown keys stay, and an agent's config and runtime are left as given.
    if (input.later) Object.assign(record, { later: 1, task: { ...record.task, later: 2 } });
    for (const [i, given] of (input.traces ?? []).entries()) {
      Object.assign(record.traces[i].agent, given.agent);
      if (given.later) record.traces[i].later = given.later;
    }
    expect(toEpisode(input)).toEqual(record);
    expect(toEpisode(episodeSchema.parse(input))).toEqual(record);
  });
});

test("scalars are coerced as pydantic coerces them, and a float is written as one", () => {
  const usage = { prompt_tokens: "3", completion_tokens: 2 };
  const episode = toEpisode(
    withTrace({ ok: "yes", is_completed: 1, rewards: { r: { score: true } }, calls: [{ usage }] }),
  );
  expect(episode.traces[0]).toMatchObject({ ok: true, is_completed: true, calls: [{ usage: { prompt_tokens: 3 } }] });
  expect(stringifyEpisode(episode)).toContain('"rewards":{"r":{"score":1.0,"weight":1.0}}');
});

test("unknown fields, roles, parts and finish reasons stay where they are", () => {
  const message = { role: "critic", mood: null, content: [{ type: "audio", clip: { ms: 5 } }] };
  const episode = toEpisode(withTrace({ nodes: [{ message, later: [1] }], calls: [{ finish_reason: "refusal" }] }));
  expect(JSON.parse(stringifyEpisode(episode)).traces[0]).toMatchObject({
    nodes: [{ message, later: [1] }],
    calls: [{ finish_reason: "refusal" }],
  });
});

test("a string env and timing.generation are adapted, and the span survives", () => {
  const result = parseEpisode({ ...withTrace({ timing: { generation: { start: 2, end: 7.5 } } }), env: "sums" });
  expect(result.adapters).toEqual(["env-string", "timing-generation"]);
  expect(result.episode.env).toEqual({ id: "sums" });
  expect(result.episode.traces[0].timing.agent).toMatchObject({ start: 2, end: 7.5 });
  expect(result.episode.traces[0].timing).not.toHaveProperty("generation");
});

test("spellings survive an adapter, defaults and a stamp", () => {
  const data = '"w":1.0,"big":18446744073709551617,"__proto__":{"b":1e-05,"10":[0.0,-0.0],"2":["x",2.50]}';
  const episode = toEpisode(`{"id":"e","env":"sums","task":{"type":"T","data":{${data}}},"seed":9007199254740993}`);
  const line = stringifyEpisode(patch(episode, { run: { type: "eval", id: "r" } }));
  expect(line).toContain(data);
  expect(line).toContain('"seed":9007199254740993');
});

test("a non-finite score is an unscored reward, on reading and on writing", () => {
  const read = toEpisode(JSON.stringify(withTrace({ rewards: { r: { score: 7 } } })).replace(":7", ":NaN"));
  expect(read.traces[0].rewards).toEqual({ r: null });
  const traces = [patch(read.traces[0], { rewards: { r: { score: Infinity, weight: 1 } }, metrics: { m: NaN } })];
  expect(stringifyEpisode(patch(read, { traces }))).toContain('"rewards":{"r":null},"metrics":{"m":null}');
});

test("a derived id is the same on every read, and differs for identical rows", () => {
  const read = () => {
    const occurrences = new Map();
    const record = { ...withTrace({ id: undefined }), id: undefined };
    return [1, 2].map(() => parseEpisode(record, { occurrences }).episode).flatMap((e) => [e.id, e.traces[0].id]);
  };
  expect(new Set(read()).size).toBe(4);
  expect(read()).toEqual(read());
});

test("an episode cannot be changed in place, and its input is left alone", () => {
  const input = withTrace({ info: { seen: [1] } });
  const episode = toEpisode(input);
  expect(() => episode.traces[0].info.seen.push(2)).toThrow(TypeError);
  expect(input).toEqual(withTrace({ info: { seen: [1] } }));
  expect(Object.isFrozen(input.traces[0].info)).toBe(false);
});

test("a parent may follow its child", () => {
  expect(parseEpisode(withParents(2, null, 1)).ok).toBe(true);
});

const circular = {};
circular.self = circular;

test.each([
  ["a torn line", '{"id":"e","ta', "", /not valid JSON/],
  ["null", "null", "", /expected a JSON object/],
  ["a wrong type", withTrace({ metrics: { m: "high" } }), "traces[0].metrics.m", /expected number/],
  [
    "a wrong type under `__proto__`",
    withTrace({ metrics: JSON.parse('{"__proto__":"high"}') }),
    "traces[0].metrics.__proto__",
    /not a valid value/,
  ],
  ["a missing field", withTrace({ errors: [{ type: "E" }] }), "traces[0].errors[0].message", /missing/],
  [
    "a bad content part",
    withTrace({ nodes: [{ message: { role: "user", content: [{ type: "text", text: 1 }] } }] }),
    "traces[0].nodes[0].message.content[0].text",
    /expected string/,
  ],
  [
    "a token that is no integer",
    withTrace({ nodes: [{ message: { role: "user", content: "" }, token_ids: [1, 2.5] }] }),
    "traces[0].nodes[0].token_ids[1]",
    /expected int/,
  ],
  ["a cycle", withParents(null, 2, 1), "traces[0].nodes[1].parent", /cycle/],
  ["a node that is its own parent", withParents(0), "traces[0].nodes[0].parent", /cycle/],
  ["a parent past the end", withParents(null, 5), "traces[0].nodes[1].parent", /no node 5/],
  ["a negative parent", withParents(null, -1), "traces[0].nodes[1].parent", /no node -1/],
  [
    "a backward policy span",
    { id: "e", task, run: { type: "train", id: "r", work: { type: "train", step: 1, policy: { start: 2, end: 1 } } } },
    "run.work.policy.end",
    /before its start/,
  ],
  ["a circular value", withTrace({ info: circular }), "", /circular/],
])("%s is a problem with its field and cause", (_, record, path, message) => {
  expect(parseEpisode(record)).toEqual({
    ok: false,
    problem: { code: expect.any(String), path, message: expect.stringMatching(message) },
  });
});

test.each([
  ['{"id":"e","ta', { code: "invalid-json" }],
  ['{"step":1}', { code: "not-an-episode", looksLike: "a row of metrics" }],
  [withParents(0), { code: "invalid-field" }],
  [withTrace({ info: circular }), { code: "unreadable" }],
])("a problem has a code to branch on (%#)", (record, problem) => {
  expect(parseEpisode(record).problem).toMatchObject(problem);
});

test.each([true, false])("deep nesting is refused, with exact: %s", (exact) => {
  const line = stringifyEpisode(toEpisode(withTrace({ info: { deep: 0 } })));
  const deep = line.replace('"deep":0', `"deep":${"[".repeat(100_000)}${"]".repeat(100_000)}`);
  expect(parseEpisode(deep, { exact }).problem.message).toMatch(/nested more than/);
});
