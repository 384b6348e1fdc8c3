import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isTruncated, reward } from "@episodekit/aggregates";
import { startEpisode } from "@episodekit/recorder";
import { stringifyEpisode } from "@episodekit/schema";
import { chatServer, scratch } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { expectEqualFigures } from "../orchestrator/figures.ts";
import { NEWEST, python } from "../python.ts";
import { modelServer } from "./model-server.ts";
import { IMAGE, QUESTION, SDK_AGENTS, SYSTEM } from "./sdk-agents.ts";

const CASES = Object.keys(SDK_AGENTS).flatMap((sdk) => [false, true].map((stream) => ({ sdk, stream })));

async function record({ sdk, stream }, server, limits?) {
  const episode = startEpisode({ env: "sums", task: { prompt: QUESTION }, group: "sum-1" });
  const agent = episode.agent({ limits });
  await agent.run(() => SDK_AGENTS[sdk]({ agent, baseURL: server.url, stream }));
  agent.reward("correct", agent.reply === "It is 5");
  return episode.finish();
}

function saved(text) {
  const file = join(scratch(), "episodes");
  writeFileSync(file, text);
  return file;
}

describe.each(CASES)("$sdk, with stream: $stream", (example) => {
  test("a tool loop is one branch, with its image, reasoning, tools and cached tokens", async () => {
    const [trace] = (await record(example, await modelServer())).traces;
    expect([trace.errors, trace.ok, reward(trace)]).toEqual([[], true, 1]);
    const call = { id: "call_1", name: "add" };
    expect(trace.nodes).toMatchObject([
      { message: { role: "system", content: SYSTEM }, tools: [{ name: "add", parameters: { required: ["a", "b"] } }] },
      { parent: 0, message: { role: "user", content: [{ text: QUESTION }, { image_url: { url: IMAGE } }] } },
      {
        parent: 1,
        sampled: true,
        message: { content: "Let me add.", reasoning_content: "Thought 1.", tool_calls: [call] },
      },
      { parent: 2, message: { role: "tool", tool_call_id: "call_1", content: "5" } },
      { parent: 3, sampled: true, message: { content: "It is 5", reasoning_content: "Thought 2." } },
    ]);
    const usage = { completion_tokens: 7, cached_input_tokens: 30, reasoning_tokens: 4 };
    expect(trace.calls).toMatchObject([
      { node: 2, finish_reason: "tool_calls", usage: { ...usage, prompt_tokens: 20 } },
      { node: 4, finish_reason: "stop", usage: { ...usage, prompt_tokens: 70 } },
    ]);
  });

  test("a limit stops an endless agent", async () => {
    const server = await modelServer({ endless: true });
    const [trace] = (await record(example, server, { max_turns: 3 })).traces;
    expect([server.exchanges.length, trace.nodes.length]).toEqual([3, 7]);
    expect([trace.ok, trace.stop_condition, isTruncated(trace)]).toEqual([true, "max_turns", true]);
  });

  test("a refused key fails the trace, whether or not the SDK throws", async () => {
    const [trace] = (await record(example, await chatServer(() => ({ status: 401 })))).traces;
    expect(trace).toMatchObject({ ok: false, errors: [{ type: "ProviderError", status_code: 401 }] });
    expect(trace.rewards).toEqual({});
  });
});

test.each(["verifiers-0.3.1", NEWEST])("%s loads every SDK's episodes, with equal figures", async (environment) => {
  const lines = [];
  for (const example of CASES) {
    lines.push(stringifyEpisode(await record(example, await modelServer())));
    lines.push(stringifyEpisode(await record(example, await modelServer({ endless: true }), { max_turns: 3 })));
  }
  await expectEqualFigures(saved(lines.join("\n")), environment);
});

test("verifiers' own dialects make the same nodes, tools and calls of the same exchanges", async () => {
  const cases = [];
  for (const example of CASES) {
    const server = await modelServer();
    const episode = JSON.parse(stringifyEpisode(await record(example, server)));
    // verifiers does not follow references to what the server has stored.
    if (/item_reference|previous_(response|message)_id/.test(JSON.stringify(server.exchanges))) continue;
    cases.push({ episode, exchanges: server.exchanges });
  }
  const results = JSON.parse(await python("recorder/replay.py", [saved(JSON.stringify(cases))]));
  expect(results).toHaveLength(10);
  for (const { ours, theirs } of results) expect(ours).toEqual(theirs);
});
