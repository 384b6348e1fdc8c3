import type { Episode, Task } from "@episodekit/schema";
import type { ModelConfig } from "../config/schema.ts";

/** Whatever turns a task into an episode: a module in this process, or an env server. */
export interface Environment {
  readonly id: string;
  /** In source order, each with its key and hash. */
  readonly tasks: readonly Task[];
  /** Settles promptly once `signal` aborts. */
  run(request: EpisodeRequest, signal: AbortSignal): Promise<Episode>;
  close(): Promise<void>;
}

export interface EpisodeRequest {
  readonly task: Task;
  readonly model: ModelConfig;
  /** Keeps the inference server from reusing a prefix that older weights computed. */
  readonly cacheSalt?: string;
}

/** An environment, with the settings that the run gives it. */
export interface RunEnv {
  readonly name: string;
  readonly environment: Environment;
  readonly model: ModelConfig;
  /** It has a model of its own, which training does not change. */
  readonly frozen: boolean;
  readonly groupSize: number;
}
