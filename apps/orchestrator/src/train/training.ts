import { randomUUID } from "node:crypto";
import { groupBy } from "@episodekit/utils";
import type { EvalConfig, TrainConfig } from "../config/schema.ts";
import type { RunContext } from "../context.ts";
import { createDispatcher, failureSample } from "../dispatch/create-dispatcher.ts";
import type { Dispatcher } from "../dispatch/dispatcher.ts";
import type { Arrival, Group } from "../dispatch/group.ts";
import type { AgentScores } from "../metrics/eval-metrics.ts";
import { grpo } from "./advantages.ts";
import { Batcher } from "./batcher.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { HeldEpisodes } from "./held-episodes.ts";
import { type EvalEnv, IntervalEvals } from "./interval-evals.ts";
import { Policy } from "./policy.ts";
import { branchSamples } from "./samples.ts";
import { type ScoredTrace, type Scoring, scoreGroup } from "./score-group.ts";
import { isAheadOfPolicy, isStale } from "./staleness.ts";
import { addToTotals, dispatcherMetrics, type GroupRecord, stepMetrics, type Totals } from "./step-metrics.ts";
import { TaskSource, type TrainEnv } from "./task-source.ts";
import type { Trainer, TrainingSample } from "./trainer.ts";
import type { UnloggedEpisodes } from "./unlogged-episodes.ts";

export interface TrainingPlan {
  readonly config: Omit<TrainConfig, "env" | "trainer" | "options"> & Omit<EvalConfig, "env">;
  readonly envs: readonly TrainEnv[];
  readonly evalEnvs: readonly EvalEnv[];
  readonly trainer: Trainer;
  readonly unlogged: Pick<UnloggedEpisodes, "keep" | "log">;
  readonly resumeFrom?: Checkpoint;
  save(checkpoint: Checkpoint): Promise<void>;
}

/** The training loop: episodes arrive, groups close and are scored, batches ship, and the policy advances. */
export class Training {
  readonly #context: RunContext;
  readonly #plan: TrainingPlan;
  readonly #scoring: Scoring;
  readonly #tasks: TaskSource;
  readonly #evals: IntervalEvals;
  readonly #dispatcher: Dispatcher;
  readonly #policy: Policy;
  readonly #batcher: Batcher;
  readonly #held = new HeldEpisodes();
  /** The step whose batch is being collected. */
  #step: number;
  #totals: Totals;
  #sinceShip: { started: number; groups: GroupRecord[]; dropped: number };

  constructor(context: RunContext, plan: TrainingPlan) {
    const { config, envs, trainer, resumeFrom } = plan;
    const { rules, seed } = context.config;
    this.#context = context;
    this.#plan = plan;
    this.#step = (resumeFrom?.step ?? 0) + 1;
    this.#totals = addToTotals([], resumeFrom?.totals);
    this.#sinceShip = { started: context.clock.now(), groups: [], dropped: 0 };
    this.#scoring = {
      advantages: (traces) =>
        trainer.advantages?.(traces) ?? grpo(traces, { lengthPenalty: config.length_penalty, rules }),
      reject: config.reject_advantages,
      rules,
    };
    this.#tasks = new TaskSource(envs, resumeFrom?.source ?? { random: seed, cursors: [] });
    this.#evals = new IntervalEvals(context, plan.evalEnvs, plan.unlogged);
    this.#batcher = new Batcher(config);
    this.#policy = new Policy(context, {
      trainer,
      version: this.#step - 1,
      save: plan.save,
      onAnnounced: () => this.#cancelStaleGroups(),
      onLoaded: () => this.#dispatcher.dispatch(),
    });
    const groupSizes = envs.map((env) => env.groupSize);
    this.#dispatcher = createDispatcher(context, {
      source: {
        open: (kind) => (kind === "eval" ? this.#evals.open(this.#policy.loaded) : this.#openTrainGroup()),
        paused: () => this.#ended || isAheadOfPolicy(this.#policy.loaded, this.#step, config.max_off_policy_steps),
      },
      burst: Math.max(...groupSizes),
      failureSample: failureSample([...envs, ...plan.evalEnvs].map((env) => env.groupSize)),
      liveVersion: () => this.#policy.version,
      onFinished: (episode, group) => plan.unlogged.keep([episode], group),
    });
  }

  /** Trains up to `max_steps`, and gives the latest eval scores. However it ends, every episode that arrived is logged. */
  async run(): Promise<AgentScores[]> {
    const { config, resumeFrom } = this.#plan;
    Object.assign(this.#context.progress, { done: this.#step - 1, total: config.max_steps });
    if (!resumeFrom && !config.skip_first_step) this.#evals.trigger(this.#step, "all");
    if (resumeFrom && config.retrigger_on_resume) this.#evals.trigger(this.#step, "due");
    try {
      while (!this.#ended || this.#evals.busy) await this.#receive(await this.#dispatcher.next(this.#context.signal));
      await this.#policy.reached(config.max_steps);
      return this.#evals.scores;
    } finally {
      for (const arrival of this.#dispatcher.stop()) await this.#hold(arrival);
      await this.#log("all");
    }
  }

  get #ended(): boolean {
    return this.#step > this.#plan.config.max_steps;
  }

  #openTrainGroup(): Group {
    const { env, task } = this.#tasks.draw();
    const version = env.frozen ? undefined : this.#policy.loaded;
    return { id: randomUUID(), kind: "train", env, task, size: env.groupSize, step: this.#step, version };
  }

  #cancelStaleGroups(): void {
    for (const group of this.#dispatcher.openGroups) {
      if (isStale(group, this.#step, this.#plan.config.max_off_policy_steps)) this.#dispatcher.cancel(group);
    }
  }

  /** Takes in an arrival, and returns the train group that it closes, if any. */
  async #hold(arrival: Arrival) {
    if (arrival.group.kind === "train") return this.#held.add(arrival);
    if (arrival.type === "episode") await this.#evals.add(arrival.group, arrival.episode);
    return undefined;
  }

  async #receive(arrival: Arrival): Promise<void> {
    const closed = await this.#hold(arrival);
    if (!closed || this.#ended) return;

    const scoredGroup = scoreGroup(closed, this.#scoring);
    const { group, episodes, scored, admitted, cancelled, figures } = scoredGroup;
    this.#sinceShip.groups.push({ group, admitted, cancelled, figures });
    for (const episode of episodes) {
      const queued = scored.filter((item) => admitted && item.episode === episode).map((item) => item.trace);
      this.#held.queued(episode, queued);
    }

    const { stale, filtered, batch } = this.#batcher.add(scoredGroup, this.#step);
    this.#sinceShip.dropped += stale.length;
    for (const { episode, trace } of [...stale, ...filtered]) this.#held.decided(episode, trace);
    if (batch.length > 0) await this.#ship(batch);
    else await this.#log("settled");
  }

  async #ship(batch: readonly ScoredTrace[]): Promise<void> {
    const { clock, monitor, progress } = this.#context;
    const { config, resumeFrom } = this.#plan;
    const step = this.#step;
    const { started, groups, dropped } = this.#sinceShip;

    const cutAt = clock.now();
    await this.#policy.reached(step - 2);
    const readyAt = clock.now();
    const samples = batch.flatMap(toSamples);
    const packedAt = clock.now();
    for (const { episode, trace, advantage } of batch) this.#held.decided(episode, trace, { advantage, step });
    await this.#log("settled");

    const metrics = stepMetrics({ step, groups, batch, dropped, totals: this.#totals });
    this.#totals = addToTotals(groups, this.#totals);
    this.#step++;
    this.#sinceShip = { started: clock.now(), groups: [], dropped: 0 };
    const checkpoint = { step, totals: this.#totals, source: this.#tasks.state };
    this.#policy.send(
      { step, samples },
      this.#ended || step % config.checkpoint_interval === 0 ? checkpoint : undefined,
    );
    progress.done = step;

    this.#evals.trigger(this.#step, "due");
    for (const group of this.#dispatcher.openGroups) {
      if (this.#ended && group.kind === "train") this.#dispatcher.abandon(group);
    }
    await monitor.logMetrics(
      {
        ...metrics,
        ...dispatcherMetrics(this.#dispatcher.inFlight, this.#evals.queued, this.#step),
        "watcher/policy_version": this.#policy.version,
        "watcher/update_count": this.#policy.version - (resumeFrom?.step ?? 0),
        "time/step": (clock.now() - started) / 1000,
        "time/wait_for_policy": (readyAt - cutAt) / 1000,
        "time/pack": (packedAt - readyAt) / 1000,
        "time/save_ckpt": this.#policy.saveMs / 1000,
      },
      { step },
    );
  }

  async #log(which: "settled" | "all"): Promise<void> {
    const current = Math.min(this.#step, this.#plan.config.max_steps);
    for (const [step, released] of groupBy(this.#held.release(which), (item) => item.step ?? current)) {
      const episodes = released.map((item) => item.episode);
      await this.#plan.unlogged.log(episodes, { kind: "train", step });
    }
  }
}

function toSamples({ group, episode, trace, advantage }: ScoredTrace): TrainingSample[] {
  const origin = { env: group.env.name, agent: trace.agent.name, episodeId: episode.id, traceId: trace.id };
  return branchSamples(trace).map((sample) => ({ ...origin, policyVersion: group.version, advantage, ...sample }));
}
