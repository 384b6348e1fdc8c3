import type { PlatformOptions } from "../config/options.ts";

/** Whose runs to read. As for the sink, whatever is left out comes from Prime's own variables and files. */
export interface AccountOptions extends Pick<PlatformOptions, "apiKey" | "team" | "baseUrl" | "tracesUrl" | "context"> {
  /** How long a failing request is tried again. By default, two minutes. */
  readonly retryForMs?: number;
  /** Called before each wait for a retry. */
  onRetry?(problem: string): void;
  readonly signal?: AbortSignal;
}

/** What `listRuns` takes. */
export interface ListOptions extends AccountOptions {
  /** The most runs of each kind. By default, 20. */
  readonly limit?: number;
}

/** What `pull` takes. */
export interface PullOptions extends AccountOptions {
  /** A folder that is missing, empty, or holds an earlier pull of this run. */
  readonly out: string;
  onProgress?(progress: PullProgress): void;
}

/** An evaluation or a training run on the Platform. */
export interface ListedRun {
  readonly id: string;
  readonly kind: "eval" | "train";
  readonly name: string | null;
  readonly model: string | null;
  readonly environments: readonly string[];
  /** In the Platform's own word, such as `RUNNING` or `COMPLETED`. */
  readonly status: string | null;
  readonly created_at: string | null;
}

/** How far a pull has got. */
export interface PullProgress {
  /** In the folder, those of earlier pulls included. */
  readonly episodes: number;
  /** How many the run claims, if it says. */
  readonly expected: number | null;
}

/** What a pull left in its folder. */
export interface PullResult extends ListedRun, PullProgress {
  readonly out: string;
  readonly route: "traces" | "legacy";
  /** The episodes that this call added. */
  readonly added: number;
  /** Rows of metrics. */
  readonly metrics: number;
  /** False if the folder lacks episodes that the Platform holds, or that the run claims. */
  readonly complete: boolean;
  /** Sentences for the user: what is missing, and why. */
  readonly notes: readonly string[];
}
