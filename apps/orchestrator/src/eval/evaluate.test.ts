import { expect, test } from "vitest";
import { episode, fakeContext, fakeEnv, idle, trace } from "../../test/helpers.ts";
import { sleep } from "../waiting.ts";
import { evaluate } from "./evaluate.ts";

function run(context, envs, stored = [], reported = false) {
  const journal = { replay: () => [...stored], append: async (one) => void stored.push(one) };
  return context.clock.finish(evaluate(context, { envs, journal, reported }));
}

/** An environment whose episodes take a while, and the time at which each started. */
function timed(context, durationMs, more, score = () => 1) {
  const starts = [];
  const env = fakeEnv(async ({ task }, signal) => {
    starts.push(context.clock.now());
    const result = score(task);
    await sleep(context.clock, result === null ? 1 : durationMs, signal);
    return episode([trace(result)], { task });
  }, more);
  return { ...env, starts };
}
const repeated = (...runs) => runs.flatMap(([time, count]) => Array(count).fill(time));

test.each([
  ["concurrency", { concurrency: 8 }, 1000, repeated([0, 8], [1000, 8], [2000, 4])],
  ["the ramp", { concurrency: 50, ramp: true }, 60_000, repeated([0, 8], [5000, 8], [10_000, 4])],
  ["a ramp that completions refill", { concurrency: 50, ramp: true }, 100, repeated([0, 8], [100, 8], [200, 4])],
  ["the rate limit", { episodes_per_minute: 30 }, 10, Array.from({ length: 20 }, (_, index) => 2000 * index)],
])("episodes start as %s allows", async (_, config, durationMs, expected) => {
  const context = fakeContext(config);
  const env = timed(context, durationMs, { taskCount: 5, groupSize: 4 });
  await run(context, [env]);
  expect(env.starts).toEqual(expected);
  expect(context.logged[0].episode.run).toEqual({ type: "eval", id: "run-1", name: "test" });
});

test("a slow consumer slows dispatch, and an interrupt logs what was waiting", async () => {
  const context = fakeContext();
  const env = fakeEnv(({ task }) => episode([trace(1)], { task }), { taskCount: 100 });
  let release = () => {};
  const blocked = new Promise((resolve) => {
    release = resolve;
  });
  const done = evaluate(context, { envs: [env], journal: { replay: () => [], append: () => blocked } });
  await idle();
  expect(context.progress.episodes).toBeLessThanOrEqual(1 + 8 + 4);
  context.fail(new Error("interrupted"));
  release();
  await expect(done).rejects.toThrow("interrupted");
  expect(context.logged).toHaveLength(context.progress.episodes);
});

test("a resumed run logs everything again, and runs only the failed and the missing, untried tasks first", async () => {
  const first = fakeContext();
  const stored = [];
  await run(first, [timed(first, 10, { groupSize: 2 }, ({ data }) => (data.idx === 0 ? null : 0))], stored);
  stored.pop();

  const second = fakeContext({ concurrency: 1 });
  const [scores] = await run(second, [timed(second, 10, { groupSize: 2 })], stored);
  expect(second.logged.map(({ episode }) => episode.id)).toEqual(stored.map(({ id }) => id));
  expect(stored.slice(5).map(({ task }) => task.data.idx)).toEqual([2, 0, 0]);
  expect(scores.average).toBe(3 / 6);

  const third = fakeContext();
  const idleEnv = timed(third, 10, { groupSize: 2 });
  expect(await run(third, [idleEnv], stored, true)).toEqual([scores]);
  expect([idleEnv.starts, third.metrics]).toEqual([[], []]);
});

test("a task that occurs twice is owed twice", async () => {
  const context = fakeContext();
  const env = timed(context, 10, { taskCount: 1, groupSize: 2 });
  env.environment.tasks.push(env.environment.tasks[0]);
  await run(context, [env]);
  expect(context.logged).toHaveLength(4);
});

test.each([100, 3])("a run of %i tasks in which everything fails stops, and says why", async (taskCount) => {
  const context = fakeContext();
  await expect(run(context, [timed(context, 10, { taskCount }, () => null)])).rejects.toThrow(/HarnessError: crashed/);
  expect(context.logged.length).toBeGreaterThanOrEqual(Math.min(taskCount, 16));
  expect(context.logged.length).toBeLessThan(30);
});

test("many quick failures do not stop a run whose one success is slow", async () => {
  const context = fakeContext();
  await run(context, [timed(context, 600_000, { taskCount: 100 }, ({ data }) => (data.idx === 2 ? 1 : null))]);
  expect(context.progress).toMatchObject({ done: 100, failed: 99 });
});
