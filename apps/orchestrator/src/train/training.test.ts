import { createMonitor } from "@episodekit/monitor";
import { memorySink } from "@episodekit/sink/testing";
import { scratch } from "@episodekit/testkit";
import { describe, expect, test, vi } from "vitest";
import { episode, fakeContext, fakeEnv, idle, judge, manualEnv, startTraining, trace } from "../../test/helpers.ts";
import { sleep } from "../waiting.ts";

/** A trainer that announces a version only when the test says so. */
function manualTrainer() {
  const waiting = [];
  const batches = [];
  return {
    batches,
    train: (batch) => new Promise((resolve) => batches.push(batch) && waiting.push(resolve)),
    async publish() {
      await vi.waitFor(() => expect(waiting).not.toHaveLength(0), { interval: 1, timeout: 30_000 });
      waiting.shift()();
      await idle();
    },
  };
}

const stepsOf = (context) => context.metrics.filter(({ values }) => "step" in values);

test.each([
  { M: 2, k: 3, V: 4, s: 5, cancelled: false },
  { M: 2, k: 3, V: 5, s: 6, cancelled: false },
  { M: 2, k: 3, V: 6, s: 7, cancelled: true },
  { M: 2, k: 3, V: 5, s: 7, cancelled: true },
  { M: 1, k: 0, V: 1, s: 2, cancelled: false },
  { M: 0, k: 3, V: 4, s: 5, cancelled: true },
])("limit $M: a group of version $k, when $V is published in step $s, is cancelled: $cancelled", async (row) => {
  const { M, k, V, s, cancelled } = row;
  const context = fakeContext({ concurrency: 2 });
  const [env, trainer] = [manualEnv(), manualTrainer()];
  const done = startTraining(context, { envs: [env], trainer, config: { max_off_policy_steps: M } });
  await idle();

  // One episode of version k never ends. The others carry the run forward.
  let straggler = null;
  const others = () => {
    straggler ??= env.pending().find(({ cacheSalt }) => cacheSalt === `${k}`) ?? null;
    return env.pending().filter((request) => request !== straggler);
  };
  const shipUntilStep = async (step) => {
    while (stepsOf(context).length + 1 < step) await others()[0].answer(trace(1));
  };
  for (let version = 1; version < V; version++) {
    await shipUntilStep(version + 1);
    await trainer.publish();
  }
  await shipUntilStep(s);
  expect(others()).not.toContain(straggler);
  expect(straggler.signal.aborted).toBe(false);
  await trainer.publish();
  expect(straggler.signal.aborted).toBe(cancelled);

  context.fail(new Error("enough"));
  await expect(done).rejects.toThrow("enough");
});

test("a cancelled half-arrived group closes, reaches every sink unscored, and is counted", async () => {
  const sinks = [memorySink({ name: "one" }), memorySink({ name: "two" })];
  const monitor = await createMonitor({ run: { kind: "train" }, sinks, dir: scratch() });
  const context = fakeContext({ concurrency: 8 }, { monitor });
  const [env, trainer] = [manualEnv({ groupSize: 4, taskCount: 100 }), manualTrainer()];
  const config = { batch_size: 4, max_steps: 2, max_off_policy_steps: 0 };
  const done = startTraining(context, { envs: [env], trainer, config });
  const ofTask = (idx) => env.pending().filter(({ task }) => task.data.idx === idx);
  await idle();

  for (const request of ofTask(0).slice(0, 2)) await request.answer(trace(1), judge());
  const unfinished = ofTask(0);
  for (const [index, request] of ofTask(1).entries()) await request.answer(trace(index % 2));
  await trainer.publish();
  expect(unfinished.map(({ signal }) => signal.aborted)).toEqual([true, true]);

  await vi.waitFor(() => expect(env.pending()).toHaveLength(8), { timeout: 30_000 });
  const fresh = env.pending()[0].task.data.idx;
  for (const [index, request] of ofTask(fresh).entries()) await request.answer(trace(index % 2));
  await trainer.publish();
  await done;
  await monitor.finish();

  for (const sink of sinks) {
    const halves = sink.episodes.filter(({ task }) => task.data.idx === 0);
    expect(sink.episodes).toHaveLength(10);
    expect(halves.map(({ ok, traces }) => [ok, traces.map(({ info }) => info)])).toEqual(
      Array(2).fill([true, [{}, {}]]),
    );
    expect(sink.metrics[1].values).toMatchObject({
      // Its two missing members, and the whole of each group that had opened behind it.
      "dispatcher/cancelled/train": 2 + 4 * (fresh - 2),
      "dispatcher/errored/train": 0,
      "train/agg/all/cancelled/mean": 2 / 6,
      "train/agg/all/has_error/mean": 0,
      "train/fake/all/judge/cancelled/mean": 1,
    });
  }
  expect(trainer.batches.flatMap(({ samples }) => samples)).toHaveLength(8);
});

test("a batch is cut in arrival order, then filtered; a group may straddle two, and its episodes wait", async () => {
  const context = fakeContext();
  const [env, trainer] = [manualEnv({ groupSize: 4 }), manualTrainer()];
  const config = { batch_size: 8, filter_zero_advantages: true };
  const done = startTraining(context, { envs: [env], trainer, config });
  await idle();
  for (const score of [1, 0, 0, null, 1, 1, 1, 1, 1, 0, 1, 0]) await env.pending()[0].answer(trace(score), judge());

  const advantages = trainer.batches[0].samples.map(({ advantage }) => advantage);
  expect(advantages).toEqual([2 / 3, -1 / 3, -1 / 3, 1 / 2].map((value) => expect.closeTo(value, 12)));
  expect(context.logged).toHaveLength(9);
  const trained = context.logged.filter(({ episode }) => episode.traces[0].info.effective);
  expect(trained.map(({ episode }) => episode.traces.map(({ info }) => info))).toEqual(
    advantages.map((advantage) => [{ effective: true, advantage, ship: { step: 1 } }, {}]),
  );
  expect(trained[0]).toMatchObject({
    kind: "train",
    step: 1,
    episode: {
      env: { name: "fake" },
      run: { type: "train", id: "run-1", name: "test", work: { type: "train", step: 1, policy: { start: 0, end: 0 } } },
    },
  });
  expect(new Set(context.logged.map(({ episode }) => episode.group.id)).size).toBe(3);
  expect(context.metrics[0].values).toMatchObject({
    step: 1,
    "progress/tasks": 3,
    "progress/rollouts": 24,
    "progress/tokens": 240,
    "progress/total_tokens": 0,
    "progress/input_tokens": 32,
    "progress/output_tokens": 8,
    "batch/fake": 1,
    "curriculum/fake/admission_rate": 1,
    "off_policy/max": 0,
    "train/agg/all/has_error/mean": 1 / 12,
    "train/agg/all/solver/reward/mean": 7 / 12,
    "train/agg/all/solver/is_trainable/mean": 7 / 12,
    "train/agg/all/solver/solved_all": 1 / 3,
    "train/fake/effective/solver/reward/mean": 1 / 2,
  });
  expect(Object.keys(context.metrics[0].values).filter((name) => name.includes("effective/judge"))).toEqual([]);

  context.fail(new Error("interrupted"));
  await expect(done).rejects.toThrow("interrupted");
  expect(context.logged).toHaveLength(12);
});

describe("with an environment that answers at once", () => {
  let calls = 0;
  const instant = (more, score = () => calls++ % 2) => fakeEnv(({ task }) => episode([trace(score())], { task }), more);
  const train = (context, plan) => context.clock.finish(startTraining(context, plan));

  test("evals run first, then at their interval, on the same tasks, and their last epoch completes", async () => {
    const context = fakeContext();
    const evalEnvs = [instant({ name: "often", interval: 2, groupSize: 2 }), instant({ name: "once", frozen: true })];
    const scores = await train(context, { envs: [instant()], evalEnvs, config: { max_steps: 3 } });

    const evals = context.logged.filter(({ kind }) => kind === "eval");
    const stepsFor = (name) => evals.filter(({ episode }) => episode.env.name === name).map(({ step }) => step);
    expect(stepsFor("often")).toEqual([1, 2, 4].flatMap((step) => Array(6).fill(step)));
    expect(stepsFor("once")).toEqual([1, 1, 1]);
    expect(
      context.logged
        .slice(0, 9)
        .map(({ episode }) => episode.env.name[1])
        .join(""),
    ).toBe("ffnffnffn");
    expect(evals[0].episode.run.work).toEqual({ type: "eval", step: 1, policy: { start: 0, end: 0 } });
    expect(evals[2].episode.run.work).toEqual({ type: "eval", step: 1 });
    const epochs = context.metrics.filter(({ values }) => "eval/often/policy_version" in values);
    expect(epochs.map(({ step }) => step)).toEqual([1, 2, 4]);
    expect(scores.map(({ env }) => env)).toEqual(["often", "once"]);
  });

  test("an eval's ok, trainable traces are marked as its effective cohort, with no advantage", async () => {
    const context = fakeContext();
    const evalEnvs = [
      fakeEnv(({ task }) => episode([trace(task.data.idx || null), judge()], { task }), { interval: 9 }),
    ];
    await train(context, { envs: [instant()], evalEnvs, config: { max_steps: 1 } });

    const evals = context.logged.filter(({ kind }) => kind === "eval");
    expect(evals.map(({ episode }) => episode.traces.map(({ info }) => info))).toEqual([
      [{}, {}],
      [{ effective: true }, {}],
      [{ effective: true }, {}],
    ]);
  });

  test("a resumed run goes on from its checkpoint: step, version, totals and the order of tasks", async () => {
    const drawn = async (resumeFrom) => {
      const context = fakeContext({ concurrency: 1 });
      const [saved, salts] = [[], []];
      const env = (name, ratio) =>
        fakeEnv(({ task, cacheSalt }) => salts.push(cacheSalt) && episode([trace(1)], { task }), { name, ratio });
      const save = async (checkpoint) => saved.push(checkpoint);
      const plan = { envs: [env("a", 3), env("b", 1)], evalEnvs: [], resumeFrom, save };
      await train(context, { ...plan, config: { max_steps: 50, checkpoint_interval: 20, max_off_policy_steps: 99 } });
      const order = context.logged.map(({ episode }) => `${episode.env.name}${episode.task.data.idx}`);
      return { saved, salts, order, first: context.metrics[0].values };
    };
    const whole = await drawn();
    expect(whole.saved.map(({ step }) => step)).toEqual([20, 40, 50]);
    const ofB = whole.order.filter((name) => name[0] === "b");
    expect(ofB.slice(0, 4)).toEqual(["b0", "b1", "b2", "b0"]);
    expect(ofB.length / whole.order.length).toBeLessThan(0.4);

    const [checkpoint] = whole.saved;
    const resumed = await drawn(checkpoint);
    const position = checkpoint.source.cursors.reduce((sum, [, count]) => sum + count, 0);
    expect(resumed.order.slice(0, 20)).toEqual(whole.order.slice(position, position + 20));
    expect([resumed.first.step, resumed.first["progress/total_tasks"], resumed.salts[0]]).toEqual([21, 20, "20"]);
  });

  test.each([
    [false, []],
    [true, [4]],
  ])("with retrigger_on_resume %s, a resumed run repeats the evals at steps %j", async (retrigger_on_resume, steps) => {
    const context = fakeContext();
    const resumeFrom = { step: 3, totals: { tokens: 0, rollouts: 0, tasks: 0 }, source: { random: 0, cursors: [] } };
    const evalEnvs = [instant({ name: "held-out", interval: 4, taskCount: 1 })];
    await train(context, { envs: [instant()], evalEnvs, resumeFrom, config: { max_steps: 4, retrigger_on_resume } });
    expect(context.logged.filter(({ kind }) => kind === "eval").map(({ step }) => step)).toEqual(steps);
  });

  test("a slow trainer holds the run back, even with a limit of 0, and weights load after each batch", async () => {
    const context = fakeContext();
    const events = [];
    const trainer = {
      train: ({ step }, signal) => events.push(`train ${step}`) && sleep(context.clock, 60_000, signal),
      load: (version) => void events.push(`load ${version}`),
    };
    await train(context, { envs: [instant()], trainer, config: { max_steps: 2, max_off_policy_steps: 0 } });
    expect(events).toEqual(["train 1", "load 1", "train 2", "load 2"]);
    expect(context.logged.length).toBeLessThan(40);
  });

  test.each([
    ["every group's rewards are equal", { filter_zero_advantages: true }, {}, /10 batches in a row/],
    ["the gate rejects every group", { reject_advantages: [0, 0] }, {}, /gave nothing to train on/],
    ["the trainer throws", {}, { train: () => Promise.reject(new Error("no GPU")) }, /step 1: no GPU/],
    ["the advantages are not numbers", {}, { advantages: () => [Number.NaN, 0] }, /2 finite numbers.*NaN/],
  ])("the run ends, with everything logged, when %s", async (_, config, trainer, message) => {
    const context = fakeContext();
    const plan = { envs: [instant({ groupSize: 2 }, () => 1)], trainer: { train() {}, ...trainer } };
    await expect(train(context, { ...plan, config: { batch_size: 2, ...config } })).rejects.toThrow(message);
    expect(context.logged).toHaveLength(context.progress.episodes);
  });

  test("a token batch takes traces up to the one that reaches its size", async () => {
    const sizes = [];
    const trainer = { train: ({ samples }) => void sizes.push(samples.length) };
    await train(fakeContext(), { envs: [instant()], trainer, config: { max_steps: 2, token_batch_size: 25 } });
    expect(sizes).toEqual([3, 3]);
  });
});
