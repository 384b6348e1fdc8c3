import { randomUUID } from "node:crypto";
import type { Episode, Task } from "@episodekit/schema";
import { groupBy } from "@episodekit/utils";
import { interleave, sum } from "../collections.ts";
import type { RunContext } from "../context.ts";
import { createDispatcher, failureSample } from "../dispatch/create-dispatcher.ts";
import { describeFailure, everythingFailed } from "../dispatch/failure-watch.ts";
import type { Arrival, Group } from "../dispatch/group.ts";
import type { RunEnv } from "../env/environment.ts";
import { type AgentScores, evalResult } from "../metrics/eval-metrics.ts";
import { type EpisodeFigures, episodeFigures } from "../metrics/figures.ts";
import { merged } from "../metrics/statistics.ts";
import type { Journal } from "./journal.ts";

export interface EvalPlan {
  readonly envs: readonly RunEnv[];
  readonly journal: Journal;
  /** An earlier attempt completed and logged its metrics. */
  readonly reported: boolean;
}

/** One task's account. A task that occurs twice is owed twice its group size. */
interface Debt {
  readonly env: RunEnv;
  readonly task: Task;
  owed: number;
  failedBefore: boolean;
  readonly figures: EpisodeFigures[];
}

const keyOf = (envName: unknown, task: Task) => JSON.stringify([envName, task.hash]);

/** Runs what is owed of an evaluation, and scores it together with the ok episodes of earlier attempts. */
export async function evaluate(context: RunContext, { envs, journal, reported }: EvalPlan): Promise<AgentScores[]> {
  const { monitor, progress, signal, config } = context;
  const debts = new Map(interleave(envs.map(debtsOf)).map((debt) => [keyOf(debt.env.name, debt.task), debt]));
  const debtOf = (episode: Episode) => debts.get(keyOf(episode.env.name, episode.task));
  const pay = (debt: Debt, episode: Episode) => {
    debt.owed--;
    debt.figures.push(episodeFigures(episode, debt.env.name, `${debt.task.hash}`, config.rules));
    progress.done++;
  };
  progress.total = sum([...debts.values()].map((debt) => debt.owed));

  for await (const episode of journal.replay()) {
    signal.throwIfAborted();
    await monitor.log([episode], { kind: "eval" });
    const debt = debtOf(episode);
    if (debt && !episode.ok) debt.failedBefore = true;
    else if (debt?.owed) pay(debt, episode);
  }
  const kept = progress.done;
  progress.episodes = kept;

  const failures: string[] = [];
  async function receive(arrival: Arrival) {
    if (arrival.type !== "episode") return;
    const { episode } = arrival;
    await journal.append(episode).finally(() => monitor.log([episode], { kind: "eval" }));
    pay(debtOf(episode) as Debt, episode);
    if (!episode.ok) failures.push(describeFailure(episode));
  }

  const dispatcher = dispatcherFor(context, [...debts.values()]);
  try {
    while (progress.done < progress.total) await receive(await dispatcher.next(signal));
  } finally {
    for (const arrival of dispatcher.stop()) await receive(arrival);
  }
  if (failures.length === progress.total) throw everythingFailed(failures);

  const results = envs.map((env) => {
    const figures = [...debts.values()].flatMap((debt) => (debt.env === env ? debt.figures : []));
    return evalResult(env.name, env.groupSize, figures);
  });
  if (!reported || kept < progress.total)
    await monitor.logMetrics(merged(...results.map(({ metrics }) => metrics)), {});
  return results.flatMap(({ scores }) => scores);
}

function debtsOf(env: RunEnv): Debt[] {
  return [...groupBy(env.environment.tasks, (task) => task.hash).values()].map((copies) => {
    return { env, task: copies[0] as Task, owed: copies.length * env.groupSize, failedBefore: false, figures: [] };
  });
}

function dispatcherFor(context: RunContext, debts: readonly Debt[]) {
  // Tasks that failed before go last, and their failing again does not show that everything fails.
  const fresh = debts.filter((debt) => debt.owed > 0 && !debt.failedBefore);
  const repeats = debts.filter((debt) => debt.owed > 0 && debt.failedBefore);
  const sample = failureSample([...new Set(debts.map((debt) => debt.env.groupSize))]);
  const neverWorked = debts.every((debt) => debt.figures.length === 0);
  const judged = neverWorked || sum(fresh.map((debt) => debt.owed)) >= sample;

  const groups = [...fresh, ...repeats]
    .map(({ env, task, owed }): Group => ({ id: randomUUID(), kind: "eval", env, task, size: owed }))
    .values();
  return createDispatcher(context, {
    source: { open: (kind) => (kind === "eval" ? groups.next().value : undefined) },
    burst: 8,
    failureSample: judged ? sample : 0,
  });
}
