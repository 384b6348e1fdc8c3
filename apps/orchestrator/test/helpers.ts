import { randomUUID } from "node:crypto";
import { toTask } from "@episodekit/recorder";
import { toEpisode } from "@episodekit/schema";
import { Training } from "../src/train/training.ts";
import { unlessAborted } from "../src/waiting.ts";

/** Lets every promise that can settle do so. */
export const idle = () => new Promise((resolve) => setImmediate(resolve));

/** Time that passes only when nothing else can happen. */
function fakeClock() {
  const timers = new Set<{ at: number; callback(): void }>();
  let now = 0;
  return {
    timers,
    now: () => now,
    after(delayMs, callback) {
      const timer = { at: now + delayMs, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** Runs timers until `work` settles, and throws if it never could. */
    async finish(work) {
      let settled = false;
      const stop = () => {
        settled = true;
      };
      work.then(stop, stop);
      for (await idle(); !settled; await idle()) {
        const [next] = [...timers].sort((a, b) => a.at - b.at);
        if (!next) throw new Error("deadlock");
        timers.delete(next);
        now = next.at;
        next.callback();
      }
      return work;
    },
  };
}

export const tasks = (count) => Array.from({ length: count }, (_, idx) => toTask({ idx, prompt: `task ${idx}` }));

export const [task] = tasks(1);

/** A trace with one exchange. A score of null makes it a failed one. */
export function trace(score, more = {}) {
  return {
    id: randomUUID(),
    task,
    agent: { config: {}, name: "solver" },
    nodes: [
      { message: { role: "user", content: "?" } },
      { parent: 0, message: { role: "assistant", content: "!" }, sampled: true },
    ],
    calls: [{ node: 1, usage: { prompt_tokens: 8, completion_tokens: 2 } }],
    ...(score === null
      ? { errors: [{ type: "HarnessError", message: "crashed" }] }
      : { ok: true, rewards: { correct: { score } } }),
    ...more,
  };
}

export const judge = () => trace(0, { agent: { config: {}, name: "judge", trainable: false }, rewards: {} });

export function episode(traces, more = {}) {
  return toEpisode({ id: randomUUID(), task, ok: traces.every(({ ok }) => ok), traces, ...more });
}

export const model = { name: "tiny", base_url: "http://127.0.0.1:1/v1", headers: {}, sampling: {}, client: {} };

/** An environment whose episodes come from `run`. It never touches the network. */
export function fakeEnv(run, more = {}) {
  const { taskCount = 3, ...settings } = more;
  const environment = {
    id: "fake",
    tasks: tasks(taskCount),
    run: (request, signal) => unlessAborted((async () => run(request, signal))(), signal),
    close: async () => {},
  };
  return { name: "fake", environment, model, frozen: false, groupSize: 1, ratio: 1, interval: 100, ...settings };
}

/** An environment whose episodes arrive when the test says so. */
export function manualEnv(more) {
  const requests = [];
  const run = (request, signal) =>
    new Promise((resolve) => {
      const pending = {
        ...request,
        signal,
        answer(...traces) {
          requests.splice(requests.indexOf(pending), 1);
          resolve(episode(traces, { task: request.task }));
          return idle();
        },
      };
      requests.push(pending);
    });
  return { ...fakeEnv(run, more), pending: () => requests.filter(({ signal }) => !signal.aborted) };
}

/** A run's context under a fake clock, with a monitor that keeps lists. */
export function fakeContext(config = {}, more = {}) {
  const controller = new AbortController();
  const logged = [];
  const metrics = [];
  return {
    run: { id: "run-1", name: "test" },
    config: { concurrency: 4, ramp: false, max_retries: 0, timeout_seconds: 3600, rules: "0.4", seed: 0, ...config },
    monitor: {
      log: async (episodes, label) => logged.push(...episodes.map((episode) => ({ episode, ...label }))),
      logMetrics: async (values, { step }) => metrics.push({ step, values }),
    },
    clock: fakeClock(),
    progress: { episodes: 0, failed: 0, inFlight: 0, done: 0, total: 0 },
    signal: controller.signal,
    fail: (error) => controller.abort(error),
    ...{ logged, metrics },
    ...more,
  };
}

const trainDefaults = {
  max_steps: 100,
  batch_size: 1,
  max_off_policy_steps: 8,
  filter_zero_advantages: false,
  checkpoint_interval: 1,
};

export function startTraining(context, { config, ...plan }) {
  const unlogged = { keep() {}, log: (episodes, label) => context.monitor.log(episodes, label) };
  const defaults = { unlogged, evalEnvs: [], trainer: { train() {} }, save: async () => {} };
  const done = new Training(context, { ...defaults, ...plan, config: { ...trainDefaults, ...config } }).run();
  // The test awaits it later.
  done.catch(() => {});
  return done;
}
