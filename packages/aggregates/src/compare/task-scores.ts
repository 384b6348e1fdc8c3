import type { EpisodeDigest } from "../digest/digest.ts";
import type { TaskDigest } from "../digest/task.ts";
import { droppedReason, episodeReward, withAgents } from "../digest/totals.ts";
import { entry } from "../stats/maps.ts";

export interface TaskScore {
  /** The trainer's label for the environment, else its id. */
  readonly env: string;
  readonly envId: string;
  readonly task: TaskDigest;
  readonly episodes: number;
  readonly failed: number;
  /** The sum of its episodes' rewards. An episode without traces adds 0. */
  readonly reward: number;
}

/** One side of a comparison: how a run did on each task. Its size grows with the tasks, not with the episodes. */
export class TaskScores {
  readonly #tasks = new Map<string, { -readonly [K in keyof TaskScore]: TaskScore[K] }>();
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
    const make = () => ({ env, envId, task, episodes: 0, failed: 0, reward: 0 });
    const score = entry(this.#tasks, JSON.stringify([env, task.key]), make);
    // A request that failed before the environment answered has the label for its id.
    if (envId !== env) score.envId = envId;
    score.episodes++;
    if (!episode.ok) score.failed++;
    score.reward += episodeReward(judged) ?? 0;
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

  /**
   * Episodes that are in no task's score, because their traces were dropped.
   * @since 1.1.0
   */
  get droppedEpisodes(): number {
    return this.#droppedEpisodes;
  }
}
