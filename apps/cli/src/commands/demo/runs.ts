// The demo's training loop and evaluation. Each plays one episode at a time, so its figures are always the same.
import { basename, join } from "node:path";
import { reward } from "@episodekit/aggregates";
import { createMonitor, type Monitor, type MonitorOptions } from "@episodekit/monitor";
import { type Episode, patch, type Trace } from "@episodekit/schema";
import { fileSink } from "@episodekit/sink-file";
import { type Attempt, type Env, play, tasksOf } from "./environment.ts";
import { type Judge, ToyModel } from "./model.ts";

const STEPS = 20;
const GROUPS_PER_STEP = 6;
const GROUP_SIZE = 4;

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const solverReward = ({ traces: [solver] }: Episode) => reward(solver as Trace);

/** The toy takes no time, so its clock starts ten minutes ago and moves on whenever it is read. */
let clock = Date.now() - 600_000;
const now = () => (clock += 20);

async function playGroup(attempt: Omit<Attempt, "now">) {
  const group = [];
  for (let n = 0; n < GROUP_SIZE; n++) group.push(await play({ ...attempt, seed: `${attempt.seed} ${n}`, now }));
  return group;
}

/** Trains a new model on sums with GRPO. Gives the model, and the mean reward of each step. */
export async function train(dir: string, judge: Judge) {
  const [model, modelName, tasks] = [new ToyModel(), "toy", tasksOf("sums")];
  const rewards: number[] = [];
  const config = { judge, max_steps: STEPS, group_size: GROUP_SIZE };
  const episodes = await saveRun(
    dir,
    { kind: "train", model: modelName, environments: ["sums"], config },
    async (monitor) => {
      for (let step = 1; step <= STEPS; step++) {
        const work = { type: "train", step, policy: { start: step - 1, end: step - 1 } } as const;
        const run = { type: "train", id: monitor.run.id, name: monitor.run.name, work } as const;
        const batch = [];
        const first = ((step - 1) * GROUPS_PER_STEP) % tasks.length;
        for (const task of tasks.slice(first, first + GROUPS_PER_STEP)) {
          const id = `step-${step}-task-${task.idx}`;
          const group = await playGroup({ env: "sums", task, model, modelName, judge, dir, seed: id });
          const baseline = mean(group.filter(({ episode }) => episode.ok).map(({ episode }) => solverReward(episode)));
          for (const { episode, firstReply } of group) {
            const advantage = episode.ok ? solverReward(episode) - baseline : 0;
            const info = { effective: true, advantage };
            const traces = episode.traces.map((trace) =>
              episode.ok && trace.agent.trainable ? patch(trace, { info }) : trace,
            );
            batch.push({ episode: patch(episode, { run, group: { id }, traces }), firstReply, advantage });
          }
        }
        model.train(batch);
        const meanReward = mean(batch.map(({ episode }) => solverReward(episode)));
        rewards.push(meanReward);
        await monitor.log(
          batch.map(({ episode }) => episode),
          { kind: "train", step },
        );
        await monitor.logMetrics({ "reward/mean": meanReward }, { step });
      }
    },
  );
  return { model, rewards, episodes };
}

/** Evaluates a model on sums and products. Gives the share of right answers. */
export async function evaluate(dir: string, model: ToyModel) {
  const modelName = `toy-${basename(dir)}`;
  const environments: Env[] = ["sums", "products"];
  const played: Episode[] = [];
  for (const env of environments) {
    for (const task of tasksOf(env)) {
      const group = await playGroup({ env, task, model, modelName, dir, seed: `${modelName} ${env} ${task.idx}` });
      played.push(...group.map(({ episode }) => episode));
    }
  }
  const config = { env: environments, group_size: GROUP_SIZE };
  await saveRun(dir, { kind: "eval", model: modelName, environments, config }, (monitor) => monitor.log(played));
  return mean(played.map(solverReward));
}

/** Writes what `work` logs into a run folder, and gives the number of its episodes. */
async function saveRun(dir: string, run: MonitorOptions["run"], work: (monitor: Monitor) => Promise<unknown>) {
  const sinks = [{ sink: fileSink, options: { dir } }];
  const monitor = await createMonitor({ run: { ...run, name: basename(dir) }, sinks, dir: join(dir, ".state") });
  await work(monitor);
  const [files] = (await monitor.finish()).sinks;
  if (!files?.finished) throw new Error(`could not write ${dir}: ${files?.problem}`);
  return files.delivered;
}
