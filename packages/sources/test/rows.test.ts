// The sources whose logs are rows: NeMo Gym, TRL, verl and chat messages.
import { join } from "node:path";
import { fixture } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { file, jsonl, read, said, tree } from "./helpers.ts";

const reply = (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
const rollout = (index, members = {}) => ({
  responses_create_params: { input: "Time?" },
  response: { output: [reply("Noon")] },
  reward: 1,
  _ng_task_index: 0,
  _ng_rollout_index: index,
  ...members,
});

test("a Gym rollout has its whole dialogue, and its cached tokens apart", async () => {
  const output = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Ask." }] },
    {
      type: "function_call",
      call_id: "c",
      name: "clock",
      arguments: "{}",
      prompt_token_ids: [1],
      generation_token_ids: [2],
    },
    { type: "function_call_output", call_id: "c", output: "12:00" },
    reply("Noon"),
  ];
  const usage = { input_tokens: 30, input_tokens_details: { cached_tokens: 10 }, output_tokens: 5 };
  const request = {
    instructions: "Be brief.",
    input: [{ role: "user", content: [{ type: "input_file", file_id: "f" }] }],
  };
  const { traces } = await read(
    file(jsonl(rollout(0, { responses_create_params: request, response: { output, usage }, f1: 0.5 }))),
  );
  expect(traces[0].nodes.map(({ message }) => message.role)).toEqual([
    "system",
    "user",
    "assistant",
    "tool",
    "assistant",
  ]);
  expect(traces[0].nodes[2]).toMatchObject({
    message: { reasoning_content: "Ask.", tool_calls: [{ name: "clock" }] },
    token_ids: [1, 2],
  });
  expect(traces[0].calls[1].usage).toEqual({ prompt_tokens: 20, cached_input_tokens: 10, completion_tokens: 5 });
  expect(traces[0]).toMatchObject({ metrics: { f1: 0.5 }, info: { unsupported_parts: [{ file_id: "f" }] } });
});

test("a Gym rollout that failed is one episode, unless it succeeded later", async () => {
  const failure = (index) => rollout(index, { _ng_failure_class: "judge_failed", reward: 0, response: undefined });
  const dir = tree({ "out.jsonl": jsonl(rollout(0)), "out_failures.jsonl": jsonl(failure(0), failure(1), failure(1)) });
  for (const path of [dir, join(dir, "out.jsonl")]) {
    const { runs, traces } = await read(path);
    expect(runs).toHaveLength(1);
    expect(traces.map(({ ok, errors }) => [ok, errors[0]?.type])).toEqual([
      [true, undefined],
      [false, "judge_failed"],
    ]);
  }
});

test("TRL's files are a training run with steps, groups and advantages", async () => {
  const { runs, items, episodes, traces } = await read(fixture("other-tools/trl"));
  expect(runs).toMatchObject([{ kind: "train", name: "trl" }]);
  expect(items.map(({ step }) => step)).toEqual([1, 1, 1, 1, 2, 2, 2, 2]);
  expect(new Set(episodes.map(({ group }) => group.id)).size).toBe(4);
  expect(traces.slice(0, 2).map(({ rewards }) => rewards.sometimes)).toEqual([{ score: 1, weight: 1 }, null]);
  expect(traces[0].info.advantage).toBeCloseTo(-traces[1].info.advantage);
  expect(traces[0].nodes.map(({ message }) => message.role)).toEqual(["user", "assistant"]);
});

test("TRL's reward is unknown if weights of 1 would not give its advantages, until the weights are given", async () => {
  const rows = [
    [1, 0, 0.3],
    [0, 1, -0.6],
    [1, 0, 0.3],
  ];
  const path = file(
    jsonl(
      ...rows.map(([right, brief, advantage]) => ({ step: 1, prompt: "Q", completion: "A", right, brief, advantage })),
    ),
  );
  const unknown = await read(path);
  expect(unknown.traces[0]).toMatchObject({ metrics: { right: 1, brief: 0 } });
  expect(unknown.traces[0].rewards).toEqual({});
  expect(unknown.runs[0].source.notes).toEqual([expect.stringContaining("the reward is unknown")]);
  const { traces } = await read(path, "trl,weight.right=1,weight.brief=0.1");
  expect(traces[1].rewards).toEqual({ right: { score: 0, weight: 1 }, brief: { score: 1, weight: 0.1 } });
  expect((await read(path, "trl,weight.rihgt=1")).problems).toEqual([expect.stringContaining("no score named rihgt")]);
});

test("verl's folders are steps in order, with groups by input or by uid", async () => {
  const row = (step, input, members = {}) => ({ input, output: "A", gts: "5", score: 1, step, ...members });
  const { items, episodes } = await read(
    tree({
      "rollouts/2.jsonl": jsonl(row(2, "P", { acc: true }), row(2, "Q"), row(2, "P")),
      "rollouts/10.jsonl": jsonl(...["x_0_0", "x_0_1", "y_0_0"].map((uid) => row(10, "P", { uid, output: uid }))),
      "rollouts/val/0.jsonl": jsonl(row(0, "P")),
    }),
  );
  expect(items.map(({ kind, step }) => `${kind} ${step}`)).toEqual([
    "train 2",
    "train 2",
    "train 2",
    "train 10",
    "train 10",
    "eval 0",
  ]);
  const groups = episodes.map(({ group }) => group.id);
  expect(groups.map((id) => groups.indexOf(id))).toEqual([0, 1, 0, 3, 4, 5]);
  expect(episodes[0].traces[0].metrics).toEqual({ acc: 1 });
  expect(said(episodes[3].traces[0])).toEqual(["user: P", "assistant*: x_0_0", "assistant*: x_0_1"]);
});

test("chat lines take their reward and task from the options, and a row without them is a problem", async () => {
  const messages = [
    { role: "developer", content: "Be brief." },
    { role: "assistant", content: "Example", weight: 0 },
    { role: "assistant", function_call: { name: "add", arguments: "{}" } },
    { role: "function", name: "add", content: 5 },
  ];
  const path = file(jsonl({ messages, grade: { ok: true }, q: 7 }, { messages, q: 7 }, { messages: "no" }));
  const { traces, problems } = await read(path, "chat,reward=grade.ok,task=q");
  expect(traces).toMatchObject([{ task: { key: "7" }, rewards: { reward: { score: 1 } } }]);
  expect(said(traces[0])).toEqual(["system: Be brief.", "assistant: Example", "assistant*: ", "tool: 5"]);
  expect(problems).toEqual(["2: it has no grade.ok", expect.stringMatching(/^3: messages/)]);
});
