import { fixture, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { parseExact } from "../exact/index.ts";
import { migrateEpisode, stringifyEpisode, taskHash, toEpisode } from "../index.ts";

const task = { type: "Task", data: {} };
const withTrace = (trace, episode) =>
  toEpisode({ id: "e", task, traces: [{ id: "t", task, agent: { config: {} }, ...trace }], ...episode });
const migrated = (trace, episode) => migrateEpisode(withTrace(trace, episode));

test("an episode that the newest reader accepts is left as it is, unknown fields and all", () => {
  for (const episode of readLines(fixture("awkward-inputs/newer-writer.jsonl")).slice(0, 1).map(toEpisode)) {
    expect(migrateEpisode(episode).episode).toBe(episode);
  }
  expect(migrated({ nodes: [{ message: { role: "user", content: "\ud83d" } }] }).changes).toEqual([]);
});

test("a setting that a closed config lacks moves with its path and spelling, and its neighbours stay", () => {
  const config = parseExact(
    '{"model":"m","client":{"type":"eval","pool_size":2.0},"retries":{"include":[]},"__proto__":1}',
  );
  const { episode, changes } = migrated({ agent: { config, runtime: { type: "moon", id: "r" } }, info: { mine: 1 } });
  const [{ agent, info }] = episode.traces;
  expect([agent.config, agent.runtime]).toEqual([{ model: "m", client: { type: "eval" }, retries: {} }, undefined]);
  expect(info).toEqual({
    mine: 1,
    legacy: {
      refused: {
        "traces[0].agent.config.client.pool_size": 2,
        "traces[0].agent.config.retries.include": [],
        "traces[0].agent.config.__proto__": 1,
        "traces[0].agent.runtime": { type: "moon", id: "r" },
      },
    },
  });
  expect(changes.map(({ path }) => path)).toEqual(Object.keys(info.legacy.refused));
  expect(stringifyEpisode(episode)).toContain('pool_size":2.0');
});

test("a message gets what its role requires", () => {
  const text = { type: "text", text: "a" };
  const messages = [
    { role: "developer", content: [text, { type: "input_audio" }] },
    { role: "assistant", content: [text, text] },
    { role: "tool" },
  ];
  const { episode, changes } = migrated({ nodes: messages.map((message) => ({ message })) });
  expect(episode.traces[0].nodes.map(({ message }) => message)).toEqual([
    { role: "user", content: [text] },
    { role: "assistant", content: "aa" },
    { role: "tool", tool_call_id: "", content: "" },
  ]);
  expect(changes.map(({ action }) => action)).toEqual(["moved", "moved", "moved", "filled", "filled"]);
  expect(Object.values(episode.traces[0].info.legacy.refused)).toEqual([
    "developer",
    messages[0].content,
    [text, text],
  ]);
});

test("a list with a non-finite number moves whole, since no number could stand in for it", () => {
  const { episode } = migrated({ nodes: [{ message: { role: "assistant" }, logprobs: [-1, null] }] });
  expect(episode.traces[0].nodes[0].logprobs).toEqual([]);
  expect(episode.traces[0].info.legacy.refused).toEqual({ "traces[0].nodes[0].logprobs": [-1, null] });
});

test("a task whose data changes gets a valid hash, and keeps its key", () => {
  const { data } = toEpisode({ id: "e", task: { type: "Task", data: { id: 7 } } }).task;
  const hash = taskHash(data);
  const { episode } = migrateEpisode(toEpisode({ id: "e", task: { type: "Task", data, key: hash, hash } }));
  expect(episode.task).toMatchObject({ key: hash, hash: taskHash(episode.task.data) });
  expect(episode.legacy).toEqual({ refused: { "task.data.id": 7, "task.hash": hash } });
});

test("a field of the episode goes to its first trace", () => {
  const run = { type: "train", id: "r" };
  const { episode } = migrated({ info: { legacy: { refused: "mine" } } }, { run });
  expect(episode.run).toBeUndefined();
  expect(episode.traces[0].info.legacy).toEqual({ refused: "mine", refused_: { run } });
});
