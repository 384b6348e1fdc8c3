import type { Task } from "@episodekit/schema";
import type { RunEnv } from "../env/environment.ts";
import { Random } from "../random.ts";

export interface TrainEnv extends RunEnv {
  readonly ratio: number;
}

export interface TaskSourceState {
  readonly random: number;
  /** For each environment's name, how many of its tasks have been drawn. */
  readonly cursors: readonly (readonly [name: string, drawn: number])[];
}

/** Draws an environment by its ratio, then that environment's next task. Tasks repeat in source order. */
export class TaskSource {
  readonly #envs: readonly TrainEnv[];
  readonly #random: Random;
  readonly #cursors: Map<string, number>;

  constructor(envs: readonly TrainEnv[], { random, cursors }: TaskSourceState) {
    this.#envs = envs;
    this.#random = new Random(random);
    this.#cursors = new Map(cursors);
  }

  draw(): { env: TrainEnv; task: Task } {
    const env = this.#envs[this.#random.weighted(this.#envs.map(({ ratio }) => ratio))] as TrainEnv;
    const { tasks } = env.environment;
    const drawn = this.#cursors.get(env.name) ?? 0;
    this.#cursors.set(env.name, drawn + 1);
    return { env, task: tasks[drawn % tasks.length] as Task };
  }

  get state(): TaskSourceState {
    return { random: this.#random.state, cursors: [...this.#cursors] };
  }
}
