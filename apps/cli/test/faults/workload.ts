import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fixture, readLines } from "@episodekit/testkit";

/** `npm run test:faults` runs the full sizes. */
export const LONG = process.env.EPISODEKIT_FAULTS === "long";

const ROLLOUTS = 4;

/** Two solvers and a judge, as verifiers wrote them. */
const [TEMPLATE] = readLines(fixture("sample-run/multi/traces.jsonl"));

/** A time at which Traces accepts the workload. */
export const NOW = (JSON.parse(TEMPLATE).traces[0].timing.start + 60) * 1000;

/** Saves a run under `dir`, and returns what must arrive. A training step is two batches. */
export function writeRun(dir: string, { kind, episodes, batch }) {
  const tasks = episodes / ROLLOUTS;
  const expected = [];
  for (let index = 0; index < episodes; index++) {
    const episode = JSON.parse(TEMPLATE);
    const step = kind === "train" ? Math.floor(index / (2 * batch)) : undefined;
    const reward = (index % 5) / 4;
    episode.id = `episode-${index}`;
    episode.ok = index % 10 !== 9;
    episode.task.data.idx = index % tasks;
    if (kind === "train") episode.run = { type: "train", id: "local", work: { type: "train", step } };
    for (const [position, trace] of episode.traces.entries()) {
      trace.id = `trace-${index}-${position}`;
      trace.task.data.idx = index % tasks;
      if (trace.agent.trainable) trace.rewards.correct.score = reward;
    }
    const folder = kind === "train" ? join(dir, `rollouts/step_${step}/train/all`) : dir;
    mkdirSync(folder, { recursive: true });
    appendFileSync(join(folder, "traces.jsonl"), `${JSON.stringify(episode)}\n`);
    expected.push({ id: episode.id, task: index % tasks, rollout: Math.floor(index / tasks) + 1, step, reward });
  }
  return expected;
}
