import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";

/** `npm run test:faults` runs the full sizes. */
export const LONG = process.env.EPISODEKIT_FAULTS === "long";

/** When the workload ran, and where the emulator's clock starts. */
export const NOW = Date.UTC(2026, 7, 21);

const ROLLOUTS = 4;

/** A solver and a judge. Every tenth episode has failed. */
function record(index, { task: idx, step, reward }) {
  const task = { type: "Task", data: { idx, prompt: `What is ${idx} + 1?` } };
  const trace = (name, rewards) => ({
    id: `${name}-${index}`,
    task,
    agent: { name, trainable: name === "solver", config: {} },
    nodes: [
      { message: { role: "user", content: task.data.prompt } },
      { parent: 0, sampled: true, message: { role: "assistant", content: `${idx + 1}` } },
    ],
    rewards,
    timing: { start: NOW / 1000 },
  });
  return {
    id: `episode-${index}`,
    env: { id: "sums" },
    task,
    run: step === undefined ? undefined : { type: "train", id: "local", work: { type: "train", step } },
    ok: index % 10 !== 9,
    traces: [trace("solver", { correct: { score: reward, weight: 1 } }), trace("judge", {})],
  };
}

/** Saves a run under `dir`, and returns what must arrive. A training step is two batches. */
export function writeRun(dir: string, { kind, episodes, batch, stepStride = 1 }) {
  const tasks = episodes / ROLLOUTS;
  return Array.from({ length: episodes }, (_, index) => {
    const step = kind === "train" ? stepStride * Math.floor(index / (2 * batch)) : undefined;
    const facts = { task: index % tasks, rollout: Math.floor(index / tasks) + 1, step, reward: (index % 5) / 4 };
    const episode = record(index, facts);
    const folder = kind === "train" ? join(dir, `rollouts/step_${step}/train/all`) : dir;
    mkdirSync(folder, { recursive: true });
    appendFileSync(join(folder, "traces.jsonl"), `${JSON.stringify(episode)}\n`);
    return { id: episode.id, ...facts };
  });
}
