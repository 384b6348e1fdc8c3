import { fixture, readLines } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { parseEpisode, stringifyEpisode, toEpisode } from "../index.ts";

const first = (generation) => readLines(fixture(`conformance/${generation}/episodes.jsonl`))[0];
const read = (record, context) => parseEpisode(record, { context }).episode;
const task = { type: "Task", data: { idx: 0 } };
const bare = (fields) => ({ id: "t", task, nodes: [], ...fields });
const context = { env: "sums", model: "tiny", runId: "r", runName: "nightly" };

test("one file can mix generations", () => {
  const lines = ["mixed-generations", "newer-writer"].flatMap((name) =>
    readLines(fixture(`awkward-inputs/${name}.jsonl`)),
  );
  expect(lines.slice(1, 7).map((line) => parseEpisode(line).generation)).toEqual([
    ...["trace-0.2.0", "trace-0.2.1", "episode-0.2.2", "episode-0.3.0", "episode-0.3.1", "episode-0.4.0"],
  ]);
});

test("the context fills what an old trace lacks, and overrides nothing", () => {
  expect(read(first("trace-0.2.0"), context)).toMatchObject({
    env: { id: "sums" },
    run: { type: "eval", id: "r", name: "nightly" },
    traces: [{ agent: { config: { model: "tiny" }, runtime: { id: "box-3e278e" } } }],
  });
  const named = read(first("episode-first"), context);
  expect([named.env.id, named.traces[0].agent.config.model]).toEqual(["harbour-quiz", "acme/wren-4b"]);
  expect(named.run.id).toBe("1d5d513d-d057-f8f2-2d0d-9fc4691b9c40");
  expect(read(first("trace-0.2.0"), context).id).toBe(read(first("trace-0.2.0")).id);
});

test("a 0.2.1 agent's settings move under its config", () => {
  const [trace] = toEpisode(first("trace-0.2.1")).traces;
  expect(trace.agent.config).toEqual({
    harness: { id: "bash", env: {}, forward_env: [] },
    runtime: { type: "subprocess" },
    model: "acme/wren-4b",
    sampling: { temperature: 0.7, max_tokens: 512, top_k: 20 },
  });
  expect(trace).toMatchObject({ version: 1, info: { legacy: { version: 2 } } });
  expect(trace).not.toHaveProperty("run");
});

test("prime-rl's provenance becomes the episode's, and is kept where no run is known", () => {
  const work = { type: "train", step: 10, policy: { start: 9, end: 9 } };
  const provenance = {
    env: { id: "harbour-quiz", name: "harbour-quiz" },
    group: { id: expect.stringMatching(/^5bc/) },
  };
  expect(read(first("prime-rl-0.8"))).toMatchObject({ ...provenance, run: { type: "train", id: "run-1", work } });
  for (const generation of ["prime-rl-0.6", "prime-rl-0.7"]) {
    const placed = read(first(generation), { runId: "r", kind: "train", step: 10 });
    expect(placed).toMatchObject({ ...provenance, run: { type: "train", id: "r", work } });
    expect(read(first(generation)).run).toBeUndefined();
    expect(read(first(generation)).traces[0].info.legacy.policy_version).toBe(9);
  }
  const evaluated = read(bare({ kind: "eval", env_name: "e", eval_step: 0 }), { runId: "r", kind: "train", step: 5 });
  expect(evaluated.run.work).toEqual({ type: "eval", step: 0 });
});

test("a run with no id, or one that differs from its episode's, is kept", () => {
  expect(read(bare({ run: { type: "train", step: 3 } })).traces[0].info.legacy).toEqual({
    run: { type: "train", step: 3 },
  });
  const runs = ["a", "b"].map((id) => ({ type: "eval", id }));
  const episode = read({ id: "e", env: "x", traces: runs.map((run) => bare({ run })) });
  expect([episode.run, ...episode.traces.map(({ info }) => info)]).toEqual([runs[0], {}, { legacy: { run: runs[1] } }]);
});

test("a task from before 0.2.0 gets its wrapper, and its harness limit the current name", () => {
  const { task } = read(bare({ task: { idx: 4, type: "algebra", timeout: { harness: 30 } } }));
  expect(task).toMatchObject({ type: "Task", data: { idx: 4, type: "algebra" } });
  expect(task.data.timeout).toEqual({ agent: 30 });
});

test("a sandbox without network access blocks everything", () => {
  const runtime = { type: "prime", network_access: false };
  const { agent } = read(bare({ runtime, agent: { harness: { runtime } } })).traces[0];
  expect([agent.runtime, agent.config.runtime]).toEqual(Array(2).fill({ type: "prime", allow: [], block: ["*"] }));
});

test("a writer's own info.legacy is never overwritten", () => {
  const legacyOf = (legacy) =>
    read(bare({ version: 2, timing: { generation: {} }, info: { legacy } })).traces[0].info.legacy;
  expect(legacyOf(true)).toEqual({ legacy: true, version: 2 });
  expect(legacyOf({ version: "mine" })).toEqual({ version: "mine", version_: 2 });
});

test("a sample gives exactly the episode that it carries", () => {
  expect(stringifyEpisode(toEpisode(first("platform-sample")))).toBe(first("episode-0.3.1"));
  // Each reward is also a column, under any name.
  expect(parseEpisode({ ...JSON.parse(first("platform-sample")), traces: 1, nodes: 0 }).generation).toBe(
    "platform-sample",
  );
});

test("a problem's path leads into a bare trace as it was written", () => {
  const nodes = [{ parent: 4, message: { role: "user" } }];
  expect(parseEpisode(bare({ nodes })).problem.path).toBe("nodes[0].parent");
});
