import { readFileSync } from "node:fs";
import { fixture, readLines } from "@episodekit/testkit";
import { describe, expect, test } from "vitest";
import { migrateEpisode, parseEpisode, stringifyEpisode, taskHash, toEpisode } from "./index.ts";
import { parseWireEpisode, Tensor } from "./msgpack/index.ts";
import { unknownFields } from "./unknown-fields.ts";

const records = readLines(fixture("next-release/records/run/traces.jsonl"));
const withData = (data) => toEpisode({ id: "e", task: { type: "Task", data } });

test("a record of verifiers 0.4.1.dev86 is read as it stands, and has no field that we do not know", () => {
  for (const line of records) {
    const { episode, adapters } = parseEpisode(line);
    expect([stringifyEpisode(episode), adapters, unknownFields(episode)]).toEqual([line, [], []]);
  }
});

test("a task with a network policy keeps its hash, and any other gets the older lists", () => {
  const task = readFileSync(fixture("next-release/task-hash.json"), "utf8");
  const { data, hash } = toEpisode(`{"id": "e", "task": ${task}}`).task;
  expect(taskHash(data)).toBe(hash);
  for (const network of [undefined, "mainnet", { edges: [] }]) {
    const complete = JSON.parse(stringifyEpisode(withData({ network })));
    complete.task.data.network_allow = undefined;
    expect(toEpisode(complete).task.data).toMatchObject({ network_allow: ["*"], network_block: [] });
  }
  expect(withData({ network: {}, network_block: ["a"] }).task.data.network_block).toEqual(["a"]);
});

test("unknown fields are named wherever the model has a say, and nowhere else", () => {
  const task = { type: "Task", data: { answer: 1, timeout: { later: 1 } } };
  const message = { role: "user", content: [{ type: "text", text: "", later: 1 }] };
  const trace = {
    id: "t",
    task: { type: "Task", data: {} },
    agent: { config: { mine: 1 } },
    nodes: [{ message }, { message }],
    calls: [{ sampling: { mine: 1 } }],
    rewards: { correct: { score: 1, later: 1 } },
    info: { mine: { mine: 1 } },
  };
  expect(unknownFields(toEpisode({ id: "e", task, traces: [trace], later: 1 }))).toEqual([
    "task.data.timeout.later",
    "traces[].nodes[].message.content[].later",
    "traces[].nodes[].message.content[].later",
    "traces[].rewards.*.later",
    "later",
  ]);
});

describe("a token list that is sent as a tensor", () => {
  const task = { type: "Task", data: {} };
  const read = (node) =>
    parseWireEpisode({
      id: "e",
      task,
      traces: [{ id: "t", task, agent: { config: {} }, nodes: [{ message: { role: "assistant" }, ...node }] }],
    });

  test("is rounded as Python's record is", () => {
    const entropies = new Tensor("float32", [6], Float32Array.of(0.03125, -0.09375, 0.123456, 2, Number.NaN, 0.1));
    const { episode, tensors } = read({ entropies, token_ids: new Tensor("int64", [1], BigInt64Array.of(7n)) });
    expect(stringifyEpisode(episode)).toMatch(/"token_ids":\[7\].*"entropies":\[0.0312,-0.0938,0.1235,2.0,null,0.1\]/);
    expect(tensors).toEqual([]);
  });

  test("is refused, never emptied, if it is of a kind that no list stands for", () => {
    const { problem } = read({ logprobs: new Tensor("bfloat16", [1], Uint16Array.of(1)) });
    expect(problem.message).toBe("a node's logprobs cannot be a tensor of bfloat16 with shape [1]");
  });
});

describe("a migration's target", () => {
  const target = "0.4.1.dev86";
  const paths = ({ changes }) => changes.map(({ path }) => path);

  test("decides whether 0.4.1's settings stay", () => {
    for (const episode of records.map(toEpisode)) {
      expect(migrateEpisode(episode, { target }).episode).toBe(episode);
      expect(paths(migrateEpisode(episode))).toContain("traces[0].agent.config.deployment");
    }
    expect(() => migrateEpisode(withData({}), { target: "0.3" })).toThrow("use 0.4.0 or 0.4.1.dev86");
  });

  test("decides whether a retired runtime stays", () => {
    for (const episode of readLines(fixture("next-release/retired-runtimes.jsonl")).map(toEpisode)) {
      expect(paths(migrateEpisode(episode))).toEqual([]);
      const moved = ["traces[0].agent.config.runtime", "traces[0].agent.runtime"];
      expect(paths(migrateEpisode(episode, { target }))).toEqual(moved);
    }
  });

  test("keeps a confined task confined", () => {
    const { episode } = migrateEpisode(withData({ network_allow: ["example.org"] }), { target });
    expect(episode.task.data.network).toEqual({ allow: ["example.org"], block: [] });
    expect(paths(migrateEpisode(episode, { target }))).toEqual([]);
    expect(paths(migrateEpisode(withData({}), { target }))).toEqual([]);
  });
});
