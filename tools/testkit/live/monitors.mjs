// The two ways in which prime-rl's file monitor lays out a training run.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendLine, Chunks, recordsIn } from "./files.mjs";

/** A folder for each step, as prime-rl wrote until August 2026. */
export function* stepMonitor({ dir, checkpoint, random, onDelete }) {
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

/** One stream of episodes, with annotations beside it. */
export function streamMonitor({ dir, random, current }) {
  const [stream, orchestrator, trainer] = ["stream", "annotations/orch", "annotations/trainer"].map(
    (name) => new Chunks(join(dir, "monitors/file/traces", name), random),
  );
  const branchesOf = (trace) => trace.nodes.slice(1).map((_, index) => index);
  return {
    metrics: join(dir, "monitors/file/metrics.jsonl"),
    marks: (kind, step) => ({ kind, arrival: { step, ...(current && { time: Date.now() / 1000 }) } }),
    arrive: (episode) => stream.append(episode),
    *ship(batch, kind, step) {
      for (const { trace } of batch) {
        const branches =
          kind === "eval" ? [] : branchesOf(trace).map((index) => ({ index, advantages: [0, 0, 0.5, 0.5] }));
        const info = { effective: true, ship: { step }, ...(kind === "train" && { advantage: 0.5 }) };
        yield* orchestrator.append({ version: 1, trace_id: trace.id, info, branches }, current ? ["advantages"] : []);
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
      for (const chunks of [stream, orchestrator, trainer]) yield* chunks.close();
    },
  };
}
