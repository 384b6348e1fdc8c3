import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { memorySink } from "@episodekit/sink/testing";
import { chatServer, scratch } from "@episodekit/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openRun } from "./index.ts";

// As if the optional peer were not installed.
vi.mock("zeromq", () => Promise.reject(Object.assign(new Error("absent"), { code: "ERR_MODULE_NOT_FOUND" })));

const FIXTURE = join(import.meta.dirname, "../fixtures/eval-v1");

const module = {
  id: "echo",
  tasks: [{ prompt: "yes" }, { prompt: "no" }],
  agents: { agent: { rewards: { agreed: ({ reply }) => reply === "yes" } } },
};

async function setUp(env = { module }) {
  const server = await chatServer(({ messages }) => messages[0].content);
  const sink = memorySink();
  const model = { name: "tiny", base_url: server.url };
  return {
    server,
    sink,
    config: { name: "echo", dir: scratch(), model, sinks: [sink], eval: { env: [{ name: "echo", ...env }] } },
  };
}

test("an evaluation whose state has version 1 is resumed, unless what it measures has changed", async () => {
  const { server, sink, config } = await setUp();
  cpSync(FIXTURE, join(config.dir, ".state"), { recursive: true });

  const changed = { ...config, model: { ...config.model, sampling: { temperature: 0 } } };
  await expect(openRun(changed, { resume: true })).rejects.toThrow(/^model\.sampling\.temperature: has changed/);

  const run = await openRun({ ...config, concurrency: 1 }, { resume: true });
  expect(await run.start()).toMatchObject({ status: "completed", scores: [{ average: 0.5 }] });
  expect(server.requests.map(({ messages }) => messages[0].content)).toEqual(["no"]);
  expect(sink.end).toMatchObject({ status: "completed", summary: { episodes: 2 } });
});

test("a folder with somebody else's results is refused", async () => {
  const { config } = await setUp();
  mkdirSync(join(config.dir, "rollouts"));
  await expect(openRun(config, { resume: true })).rejects.toThrow(/did not write/);
});

test.each([
  [{ module: "./absent.ts" }, /there is no file .*absent\.ts/],
  [{ module: { id: "echo" } }, /export default defineEnv/],
  [{ module: { ...module, tasks: [] } }, /no tasks/],
  [{ module: { ...module, tasks: [{}, { prompt: 5 }] } }, /task 1: .*prompt/],
  [{ module, models: { jugde: { name: "big", base_url: "http://127.0.0.1:1" } } }, /jugde, and the agents are agent/],
  [{ module, model: { name: "big", base_url: "http://127.0.0.1:1", api_key_var: "UNSET_KEY" } }, /UNSET_KEY.*not set/],
  [{ address: "tcp://127.0.0.1:1", tasks: "tasks.jsonl" }, /npm install zeromq/],
])("an environment that cannot be opened is named, with the remedy: %#", async (env, message) => {
  const { config } = await setUp(env);
  await expect(openRun(config)).rejects.toMatchObject({
    problems: [{ path: "eval.env[0]", message: expect.stringMatching(message) }],
  });
});

test("a user of the wheel, who cannot add zeromq, is not told to run npm", async () => {
  vi.stubEnv("EPISODEKIT_WHEEL", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { config } = await setUp({ address: "tcp://127.0.0.1:1", tasks: "tasks.jsonl" });
  await expect(openRun(config)).rejects.toThrow(/^(?!.*npm).*episodekit watch/s);
});

test.each(["ann:made-up-secret@", "made-up-secret@", ":made-up-secret@"])(
  "an address that holds %s is refused, and not repeated",
  async (credentials) => {
    const model = { name: "big", base_url: `http://${credentials}127.0.0.1:1/v1` };
    const { config } = await setUp({ module, model, models: { agent: model } });
    const error = await openRun({ ...config, model }).catch((thrown) => thrown);
    const message = expect.stringMatching(/user name or password.*api_key_var/);
    const paths = ["model", "eval.env[0].model", "eval.env[0].models.agent"];
    expect(error.problems).toEqual(paths.map((path) => ({ path: `${path}.base_url`, message })));
    expect(inspect(error, { depth: null })).not.toContain("made-up-secret");
  },
);

test("a file that is not TOML is refused, with the place", async () => {
  const path = join(scratch(), "run.toml");
  writeFileSync(path, 'name = "x"\nmodel = \n');
  await expect(openRun(path)).rejects.toThrow(/2: +model =/);
});

test("a key that the provider quotes in an error reaches no sink", async () => {
  vi.stubEnv("TINY", "made-up-and-quoted");
  const { sink, config } = await setUp();
  const server = await chatServer((_, { req }) => ({ status: 401, message: `bad ${req.headers.authorization}` }));
  const run = await openRun({ ...config, model: { name: "tiny", base_url: server.url, api_key_var: "TINY" } });
  expect(await run.start()).toMatchObject({ status: "failed" });
  expect(sink.end.error).toMatch(/All 2 episodes failed.*bad /);
  expect(JSON.stringify([sink.episodes, sink.end])).not.toContain("made-up-and-quoted");
});
