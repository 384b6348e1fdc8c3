// A simulated job that writes a run as prime-rl or vf-eval does, with invented episodes.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { newEpisode } from "./episodes.mjs";
import { primeEval, vfEval } from "./evaluations.mjs";
import { appendLine, writeJson } from "./files.mjs";
import { engineReading, writeLaunch } from "./launch.mjs";
import { stepMonitor, streamMonitor } from "./monitors.mjs";

const WRITERS = {
  /** A folder for each step. */
  rollouts: train,
  /** Chunks and annotations, with `max_off_policy_steps`. */
  stream: train,
  /** prime-rl 0.11: a config for each launch, `max_staleness` that is raised in mid-run, and metrics by producer. */
  "stream-0.11": train,
  /** The same, with the limit under a name that no release has. */
  "stream-renamed": train,
  /** vf-eval's. */
  eval: vfEval,
  /** That of prime-rl's `eval`. */
  "prime-eval": primeEval,
};

export const LAYOUTS = Object.keys(WRITERS);

/**
 * Writes a run into `dir`, and yields after each write. To kill the job, stop iterating; to resume it, call this again
 * with a higher `attempt`. An evaluation has 4 episodes for each of its `steps`.
 *
 * - `layout`: one of `LAYOUTS`.
 * - `checkpoint`: the step that a training run goes back to.
 * - `submits`: in a layout of 0.11, only writes the launch's config, as the launcher does with `[slurm]`.
 * - `uploads`: the config has the writer's own uploader on.
 * - `engineValues`, `engineRows`: in a layout of 0.11, the values in a row with no step, and such rows for each step.
 *   They are 5 seconds apart by their `time`.
 * - `onEpisode(id)`: an episode's line has been written whole.
 * - `onDelete(id)`: a resume has deleted an episode, or its copy in `effective`.
 */
export function* simulateJob(dir, options = {}) {
  const { layout = "stream", seed = 1, attempt = 1, steps = 6, maxLag = 2, model = "acme/wren-4b" } = options;
  let state = (Math.abs(seed) * 7919 + attempt * 104_729) % 2_147_483_646 || 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  let made = 0;
  const nextId = () => `s${Math.abs(seed)}-a${attempt}-e${++made}`;
  const defaults = { checkpoint: 0, engineValues: 450, engineRows: 1, onEpisode() {}, onDelete() {} };
  const current = layout.startsWith("stream-");
  const job = { ...defaults, ...options, dir, layout, current, attempt, steps, maxLag, model, random, nextId };
  mkdirSync(join(dir, `logs/attempt_${attempt}`), { recursive: true });
  yield* WRITERS[layout](job);
}

function* train(job) {
  const { dir, layout, current, model, steps, checkpoint, random } = job;
  let { maxLag } = job;
  const limitKey = { "stream-0.11": "max_staleness", "stream-renamed": "max_age" }[layout] ?? "max_off_policy_steps";
  const config = () => ({ model: { name: model }, max_steps: steps, [limitKey]: maxLag });
  const resolved = current ? writeLaunch(job, "orchestrator", config()) : join(dir, "configs/resolved");
  if (!current) writeJson(join(resolved, "orchestrator.json"), config());
  if (job.submits) return;
  const monitor = layout === "rollouts" ? yield* stepMonitor(job) : streamMonitor(job);
  let clock = Date.now() / 1000;
  function logMetrics(step, values, producer) {
    const time = current ? clock + random() : Date.now() / 1000;
    const extra = current && { ...(step !== null && { "time/step": random() }), producer };
    return appendLine(monitor.metrics, { step, time, ...values, ...extra }, random);
  }
  function* arrive(type, step, start) {
    const work = { type, step: start + 1, policy: { start, end: step - 1 } };
    const episode = newEpisode(job, { type: "train", id: "run-1", work }, monitor.marks(type, step));
    yield* monitor.arrive(episode, type, step);
    job.onEpisode(episode.id);
    // `max_staleness` masks old tokens, so an episode can be trained on for as long as its last token is young enough.
    const version = current ? work.policy.end : start;
    return episode.traces
      .filter(({ ok, agent }) => ok && agent.trainable)
      .map((trace) => ({ episode, trace, version }));
  }

  let queue = [];
  let epoch;
  const untrained = [];
  function* trainUpTo(last) {
    while (untrained[0]?.step <= last) {
      const { step, batch } = untrained.shift();
      yield* monitor.trained(batch);
      // A value that is not finite is left out of its row.
      const gradient = current && random() > 0.1 && { "optim/grad_norm": random() };
      yield* logMetrics(step, { "loss/mean": random(), ...gradient }, "trainer");
    }
  }

  for (let step = checkpoint + 1; step <= steps; step++) {
    if (current && step === checkpoint + 3) {
      maxLag += 3;
      writeJson(join(resolved, "updates/rev_1.json"), config());
    }
    if (step % 3 === 1) epoch = { step, batch: [...(yield* arrive("eval", step, step - 1))] };
    for (let count = 3 + Math.floor(random() * 3); count > 0; count--) {
      // No rollout is cancelled for its age any more, so one may have begun under the first policy.
      const age = Math.floor(current ? random() * step : random() ** 2 * (maxLag + 1));
      const arrived = yield* arrive("train", step, Math.max(0, step - 1 - age));
      // A group whose rewards are all the same is never trained on.
      if (random() > 0.2) queue.push(...arrived);
    }
    if (epoch && (step === epoch.step + 1 || step === steps)) {
      yield* monitor.ship(epoch.batch, "eval", epoch.step);
      epoch = undefined;
    }
    yield* trainUpTo(step - 1 - Math.floor(random() * (job.maxLag + 1)));
    queue = queue.filter(({ version }) => step - 1 - version <= maxLag);
    // Some episodes stay in the queue until the last step that can take them.
    const isHeld = ({ trace, version }) => current && /5-t0$/.test(trace.id) && step - 1 - version < maxLag;
    const batch = queue.filter((queued) => random() < 0.6 && !isHeld(queued));
    queue = queue.filter((queued) => !batch.includes(queued));
    yield* monitor.ship(batch, "train", step);
    untrained.push({ step, batch });
    yield* logMetrics(step, { "reward/mean": random() }, "orchestrator");
    for (let row = 0; current && row < job.engineRows; row++, clock += 5) {
      yield* logMetrics(null, engineReading(job), "orchestrator");
    }
    if (!current && random() < 0.5) yield* logMetrics(null, { "inference/throughput": random() });
  }
  yield* trainUpTo(steps);
  yield* monitor.close();
}
