import { expect, test } from "vitest";
import { episode, fakeContext, fakeEnv, task, tasks, trace } from "../../test/helpers.ts";
import { runEpisode } from "./run-episode.ts";

function outcome(run, config) {
  const context = fakeContext(config);
  const group = { id: "group", kind: "eval", env: fakeEnv(run), task, size: 1 };
  return context.clock.finish(runEpisode(context, group, new AbortController().signal));
}
const standing = ({ ok, errors }) => [ok, ...errors.map(({ type }) => type)].join(" ");
const standings = (one) => [one, ...one.traces].map(standing);
const provider = (status_code) => trace(null, { errors: [{ type: "ProviderError", message: "no", status_code }] });

test.each([
  ["a request that throws", () => Promise.reject(new RangeError("no")), ["false RangeError"]],
  ["a failed sibling", () => episode([trace(1), trace(null)]), ["false", "false EpisodeFailed", "false HarnessError"]],
  [
    "an environment's error",
    () => episode([trace(1)], { ok: false, errors: [{ type: "EnvError", message: "no" }] }),
    ["false EnvError", "false EnvError"],
  ],
  ["no traces", () => episode([]), ["false EmptyEpisode"]],
  [
    "a trace with no reply",
    () => episode([trace(1), trace(0, { nodes: [] })]),
    ["false", "true", "false EmptyTrajectory"],
  ],
  ["another task", () => episode([trace(1)], { task: tasks(2)[1] }), ["false TaskMismatch", "false TaskMismatch"]],
  ["a task with no hash", () => episode([trace(1)], { task: { type: "Task", data: {} } }), ["true", "true"]],
  ["no answer by the deadline", () => new Promise(() => {}), ["false TimeoutError"]],
])("%s gives an episode of the dispatched task that says so", async (_, run, expected) => {
  const result = await outcome(run);
  expect(standings(result)).toEqual(expected);
  expect(result.task).toEqual(task);
});

test.each([
  [[503, 429], 3, "true ProviderError ProviderError"],
  [[500, undefined, 500], 3, "false ProviderError ProviderError"],
  [[401], 1, "false"],
])("provider errors %j take %i attempts, and the earlier errors are kept", async (statuses, attempts, expected) => {
  let made = 0;
  const run = () => episode([made++ < statuses.length ? provider(statuses[made - 1]) : trace(1)]);
  expect(standing(await outcome(run, { max_retries: 2 }))).toBe(expected);
  expect(made).toBe(attempts);
});
