// Training exports, loaded by the real `datasets` and rendered by TRL's helpers with a real chat template.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  cached,
  episodekit,
  episodeRecord,
  fixture,
  installer,
  nodeRecord as node,
  readJsonl,
  scratch,
  traceRecord,
} from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python, pythonPath } from "../python.ts";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const SAVE =
  "import sys, transformers; transformers.AutoTokenizer.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2])";

/** Exports each list of arguments, and gives what was written and what Python loaded of it. */
async function load(...exports) {
  const tokenizer = await cached("smollm2-tokenizer", async (draft) =>
    installer(await pythonPath("training"), ["-c", SAVE, MODEL, draft]),
  );
  const files = exports.map(() => join(scratch(), "train.jsonl"));
  for (const [index, args] of exports.entries()) {
    expect(await episodekit(["export", ...args, "--out", files[index]])).toMatchObject({ status: 0 });
  }
  const loaded = JSON.parse(
    await python("parity/load_training.py", [tokenizer, ...files], { environment: "training" }),
  );
  return loaded.map((result, index) => ({ ...result, written: readJsonl(files[index]) }));
}

function saved(traces) {
  const path = join(scratch(), "traces.jsonl");
  writeFileSync(path, traces.map((fields) => `${JSON.stringify(episodeRecord([traceRecord(fields)]))}\n`).join(""));
  return path;
}

const sft = (dialect) => ["--format", "sft", "--dialect", dialect];

test("every row of a real run loads unchanged and renders, in each format", async () => {
  const [multi, single] = [fixture("sample-run/multi"), fixture("sample-run/single-a")];
  const [episodes, ...conversations] = await load(
    [multi, "--format", "episodes", "--ok"],
    [multi, ...sft("trl")],
    [multi, ...sft("prime-rl")],
    [single, ...sft("trl"), "--best-per-task", "1"],
    [multi, single, "--format", "dpo"],
  );
  expect(episodes.rows.map(({ row }) => row.id)).toEqual(episodes.written.map(({ id }) => id));
  expect(episodes.count).toBe(7);
  for (const { rows, written } of conversations) {
    expect(rows.map(({ row }) => row)).toMatchObject(written);
    expect(written.length).toBeGreaterThan(1);
    for (const { rendered } of rows) expect(rendered.text ?? rendered.chosen).toContain("<|im_end|>");
  }
});

test("a first tool call or image after 12 MB of plain rows loads, and text that looks like a number stays text", async () => {
  const question = node(null, "user", "17 * 23?");
  const plain = Array.from({ length: 120 }, (_, index) => ({
    nodes: [question, node(0, "assistant", `${"filler ".repeat(15_000)}${index}`)],
  }));
  const image = (url) => [{ type: "image_url", image_url: { url } }];
  const calling = (result) => ({
    tools: [{ name: "calc", parameters: { type: "object" } }],
    nodes: [
      question,
      node(0, "assistant", null, { tool_calls: [{ id: "c", name: "calc", arguments: '{"x": 1}' }] }),
      node(1, "tool", result, { tool_call_id: "c" }),
      node(2, "assistant", "391"),
    ],
  });
  const looking = { nodes: [question, node(0, "user", image("a.png")), node(1, "assistant", "391")] };
  const both = { nodes: calling(image("b.png")).nodes.with(0, node(null, "user", image("a.png"))) };
  const [tools, images, toolImage] = await load(
    [saved([...plain, calling("391")]), ...sft("trl")],
    [saved([...plain, looking]), ...sft("trl")],
    [saved([both]), ...sft("trl")],
  );
  expect([tools.count, images.count]).toEqual([121, 121]);
  expect(tools.rows[0].row.messages[1].tool_calls[0].function.arguments).toEqual({ x: 1 });
  expect(tools.rows[0].rendered.text).toContain("assistant\n391<|im_end|>");
  expect(images.rows[0].prepared.map(({ content }) => content)).toEqual([
    [{ type: "text", text: "17 * 23?" }],
    [{ type: "image", image: "a.png" }],
    [{ type: "text", text: "391" }],
  ]);
  expect(toolImage.rows[0].prepared[0].content).toEqual([{ type: "image", image: "a.png" }]);
});

test("numbers, dates and lists of images load as they were written", async () => {
  const decimals = Array.from(
    { length: 300 },
    (_, n) => `${n % 7}.${String((n * 7919) % 10 ** (1 + (n % 8))).padStart(n % 4, "0")}`,
  );
  const numbers = ["1e-12", "18446744073709551617", "-999999999999999999", "1.0", "-0.25", "123456789.5", ...decimals];
  const calling = (number) => ({
    tools: [{ name: "calc", parameters: { type: "object", properties: { day: { default: "2024-01-01" } } } }],
    nodes: [
      node(null, "user", "Go"),
      node(0, "assistant", null, { tool_calls: [{ id: "c", name: "calc", arguments: `{"x":${number}}` }] }),
    ],
  });
  const replying = (question, reply, score = 1) => ({
    nodes: [node(null, "user", question), node(0, "assistant", reply)],
    rewards: { r: { score } },
  });
  const image = [{ type: "image_url", image_url: { url: "a.png" } }];
  const results = await load(
    [saved(numbers.map(calling)), ...sft("trl"), "--with-ids"],
    [saved(numbers.map(calling)), ...sft("prime-rl")],
    [
      saved(["When?", "Until?"].flatMap((ask) => [replying(ask, "2024-01-01"), replying(ask, "2024-01-02", 0)])),
      "--format",
      "dpo",
      "--with-ids",
    ],
    [saved([replying("Hi", "Hello"), replying(image, "A cat")]), ...sft("trl")],
  );
  for (const { rows, written } of results) {
    expect(written.length).toBeGreaterThan(0);
    expect(rows.map(({ row }) => row)).toEqual(written);
  }
  const forms = results[0].written.map(({ messages }) => typeof messages[1].tool_calls[0].function.arguments);
  expect(forms.slice(0, 6)).toEqual(["string", "string", "object", "object", "object", "object"]);
  expect(results[3].written.map(({ images }) => images)).toEqual([[], ["a.png"]]);
});
