import { once } from "node:events";
import { lastReply, reward } from "@episodekit/aggregates";
import { chatServer } from "@episodekit/testkit";
import OpenAI from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { model } from "../../test/helpers.ts";
import { defineEnv } from "./define-env.ts";
import { openModuleEnv } from "./module-env.ts";

const tasks = [{ system_prompt: "Be brief.", prompt: "2 + 3?", answer: "5" }];
const correct = ({ task, reply }) => reply === task.answer;

async function play(definition, server, { signal = new AbortController().signal, settings = {}, ...own } = {}) {
  const live = { ...model, base_url: `${server.url}/`, ...own };
  const env = await openModuleEnv(defineEnv({ id: "sums", tasks, ...definition }), settings, live);
  onTestFinished(() => env.close());
  return env.run({ task: env.tasks[0], model: live, cacheSalt: "7" }, signal);
}

function setProxies(variables, address = "") {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value.replace("PROXY", address));
}

test("the live model gets the run's settings, key and salt, and a fixed judge gets none of them", async () => {
  vi.stubEnv("TEST_MODEL_KEY", "made-up-key");
  const seen = [];
  const server = await chatServer(
    (_, { req }) => seen.push([req.headers.authorization, req.headers["x-team"]]) && " 5 ",
  );
  const agents = {
    solver: { rewards: { correct, brief: { weight: 0.5, score: async () => 0.5 } }, metrics: { one: () => 1 } },
    judge: { trainable: false },
  };
  const episode = await play({ agents }, server, {
    api_key_var: "TEST_MODEL_KEY",
    headers: { "x-team": "blue" },
    sampling: { temperature: 0.5, extra_body: { top_k: 5 } },
    settings: { models: { judge: { ...model, name: "big", base_url: server.url } } },
  });

  const messages = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "2 + 3?" },
  ];
  expect(server.requests).toEqual([
    { model: "tiny", messages, stream: false, temperature: 0.5, top_k: 5, cache_salt: "7" },
    { model: "big", messages, stream: false },
  ]);
  expect(seen).toEqual([
    ["Bearer made-up-key", "blue"],
    ["Bearer EMPTY", undefined],
  ]);
  expect(episode.traces.map((trace) => [trace.agent.trainable, reward(trace), trace.metrics])).toEqual([
    [true, 1.25, { one: 1 }],
    [false, 0, {}],
  ]);
  expect(JSON.stringify(episode)).not.toMatch(/made-up-key|blue/);
});

test("an agent may stream through the openai client, and its own settings win", async () => {
  const server = await chatServer(() => "5");
  const act = ({ connection, model, messages }) =>
    new OpenAI(connection).chat.completions.stream({ model, messages, temperature: 0 }).finalMessage();
  const episode = await play({ agents: { solver: { act } } }, server, { sampling: { temperature: 1, max_tokens: 9 } });
  expect(lastReply(episode.traces[0])).toBe("5");
  expect(episode.traces[0].calls[0].sampling).toEqual({ temperature: 0, max_tokens: 9 });
  expect(server.requests[0].cache_salt).toBe("7");
});

test.each([
  [{ max_tokens: 9 }, { max_completion_tokens: 5 }, { max_completion_tokens: 5 }],
  [{ max_completion_tokens: 9 }, { max_tokens: 5 }, { max_tokens: 5 }],
  [{ max_tokens: 9, extra_body: { max_completion_tokens: 7 } }, {}, { max_completion_tokens: 7 }],
  [{ max_tokens: 9, max_completion_tokens: 7 }, {}, { max_tokens: 9 }],
])("the run's %j and the agent's %j make one limit", async (sampling, own, expected) => {
  const server = await chatServer(() => "5");
  await play({ agents: { solver: { act: ({ chat, messages }) => chat(messages, own) } } }, server, { sampling });
  const { model, messages, stream, cache_salt, ...limits } = server.requests[0];
  expect(limits).toEqual(expected);
});

test("a Responses call is recorded, and gets the run's settings under that API's names", async () => {
  const output = [{ type: "message", role: "assistant", content: [{ type: "output_text", text: "5" }] }];
  const server = await chatServer((_, response) => void response.end(JSON.stringify({ output })));
  const act = ({ connection }) => new OpenAI(connection).responses.create({ input: "2 + 3?" });
  const sampling = { max_tokens: 9, reasoning_effort: "low" };
  const episode = await play({ agents: { solver: { act } } }, server, { sampling });
  expect(server.requests).toEqual([
    { model: "tiny", input: "2 + 3?", max_output_tokens: 9, reasoning: { effort: "low" }, cache_salt: "7" },
  ]);
  expect(lastReply(episode.traces[0])).toBe("5");
});

test.each([
  [{ HTTP_PROXY: "PROXY" }, "proxy"],
  [{ all_proxy: "PROXY" }, "proxy"],
  [{ HTTPS_PROXY: "PROXY" }, "model"],
  [{ HTTP_PROXY: "PROXY", NO_PROXY: "127.0.0.1" }, "model"],
])("with %j, the %s gets each request", async (variables, expected) => {
  const [server, proxy] = [await chatServer(() => "model"), await chatServer(() => "proxy")];
  setProxies(variables, new URL(proxy.url).origin);
  const act = async ({ chat, messages, connection }) => {
    await chat(messages);
    const init = { method: "POST", body: JSON.stringify({ messages }) };
    await (await connection.fetch(new Request(`${connection.baseURL}/chat/completions`, init))).text();
  };
  const [{ nodes }] = (await play({ agents: { solver: { act } } }, server)).traces;
  expect(nodes.slice(2).map((node) => node.message.content)).toEqual([expected, expected]);
});

test("a proxy that cannot be used is named before any episode runs", async () => {
  setProxies({ ALL_PROXY: "ftp://127.0.0.1:1" });
  await expect(openModuleEnv({ id: "n", tasks, agents: { solver: {} } }, {}, model)).rejects.toThrow(/ALL_PROXY/);
});

test.each([
  [[429, 503], 3, true],
  [[500, 500, 500], 3, false],
  [[401], 1, false],
])("a call that meets %j is made %i times", async (statuses, calls, ok) => {
  const server = await chatServer(() => (statuses.length > 0 ? { status: statuses.shift() } : "5"));
  const [trace] = (await play({ agents: { solver: {} } }, server)).traces;
  expect([trace.calls.length, trace.ok]).toEqual([calls, ok]);
});

test("a throwing reward or hook fails the episode, which keeps its traces", async () => {
  const server = await chatServer(() => "5");
  const episode = await play(
    {
      agents: { solver: { rewards: { correct, broken: () => JSON.parse("{") } } },
      async run({ agents }) {
        void agents.solver.run();
        throw new Error("no verdict");
      },
    },
    server,
  );
  expect(episode).toMatchObject({
    ok: false,
    errors: [{ type: "EnvError", message: "no verdict" }],
    traces: [{ errors: [{ type: "TaskError" }], rewards: { correct: { score: 1 }, broken: null } }],
  });
});

test("cancelling hangs up on the model, and keeps what the agent had done", async () => {
  const controller = new AbortController();
  let closed: unknown;
  const server = await chatServer(({ messages }, response) => {
    if (messages.length === 2) return "thinking";
    closed = once(response, "close");
    controller.abort(new Error("out of time"));
  });
  const act = async ({ chat, messages }) => chat([...messages, await chat(messages)]);
  const episode = await play({ agents: { solver: { act } } }, server, { signal: controller.signal });
  await closed;
  expect([episode.ok, episode.errors[0].message, lastReply(episode.traces[0])]).toEqual([
    false,
    "out of time",
    "thinking",
  ]);
});

test("tasks may come from an endless generator that reads the options", async () => {
  function* counting({ from }) {
    for (let n = from; ; n++) yield { prompt: `${n}` };
  }
  const env = await openModuleEnv(
    { id: "n", tasks: counting, agents: {} },
    { options: { from: 5 }, num_examples: 2 },
    model,
  );
  expect(env.tasks.map(({ data }) => [data.idx, data.prompt])).toEqual([
    [0, "5"],
    [1, "6"],
  ]);
});
