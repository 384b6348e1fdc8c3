import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startEpisode } from "@episodekit/recorder";
import { stringifyEpisode } from "@episodekit/schema";
import { chatServer, scratch } from "@episodekit/testkit";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { expectEqualFigures } from "../orchestrator/figures.ts";
import { NEWEST } from "../python.ts";

const system = { role: "system", content: "Be brief." };
const user = (content) => ({ role: "user", content });
const call = { id: "call_1", type: "function", function: { name: "add", arguments: '{"a": 2, "b": 3}' } };
const usage = {
  prompt_tokens: 50,
  completion_tokens: 7,
  prompt_tokens_details: { cached_tokens: 30 },
  completion_tokens_details: { reasoning_tokens: 4 },
  cost: 0.25,
};
const ANSWERS = {
  tool: { tool_calls: [call], reasoning_content: "Use the tool.", usage },
  long: { content: "It is", finish_reason: "length" },
  odd: { content: "5", finish_reason: "content_filter" },
  down: { status: 500 },
  overflow: { status: 400, message: "This model's maximum context length is 8 tokens." },
};

const AGENTS = {
  tools: async (ask) =>
    ask(user("tool"), await ask(user("tool")), { role: "tool", tool_call_id: "call_1", content: "5" }),
  compacts: async (ask) => (await ask(user("first"))) && ask(user("summary")),
  forks: async (ask) => {
    const reply = await ask(user("first"));
    await Promise.all(["left", "right"].map((text) => ask(user("first"), reply, user(text))));
  },
  sees: (ask) => ask(user([{ type: "image_url", image_url: { url: "data:image/png;base64,AA==" } }])),
  endless: async (ask) => {
    for (const history = [user("more")]; ; ) history.push(await ask(...history), user("more"));
  },
  crashes: () => JSON.parse("{"),
  ...Object.fromEntries(["long", "odd", "down", "overflow"].map((name) => [name, (ask) => ask(user(name))])),
};

test.each(["verifiers-0.3.1", NEWEST])("%s loads the recorder's episodes, with equal figures", async (environment) => {
  const server = await chatServer(({ messages }) => ANSWERS[messages.at(-1).content] ?? " 5 🙂\n");
  const openai = new OpenAI({ baseURL: server.url, apiKey: "made-up", maxRetries: 0 });
  const tools = [{ type: "function", function: { name: "add" } }];

  let text = "";
  for (const stream of [false, true]) {
    for (const [name, act] of Object.entries(AGENTS)) {
      const episode = startEpisode({ env: "sums", task: { prompt: [system, user(name)], answer: "5" } });
      const solver = episode.agent({ name: "solver", limits: { max_turns: 3 } });
      const judge = episode.agent({ name: "judge", trainable: false, task: { prompt: "Grade it." } });
      const asking =
        (agent) =>
        async (...messages) => {
          const { completions } = agent.wrap(openai).chat;
          const body = { model: "tiny", messages: [system, ...messages], tools, temperature: 1, seed: 3 };
          return stream ? completions.stream(body).finalMessage() : (await completions.create(body)).choices[0].message;
        };
      await solver.run(() => act(asking(solver)));
      await judge.run(() => asking(judge)(user("Grade it.")));
      solver.reward("correct", solver.reply.startsWith("5"));
      solver.reward("style", 0.3, { weight: 0.1 });
      solver.reward("unscored", null);
      text += `${stringifyEpisode(episode.finish())}\n`;
    }
  }
  const file = join(scratch(), "traces.jsonl");
  writeFileSync(file, text);
  await expectEqualFigures(file, environment);
});

test.each([false, true])("openai's own tool loop is one branch, with stream: %s", async (stream) => {
  const server = await chatServer(({ messages }) => (messages.length === 1 ? { tool_calls: [call] } : "It is 5"));
  const agent = startEpisode({ env: "sums", task: {} }).agent();
  const { completions } = agent.wrap(new OpenAI({ baseURL: server.url, apiKey: "made-up" })).chat;
  const add = { name: "add", parameters: {}, parse: JSON.parse, function: ({ a, b }) => a + b };
  const body = { model: "tiny", messages: [user("tool")], tools: [{ type: "function", function: add }], stream };
  await agent.run(() => completions.runTools(body).done());
  expect([agent.ok, agent.reply, agent.trace.nodes.map((node) => node.parent)]).toEqual([
    true,
    "It is 5",
    [undefined, 0, 1, 2],
  ]);
});
