import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, said, tree } from "./helpers.ts";

const trial = (name, members = {}) => ({
  trial_name: name,
  task_name: "tides",
  verifier_result: { rewards: { reward: 1 } },
  ...members,
});
const trajectory = (steps, members = {}) => ({ schema_version: "ATIF-v1.2", agent: { name: "a" }, steps, ...members });
const user = (message) => ({ source: "user", message });
const agent = (message, members = {}) => ({ source: "agent", message, ...members });
const exception = (exception_type) => ({ exception_info: { exception_type, exception_message: "" } });

test("a job is one run, in which a trial counts if Harbor counts it", async () => {
  const { runs, traces, problems } = await read(
    tree({
      "job/t__1/result.json": trial("t__1", exception("AgentTimeoutError")),
      "job/t__2/result.json": trial("t__2", { ...exception("ApiError"), reward_valid: false }),
      "job/t__3/result.json": trial("t__3", { verifier_result: { rewards: { reward: 0, style: 1 } } }),
      "job/t__3/artifacts/results.jsonl": "{}",
      "job/t__4/config.json": { trial_name: "t__4", task: {} },
    }),
  );
  expect(runs).toHaveLength(1);
  expect(traces.map(({ ok, rewards, metrics }) => [ok, rewards.reward?.score, metrics])).toEqual([
    [true, 1, {}],
    [false, undefined, {}],
    [true, 0, { style: 1 }],
  ]);
  expect(problems).toEqual([expect.stringContaining("no result")]);
});

test("the steps of a trial are branches, and one that repeats the last is counted once", async () => {
  const first = [user("Go"), agent("One", { metrics: { prompt_tokens: 10, cached_tokens: 4, completion_tokens: 1 } })];
  const steps = ["a", "b"].map((step_name) => ({
    step_name,
    agent_result: { n_input_tokens: 10, n_cache_tokens: 2, n_output_tokens: 1 },
  }));
  const { traces } = await read(
    tree({
      "result.json": trial("t", { step_results: steps }),
      "steps/a/agent/trajectory.json": trajectory(first),
      "steps/b/agent/trajectory.json": trajectory([...first, user("More"), agent("Two")]),
    }),
  );
  expect(said(traces[0])).toEqual(["user: Go", "assistant*: One", "user: More", "assistant*: Two"]);
  expect(traces[0].calls.flatMap(({ usage }) => usage?.prompt_tokens ?? [])).toEqual([10, 6]);
});

test("a folder of trajectories has an episode for each that no other names", async () => {
  const tokens = (prompt_token_ids, id) => ({
    metrics: { prompt_token_ids, completion_token_ids: [id], logprobs: [-1] },
  });
  const observation = { results: [{ content: "out", subagent_trajectory_ref: [{ trajectory_id: "inner" }] }] };
  const tool_calls = [{ tool_call_id: "c", function_name: "sh", arguments: { a: 1 } }];
  const image = { type: "image", source: { media_type: "image/png", path: "images/a.png" } };
  const { runs, episodes } = await read(
    tree({
      "trajectory.json": trajectory(
        [
          user("Go"),
          agent("Run", { tool_calls, observation, ...tokens([1, 2], 3) }),
          agent("Hm", tokens([1, 2, 3, 4], 5)),
        ],
        {
          continued_trajectory_ref: "trajectory.cont-1.json",
          subagent_trajectories: [trajectory([user([image])], { trajectory_id: "inner" })],
        },
      ),
      "trajectory.cont-1.json": trajectory([user("Again"), agent("Done")]),
      "images/a.png": "png",
    }),
  );
  expect([runs.length, episodes.length]).toEqual([1, 1]);
  const [main, helper] = episodes[0].traces;
  expect(said(main)).toEqual([
    "user: Go",
    "assistant*: Run",
    "tool: out",
    "assistant*: Hm",
    "user: Again",
    "assistant*: Done",
  ]);
  expect(main.nodes[3]).toMatchObject({ token_ids: [4, 5], mask: [false, true], logprobs: [-1] });
  expect(helper.agent.trainable).toBe(false);
  expect(helper.nodes[0].message.content[0].image_url.url).toBe("data:image/png;base64,cG5n");
});

test("a file outside the log's folder is not read, by its path or through a link", async () => {
  const dir = tree({ "private.json": trajectory([user("private")]), "private.png": "private" });
  const subagent_trajectory_ref = ["../private.json", "link.json", join(dir, "private.json"), "t.json"].map(
    (trajectory_path) => ({ trajectory_path }),
  );
  const image = { type: "image", source: { media_type: "image/png", path: "../private.png" } };
  tree(
    {
      "log/t.json": trajectory([user([image]), agent("", { observation: { results: [{ subagent_trajectory_ref }] } })]),
    },
    dir,
  );
  symlinkSync("../private.json", join(dir, "log/link.json"));
  const { episodes, problems } = await read(join(dir, "log/t.json"));
  expect(episodes.map(({ traces }) => traces.length)).toEqual([1]);
  expect(JSON.stringify(episodes)).not.toContain("base64");
  expect(problems).toEqual(Array(3).fill(expect.stringContaining("outside the log's folder")));
});
