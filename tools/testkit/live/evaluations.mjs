import { existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newEpisode } from "./episodes.mjs";
import { appendLine, Chunks, recordsIn, writeJson } from "./files.mjs";
import { engineReading, writeLaunch } from "./launch.mjs";

const ROLLOUTS = 4;

export function* vfEval(job) {
  const { dir, model, attempt, steps, random, onDelete } = job;
  const path = join(dir, "traces.jsonl");
  const config = { model, env: { taskset: { id: "quiz" } }, num_tasks: steps, num_rollouts: ROLLOUTS };
  writeJson(join(dir, "configs/resolved/eval.json"), { ...config, push: job.uploads });
  yield;
  // A resume keeps the episodes that are ok, and makes the rest again under a new run id.
  const earlier = recordsIn(path);
  const kept = earlier.filter(({ ok }) => ok);
  for (const { id, ok } of earlier) if (!ok) onDelete(id);
  writeFileSync(`${path}.tmp`, kept.map((episode) => `${JSON.stringify(episode)}\n`).join(""));
  renameSync(`${path}.tmp`, path);
  yield;
  for (let count = kept.length; count < ROLLOUTS * steps; count++) {
    const episode = newEpisode(job, { type: "eval", id: `run-${attempt}` });
    yield* appendLine(path, episode, random);
    job.onEpisode(episode.id);
  }
}

/** prime-rl's `eval`. A resume sets the stream aside, and the episodes that are ok arrive again in a new one. */
export function* primeEval(job) {
  const { dir, model, steps, random } = job;
  const source = [{ env: { taskset: { id: "quiz" } }, num_examples: steps, group_size: ROLLOUTS }];
  writeLaunch(job, "eval", { model, source });
  yield;
  if (job.submits) return;
  const folder = join(dir, "monitors/file");
  const kept = takeLanded(job, folder);
  yield;
  const [stream, marks] = ["stream", "annotations/eval"].map(
    (name) => new Chunks(join(folder, "traces", name), random),
  );
  const log = (step, values) =>
    appendLine(join(folder, "metrics.jsonl"), { step, time: Date.now() / 1000, ...values, producer: "eval" }, random);
  writeJson(join(folder, "plan.json"), { quiz: { 0: ROLLOUTS * steps } });

  const run = { type: "train", id: "run-1", work: { type: "eval", step: 0, policy: { start: 0, end: 0 } } };
  const landed = [];
  while (landed.length < ROLLOUTS * steps) {
    const episode = kept.shift() ?? newEpisode(job, run);
    const info = { kind: "eval", arrival: { step: 0, time: Date.now() / 1000 + random() } };
    yield* stream.append({ ...episode, traces: episode.traces.map((trace) => ({ ...trace, info })) });
    job.onEpisode(episode.id);
    landed.push(episode);
    if (landed.length % 10 === 0) yield* log(null, engineReading(job));
  }
  for (const { id } of landed.flatMap(({ ok, traces }) => (ok ? traces : []))) {
    yield* marks.append({ version: 1, trace_id: id, info: { effective: true, ship: { step: 0 } } });
  }
  yield* log(0, { "eval/quiz/all/reward/mean": random(), "eval/quiz/policy_version": 0 });
  for (const chunks of [stream, marks]) yield* chunks.close();
}

function takeLanded({ dir, onDelete }, folder) {
  if (!existsSync(folder)) return [];
  renameSync(folder, `${folder}.attempt_${readdirSync(join(dir, "monitors")).length}`);
  const landed = new Map();
  for (const archive of readdirSync(join(dir, "monitors"))) {
    const stream = join(dir, "monitors", archive, "traces/stream");
    for (const name of readdirSync(stream).filter((one) => !one.endsWith(".tmp"))) {
      for (const episode of recordsIn(join(stream, name))) {
        if (episode.ok) landed.set(episode.id, episode);
        else onDelete(episode.id);
      }
    }
  }
  return [...landed.values()];
}
