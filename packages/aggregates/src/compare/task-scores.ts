import type { EpisodeDigest } from "../digest/digest.ts";
import type { TaskDigest } from "../digest/task.ts";
import { droppedReason, episodeReward, episodeValue, scoredTraces, withAgents } from "../digest/totals.ts";
import { entry } from "../stats/maps.ts";

/** The sum of one reward or metric over the episodes that have it. */
export interface NamedSum {
  sum: number;
  episodes: number;
  /** Whether its weight is negative. */
  penalty: boolean;
}

export interface TaskScore {
  /** The trainer's label for the environment, else its id. */
  readonly env: string;
  readonly envId: string;
  readonly task: TaskDigest;
  readonly episodes: number;
  readonly failed: number;
  /** The sum of its episodes' rewards. An episode without traces adds 0. */
  readonly reward: number;
  readonly rewards?: ReadonlyMap<string, NamedSum>;
  readonly metrics?: ReadonlyMap<string, NamedSum>;
}

type Sums = Map<string, NamedSum>;
type Counted = { -readonly [K in keyof TaskScore]: TaskScore[K] } & { rewards: Sums; metrics: Sums };

/** One side of a comparison: how a run did on each task. Its size grows with the tasks, not with the episodes. */
export class TaskScores {
  readonly #tasks = new Map<string, Counted>();
  readonly #agents: readonly string[] | undefined;
  #episodesWithoutTask = 0;
  #droppedEpisodes = 0;

  /** With `agents`, only their traces give an episode its reward. */
  constructor({ agents }: { readonly agents?: readonly string[] | undefined } = {}) {
    this.#agents = agents;
  }

  add(episode: EpisodeDigest): this {
    const { env, envId, task } = episode;
    if (task === null) {
      this.#episodesWithoutTask++;
      return this;
    }
    const judged = withAgents(episode, this.#agents);
    if (droppedReason(judged) !== null) {
      this.#droppedEpisodes++;
      return this;
    }
    const make = () => ({
      env,
      envId,
      task,
      episodes: 0,
      failed: 0,
      reward: 0,
      rewards: new Map(),
      metrics: new Map(),
    });
    const score = entry(this.#tasks, JSON.stringify([env, task.key]), make);
    // A request that failed before the environment answered has the label for its id.
    if (envId !== env) score.envId = envId;
    score.episodes++;
    if (!episode.ok) score.failed++;
    score.reward += episodeReward(judged) ?? 0;
    addNamed(score.rewards, judged, "scores");
    addNamed(score.metrics, judged, "metrics");
    return this;
  }

  /** In order of first appearance. */
  get tasks(): readonly TaskScore[] {
    return [...this.#tasks.values()];
  }

  /** Episodes whose records do not name a task, and which nothing can pair. */
  get episodesWithoutTask(): number {
    return this.#episodesWithoutTask;
  }

  /** Episodes that are in no task's score, because their traces were dropped. */
  get droppedEpisodes(): number {
    return this.#droppedEpisodes;
  }
}

function addNamed(sums: Sums, episode: EpisodeDigest, kind: "scores" | "metrics"): void {
  const penalties = new Map<string, boolean>();
  for (const trace of scoredTraces(episode)) {
    for (const [at, [name]] of trace[kind].entries()) {
      penalties.set(name, kind === "scores" && (trace.weights?.[at] ?? 1) < 0);
    }
  }
  for (const [name, penalty] of penalties) {
    const named = entry(sums, name, () => ({ sum: 0, episodes: 0, penalty }));
    named.sum += episodeValue(episode, kind, name) ?? 0;
    named.episodes++;
  }
}
