import type { Episode, Task } from "@episodekit/schema";
import type { RunEnv } from "../env/environment.ts";

export type Kind = "train" | "eval";

/** Episodes of one task. All that is here is fixed when the group opens, also for the members sent later. */
export interface Group {
  readonly id: string;
  readonly kind: Kind;
  readonly env: RunEnv;
  readonly task: Task;
  readonly size: number;
  /** The step that it opened in, or that triggered its eval. Absent outside training. */
  readonly step?: number;
  /** The policy version when it opened. Absent outside training, and for a frozen model. */
  readonly version?: number;
}

/**
 * What leaves the dispatcher. For each group, its episodes and its cancellation's `count` add up to its size.
 * A cancellation is not an episode, and no code can mistake it for one.
 */
export type Arrival =
  | { readonly type: "episode"; readonly group: Group; readonly episode: Episode }
  | { readonly type: "cancellation"; readonly group: Group; readonly count: number; readonly reason: "stale" };
