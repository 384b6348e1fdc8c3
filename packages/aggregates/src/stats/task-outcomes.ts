import type { EpisodeDigest } from "../digest/digest.ts";
import { taskLabel } from "../digest/task.ts";
import { droppedReason } from "../digest/totals.ts";
import { entry } from "./maps.ts";
import { passes } from "./task-table.ts";

/** How often one task was solved. Dropped episodes are not counted. */
export interface TaskOutcome {
  readonly env: string;
  readonly key: string;
  /** Its position in its taskset, as text. */
  readonly idx: string | null;
  readonly label: string;
  /** The start of its prompt. */
  readonly prompt: string;
  readonly episodes: number;
  readonly passed: number;
  readonly failed: number;
  readonly solved: "always" | "sometimes" | "never";
}

type Counted = { -readonly [Name in Exclude<keyof TaskOutcome, "solved">]: TaskOutcome[Name] };

/** The tasks behind `tasks_solved`, in order of first appearance. */
export class TaskOutcomes {
  readonly #tasks = new Map<string, Counted>();
  readonly #passThreshold: number;

  constructor(passThreshold = 1) {
    this.#passThreshold = passThreshold;
  }

  add(episode: EpisodeDigest): void {
    const { env, task } = episode;
    if (!task || droppedReason(episode) !== null) return;
    const { key, index: idx, prompt } = task;
    const make = () => ({ env, key, idx, label: taskLabel(task), prompt, episodes: 0, passed: 0, failed: 0 });
    const counted = entry(this.#tasks, `${env}\n${key}`, make);
    counted.episodes++;
    if (passes(episode, this.#passThreshold)) counted.passed++;
    if (!episode.ok) counted.failed++;
  }

  result(): TaskOutcome[] {
    return [...this.#tasks.values()].map((task) => ({
      ...task,
      solved: task.passed === 0 ? "never" : task.passed === task.episodes ? "always" : "sometimes",
    }));
  }
}
