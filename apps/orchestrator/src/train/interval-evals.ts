import { randomUUID } from "node:crypto";
import { type Episode, patch, type Task } from "@episodekit/schema";
import { interleave, sum } from "../collections.ts";
import type { RunContext } from "../context.ts";
import type { Group } from "../dispatch/group.ts";
import type { RunEnv } from "../env/environment.ts";
import { type AgentScores, evalResult } from "../metrics/eval-metrics.ts";
import { type EpisodeFigures, episodeFigures } from "../metrics/figures.ts";
import type { UnloggedEpisodes } from "./unlogged-episodes.ts";

export interface EvalEnv extends RunEnv {
  readonly interval: number;
}

/** One pass over an environment's tasks. */
interface Epoch {
  readonly env: EvalEnv;
  readonly step: number;
  readonly figures: EpisodeFigures[];
  /** The policy version when its first group opened, which is the oldest that it used. */
  version?: number;
}

/** The evals that run during training. */
export class IntervalEvals {
  readonly #context: RunContext;
  readonly #envs: readonly EvalEnv[];
  readonly #unlogged: Pick<UnloggedEpisodes, "log">;
  readonly #epochs = new Set<Epoch>();
  readonly #latest = new Map<EvalEnv, { step: number; scores: readonly AgentScores[] }>();
  #waiting: { epoch: Epoch; task: Task }[] = [];

  constructor(context: RunContext, envs: readonly EvalEnv[], unlogged: Pick<UnloggedEpisodes, "log">) {
    this.#unlogged = unlogged;
    this.#context = context;
    this.#envs = envs;
  }

  get busy(): boolean {
    return this.#epochs.size > 0;
  }

  /** The episodes of the groups that have yet to open. */
  get queued(): number {
    return sum(this.#waiting.map(({ epoch }) => epoch.env.groupSize));
  }

  /** The scores of each environment's latest complete epoch. */
  get scores(): AgentScores[] {
    return this.#envs.flatMap((env) => this.#latest.get(env)?.scores ?? []);
  }

  /** Starts an epoch of every environment, or of those whose interval divides `step`. They take turns. */
  trigger(step: number, which: "all" | "due"): void {
    const due = this.#envs.filter((env) => which === "all" || step % env.interval === 0);
    const epochs = due.map((env): Epoch => ({ env, step, figures: [] }));
    for (const epoch of epochs) this.#epochs.add(epoch);
    const tasks = epochs.map((epoch) => epoch.env.environment.tasks.map((task) => ({ epoch, task })));
    this.#waiting = this.#waiting.concat(interleave(tasks));
  }

  open(liveVersion: number): Group | undefined {
    const next = this.#waiting.shift();
    if (!next) return undefined;
    const { env, step } = next.epoch;
    const version = env.frozen ? undefined : liveVersion;
    next.epoch.version ??= version;
    return { id: randomUUID(), kind: "eval", env, task: next.task, size: env.groupSize, step, version };
  }

  /** Logs an episode, and its epoch's metrics if it was the last. */
  async add(group: Group, episode: Episode): Promise<void> {
    const { monitor, config } = this.#context;
    const epoch = [...this.#epochs].find(({ env, step }) => env === group.env && step === group.step) as Epoch;
    const { env, step, figures, version } = epoch;
    await this.#unlogged.log([markEffective(episode)], { kind: "eval", step });
    figures.push(episodeFigures(episode, env.name, group.id, config.rules));
    if (figures.length < env.environment.tasks.length * env.groupSize) return;

    this.#epochs.delete(epoch);
    const { metrics, scores } = evalResult(env.name, env.groupSize, figures);
    if (step >= (this.#latest.get(env)?.step ?? 0)) this.#latest.set(env, { step, scores });
    if (version !== undefined) metrics[`eval/${env.name}/policy_version`] = version;
    await monitor.logMetrics(metrics, { step });
  }
}

/** An eval's effective cohort is the traces that its scores rest on: the ok ones of trainable agents. */
function markEffective(episode: Episode): Episode {
  const traces = episode.traces.map((trace) =>
    trace.ok && trace.agent.trainable ? patch(trace, { info: patch(trace.info, { effective: true }) }) : trace,
  );
  return patch(episode, { traces });
}
