// A simulated job that writes a run as prime-rl or vf-eval does, with invented episodes.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendLine, Chunks, writeJson } from "./files.mjs";

export const LAYOUTS = ["rollouts", "stream", "eval"];

/**
 * Writes a run into `dir`, and yields after each write. To kill the job, stop iterating; to resume it, call this again
 * with a higher `attempt`. An evaluation has 4 episodes for each of its `steps`.
 *
 * - `layout`: `rollouts` (a folder for each step), `stream` (chunks and annotations) or `eval` (vf-eval's).
 * - `checkpoint`: the step that a training run goes back to.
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
  const job = { checkpoint: 0, onDelete() {}, ...options, dir, layout, attempt, steps, maxLag, model, random, nextId };
  mkdirSync(join(dir, `logs/attempt_${attempt}`), { recursive: true });
  yield* layout === "eval" ? evaluate(job) : train(job);
}

function newEpisode({ random, nextId, model }, run, info = {}) {
  const id = nextId();
  const idx = Math.floor(random() * 50);
  const task = { type: "Task", data: { idx, prompt: `Question ${idx}` } };
  const ok = random() > 0.15;
  const node = (parent, role, sampled) => ({
    parent,
    message: { role, content: sampled ? `Answer ${id}` : task.data.prompt },
    sampled,
    token_ids: [1, 2],
    mask: [sampled, sampled],
  });
  const trace = (number, trainable) => ({
    id: `${id}-t${number}`,
    task,
    agent: { config: { model }, trainable },
    ok,
    rewards: ok ? { correct: { score: Math.round(random()) } } : {},
    info,
    timing: { start: Math.floor(Date.now() / 1000) },
    nodes: [node(null, "user", false), ...Array(random() < 0.3 ? 2 : 1).fill(node(0, "assistant", true))],
  });
  const traces = [true, true, false].slice(0, 1 + Math.floor(3 * random() ** 2)).map((one, at) => trace(at, one));
  return { id, env: { id: "quiz" }, task, run, ok, traces };
}

const recordsIn = (path) =>
  (existsSync(path) ? readFileSync(path, "utf8") : "").split("\n").flatMap((line) => {
    try {
      return JSON.parse(line);
    } catch {
      return [];
    }
  });

function* evaluate(job) {
  const { dir, model, attempt, steps, random, onDelete } = job;
  const path = join(dir, "traces.jsonl");
  writeJson(join(dir, "configs/resolved/eval.json"), { model, env: { taskset: { id: "quiz" } } });
  yield;
  // A resume keeps the episodes that are ok, and makes the rest again under a new run id.
  const earlier = recordsIn(path);
  const kept = earlier.filter(({ ok }) => ok);
  for (const { id, ok } of earlier) if (!ok) onDelete(id);
  writeFileSync(`${path}.tmp`, kept.map((episode) => `${JSON.stringify(episode)}\n`).join(""));
  renameSync(`${path}.tmp`, path);
  yield;
  for (let count = kept.length; count < 4 * steps; count++) {
    yield* appendLine(path, newEpisode(job, { type: "eval", id: `run-${attempt}` }), random);
  }
}

function* train(job) {
  const { dir, layout, model, steps, maxLag, checkpoint, random } = job;
  const config = { model: { name: model }, max_steps: steps, max_off_policy_steps: maxLag };
  writeJson(join(dir, "configs/resolved/orchestrator.json"), config);
  const monitor = layout === "stream" ? streamMonitor(job) : yield* stepMonitor(job);
  const logMetrics = (step, values) =>
    appendLine(monitor.metrics, { step, time: Date.now() / 1000, ...values }, random);
  function* arrive(type, step, start) {
    const work = { type, step: start + 1, policy: { start, end: step - 1 } };
    const episode = newEpisode(job, { type: "train", id: "run-1", work }, monitor.marks(type, step));
    yield* monitor.arrive(episode, type, step);
    return episode.traces.filter(({ ok, agent }) => ok && agent.trainable).map((trace) => ({ episode, trace, start }));
  }

  let queue = [];
  let epoch;
  const untrained = [];
  function* trainUpTo(last) {
    while (untrained[0]?.step <= last) {
      const { step, batch } = untrained.shift();
      yield* monitor.trained(batch);
      yield* logMetrics(step, { "loss/mean": random() });
    }
  }

  for (let step = checkpoint + 1; step <= steps; step++) {
    if (step % 3 === 1) epoch = { step, batch: [...(yield* arrive("eval", step, step - 1))] };
    for (let count = 3 + Math.floor(random() * 3); count > 0; count--) {
      const arrived = yield* arrive("train", step, Math.max(0, step - 1 - Math.floor(random() ** 2 * (maxLag + 1))));
      // A group whose rewards are all the same is never trained on.
      if (random() > 0.2) queue.push(...arrived);
    }
    if (epoch && (step === epoch.step + 1 || step === steps)) {
      yield* monitor.ship(epoch.batch, "eval", epoch.step);
      epoch = undefined;
    }
    yield* trainUpTo(step - 1 - Math.floor(random() * (maxLag + 1)));
    queue = queue.filter(({ start }) => step - 1 - start <= maxLag);
    const batch = queue.filter(() => random() < 0.6);
    queue = queue.filter((queued) => !batch.includes(queued));
    yield* monitor.ship(batch, "train", step);
    untrained.push({ step, batch });
    yield* logMetrics(step, { "reward/mean": random() });
    if (random() < 0.5) yield* logMetrics(null, { "inference/throughput": random() });
  }
  yield* trainUpTo(steps);
  yield* monitor.close();
}

function* stepMonitor({ dir, checkpoint, random, onDelete }) {
  const fileOf = (step, kind, cohort) => join(dir, `rollouts/step_${step}/${kind}/${cohort}/traces.jsonl`);
  mkdirSync(join(dir, "rollouts"), { recursive: true });
  for (const step of readdirSync(join(dir, "rollouts")).map((name) => Number(name.slice("step_".length)))) {
    if (step <= checkpoint) continue;
    for (const kind of ["train", "eval"]) {
      for (const cohort of ["all", "effective"])
        for (const { id } of recordsIn(fileOf(step, kind, cohort))) onDelete(id);
    }
    rmSync(join(dir, `rollouts/step_${step}`), { recursive: true });
    yield;
  }
  const scored = ({ trace }) => ({
    ...trace,
    info: { advantage: 0.5 },
    nodes: trace.nodes.map((node) => (node.sampled ? { ...node, advantages: [0.5, 0.5] } : node)),
  });
  return {
    metrics: join(dir, "metrics.jsonl"),
    marks: () => ({}),
    arrive: (episode, kind, step) => appendLine(fileOf(step, kind, "all"), episode, random),
    *ship(batch, kind, step) {
      for (const episode of new Set(batch.map((queued) => queued.episode))) {
        const traces = batch.filter((queued) => queued.episode === episode).map(scored);
        yield* appendLine(fileOf(step, kind, "effective"), { ...episode, traces }, random);
      }
    },
    trained: () => [],
    close: () => [],
  };
}

function streamMonitor({ dir, random }) {
  const [stream, orchestrator, trainer] = ["stream", "annotations/orch", "annotations/trainer"].map(
    (name) => new Chunks(join(dir, "monitors/file/traces", name), random),
  );
  const branchesOf = (trace) => trace.nodes.slice(1).map((_, index) => index);
  return {
    metrics: join(dir, "monitors/file/metrics.jsonl"),
    marks: (kind, step) => ({ kind, arrival: { step } }),
    arrive: (episode) => stream.append(episode),
    *ship(batch, kind, step) {
      for (const { trace } of batch) {
        const branches =
          kind === "eval" ? [] : branchesOf(trace).map((index) => ({ index, advantages: [0, 0, 0.5, 0.5] }));
        const info = { effective: true, ship: { step }, ...(kind === "train" && { advantage: 0.5 }) };
        yield* orchestrator.append({ version: 1, trace_id: trace.id, info, branches });
      }
    },
    // A line for each branch, in no order, and none for a branch that had nothing to train.
    *trained(batch) {
      const samples = batch.flatMap(({ trace }) => branchesOf(trace).map((index) => ({ trace, index, at: random() })));
      for (const { trace, index } of samples.sort((a, b) => a.at - b.at)) {
        if (index > 0 && random() < 0.3) continue;
        const branch = { index, trainer_logprobs: [null, null, -0.25, -1.5], entropies: [null, null, 0.5, 0.75] };
        yield* trainer.append({ version: 1, trace_id: trace.id, info: {}, branches: [branch] });
      }
    },
    *close() {
      for (const chunks of [stream, orchestrator, trainer]) yield* chunks.seal();
    },
  };
}
