import { stringifyExact, toEpisode } from "@episodekit/schema";
import { episodeRecord, nodeRecord as node, traceRecord } from "@episodekit/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sftRows } from "../index.ts";

/** The rows of one trace as they are written, and the notes. */
function exported(fields, options) {
  const notes = [];
  const episode = toEpisode(episodeRecord([traceRecord(fields)]));
  const lines = sftRows(episode, { ...options, onNote: (note) => notes.push(note) }).map((row) => stringifyExact(row));
  return { lines, rows: lines.map((line) => JSON.parse(line)), notes };
}

const question = node(null, "user", "17 * 23?");
const calling = (call, result = { tool_call_id: "c1" }) => [
  question,
  node(0, "assistant", null, { tool_calls: [{ id: "c1", name: "calc", arguments: '{"x": 1.0}', ...call }] }),
  node(1, "tool", "391", result),
  node(2, "assistant", "391", { reasoning_content: "Read it off.", provider_state: [{ signature: "s" }] }),
];

describe("a conversation with a tool", () => {
  const fields = { nodes: calling(), tools: [{ name: "calc", description: "Arithmetic" }] };
  const tools = [{ type: "function", function: { name: "calc", description: "Arithmetic", parameters: {} } }];
  const call = (args) => [{ id: "c1", type: "function", function: { name: "calc", arguments: args } }];

  test("for OpenAI has weights and no reasoning", () => {
    const { rows, notes } = exported(fields);
    const messages = [
      { role: "user", content: "17 * 23?" },
      { role: "assistant", tool_calls: call('{"x": 1.0}'), weight: 1 },
      { role: "tool", tool_call_id: "c1", content: "391" },
      { role: "assistant", content: "391", weight: 1 },
    ];
    expect([rows, notes]).toEqual([[{ messages, tools }], ["reasoning-dropped"]]);
  });

  test.each([
    ["trl", { x: 1 }],
    ["prime-rl", '{"x": 1.0}'],
  ])("for %s has reasoning and named results", (dialect, args) => {
    const { rows, lines, notes } = exported(fields, { dialect });
    const messages = [
      { role: "user", content: "17 * 23?" },
      { role: "assistant", content: "", tool_calls: call(args) },
      { role: "tool", tool_call_id: "c1", name: "calc", content: "391" },
      { role: "assistant", content: "391", reasoning_content: "Read it off." },
    ];
    const mask = dialect === "prime-rl" ? [0, 1, 0, 1] : undefined;
    expect([rows, notes]).toEqual([[{ messages, message_loss_mask: mask, tools }], []]);
    expect(lines[0]).toContain("1.0}");
  });
});

test("in any tree, OpenAI's rows train every sampled turn once and nothing else", () => {
  const anyNode = fc.record({ parent: fc.nat(), role: fc.constantFrom("user", "assistant"), sampled: fc.boolean() });
  fc.assert(
    fc.property(fc.array(anyNode, { maxLength: 25, size: "max" }), (drawn) => {
      const nodes = drawn.map(({ parent, role, sampled }, index) => ({
        ...node(parent % (index + 1) === index ? null : parent % (index + 1), role, `m${index}`),
        sampled: sampled && role === "assistant",
      }));
      const { rows } = exported({ nodes });
      const trained = rows.flatMap((row) => row.messages.filter((m) => m.role === "assistant" && m.weight !== 0));
      const sampled = nodes.filter((each) => each.sampled).map((each) => each.message);
      expect(trained.map((m) => m.content).sort()).toEqual(sampled.map((m) => m.content).sort());
      for (const row of rows) expect(row.messages.at(-1).weight).toBe(1);
    }),
  );
});

test("a dialect without weights tells of the turns that it cannot exclude", () => {
  const example = { ...node(0, "assistant", "example"), sampled: false };
  const nodes = [question, example, node(1, "assistant", "a"), node(2, "assistant", "b"), node(2, "assistant", "c")];
  const { rows, notes } = exported({ nodes: [...nodes, node(2, "user", "thanks")] }, { dialect: "trl" });
  expect(rows.map((row) => row.messages.at(-1).content)).toEqual(["b", "c"]);
  expect(notes).toEqual(["unsampled-turn", "unsampled-turn", "turn-repeated", "no-new-turn"]);
});

const attempt = { ...node(0, "assistant", "cut"), semantic_parents: [{ node: 0, type: "compaction_attempt" }] };

test.each([
  ["fixed-agent", "openai", { agent: { config: {}, trainable: false } }],
  ["failed-trace", "openai", { stop_condition: "error" }],
  ["failed-trace", "openai", { stop_condition: "sandbox_error" }],
  ["failed-trace", "trl", { ok: false, stop_condition: "agent_completed" }],
  ["dropped-trace", "trl", { dropped: "" }],
  ["no-sampled-turn", "openai", { nodes: [question] }],
  ["abandoned-compaction", "openai", { nodes: [question, attempt] }],
  ["bad-arguments", "trl", { nodes: calling({ arguments: '{"x": ' }) }],
  ["bad-arguments", "prime-rl", { nodes: calling({ arguments: "[1]" }) }],
  ["bad-tool-name", "openai", { nodes: calling({ name: "my calc" }) }],
  ["orphan-tool-result", "openai", { nodes: calling({}, { tool_call_id: "other" }) }],
])("%s gives no row for %s", (note, dialect, fields) => {
  expect(exported(fields, { dialect })).toMatchObject({ rows: [], notes: [note] });
});

test("a failed, dropped or fixed agent's trace is taken on request", () => {
  expect(exported({ ok: false }, { includeFailed: true }).rows).toHaveLength(1);
  expect(exported({ dropped: "tampered" }, { includeDropped: true }).rows).toHaveLength(1);
  expect(exported({ agent: { config: {}, trainable: false } }, { allAgents: true }).rows).toHaveLength(1);
});

test("the turns of a refused branch are trained in the next one that has them", () => {
  const bad = node(1, "assistant", null, { tool_calls: [{ id: "c", name: "not valid", arguments: "" }] });
  const { rows } = exported({ nodes: [question, node(0, "assistant", "a"), bad, node(1, "assistant", null)] });
  expect(rows.map((row) => row.messages.slice(1))).toEqual([
    [
      { role: "assistant", content: "a", weight: 1 },
      { role: "assistant", content: "", weight: 1 },
    ],
  ]);
});

test("a result without an id answers the first open call", () => {
  expect(exported({ nodes: calling({}, {}) }).rows[0].messages[2].tool_call_id).toBe("c1");
});

test("a branch has its root's tools, with namespaces in their names", () => {
  const [root, ...rest] = calling({ namespace: "math" });
  const tools = [
    { name: "calc", namespace: "math" },
    { type: "custom", name: "shell" },
  ];
  const { rows, notes } = exported({ nodes: [{ ...root, tools }, ...rest], tools: [{ name: "of-another-branch" }] });
  expect(rows[0].tools.map((tool) => tool.function.name)).toEqual(["math__calc"]);
  expect(rows[0].messages[1].tool_calls[0].function.name).toBe("math__calc");
  expect(notes).toContain("tool-dropped");
});

describe("images", () => {
  const text = { type: "text", text: "look" };
  const image = (url) => ({ type: "image_url", image_url: { url } });
  const nodes = calling().with(0, node(null, "user", [text, image("a.png")]));
  nodes[2] = node(1, "tool", [text, image("b.png")], { tool_call_id: "c1" });
  const contents = (dialect) => {
    const { rows, notes } = exported({ nodes }, { dialect });
    return [rows[0].messages[0].content, rows[0].messages[2].content, rows[0].images, notes.includes("part-dropped")];
  };

  test("are in user messages alone for OpenAI", () => {
    expect(contents("openai")).toEqual([[text, image("a.png")], "look", undefined, true]);
  });

  test("are a column for TRL, without those of tools, and make every user turn a list of parts", () => {
    expect(contents("trl")).toEqual([[text, { type: "image" }], "look", ["a.png"], true]);
    const later = [question, node(0, "user", [image("a.png")]), node(1, "assistant", "391")];
    const [{ messages }] = exported({ nodes: later }, { dialect: "trl" }).rows;
    expect(messages.map(({ content }) => content)).toEqual([
      [{ ...text, text: "17 * 23?" }],
      [{ type: "image" }],
      "391",
    ]);
  });

  test("stay where they are for prime-rl", () => {
    expect(contents("prime-rl")).toEqual([[text, image("a.png")], [text, image("b.png")], undefined, false]);
  });
});

test("half of a surrogate pair is replaced", () => {
  expect(exported({ nodes: [question, node(0, "assistant", "😀\ud83d")] }).rows[0].messages[1].content).toBe(
    "😀\ufffd",
  );
});

test.each([
  ["openai", null, {}, ["empty-turn"]],
  ["trl", " \n", {}, ["empty-turn"]],
  ["openai", "", { reasoning_content: "Hm." }, ["reasoning-dropped", "empty-turn"]],
  ["trl", "", { reasoning_content: "Hm." }, []],
])("a sampled turn of which the %s row has nothing is told of: %j %j", (dialect, content, fields, notes) => {
  const result = exported({ nodes: [question, node(0, "assistant", content, fields)] }, { dialect });
  expect([result.rows.length, result.notes]).toEqual([1, notes]);
});
