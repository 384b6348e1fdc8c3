export type FindingCode =
  | "dead-groups"
  | "reward-split"
  | "length-growth"
  | "repetition"
  | "error-spike"
  | "truncation"
  | "tool-errors"
  | "staleness"
  | "logprob-mismatch"
  | "reward-drop"
  | "no-learning"
  | "entropy"
  | "optimizer"
  | "advantage-mismatch"
  | "stuck-tasks"
  | "length-collapse"
  | "empty-episodes"
  | "garbled-text";

/** Both ends are included. */
export interface Steps {
  readonly from: number;
  readonly to: number;
}

/** The episodes that are examined together. */
export interface Scope {
  /** The run's path as it was given, or null if `add` was told none. */
  readonly run: string | null;
  /** Null for all the run's environments together. */
  readonly env: string | null;
  readonly kind: "train" | "eval";
}

/** A share or a mean, with its denominator. */
export interface FindingFigure {
  /** What was measured and where, such as `failed, other steps`. */
  readonly label: string;
  readonly value: number;
  /** The numerator of a share. Null for a mean. */
  readonly count: number | null;
  readonly of: number;
  /** What `of` counts, in the singular: `episode`, `group`, `call` or `step`. */
  readonly unit: string;
}

/** A sign of trouble. It is no proof. */
export interface Finding extends Scope {
  readonly code: FindingCode;
  /** A number from 1 that the findings of one trouble share. It can change as a run grows: see `IncidentLog`. */
  readonly incident: number;
  /** What was seen. It can quote the records, so print it as untrusted text. */
  readonly message: string;
  /** The cause, if the figures support one, and what to try. Null for a symptom of another finding. */
  readonly advice: string | null;
  /** The step at which it began. Null for episodes that have no step. */
  readonly onset: number | null;
  /** Null for episodes that have no step. */
  readonly steps: Steps | null;
  /** What it is about, if anything: an error's cause, a limit, a tool, a reward component, a metric or some tasks. */
  readonly subject: string | null;
  readonly figures: readonly FindingFigure[];
  /** The chance of such figures from noise alone, corrected for the stretches of steps that were tried. 0 for what is read off a log. */
  readonly p_value: number;
  /** The ids of the five episodes that show it best. With `allEpisodes`, those of all the others follow. */
  readonly episodes: readonly string[];
  /** How many episodes show it. */
  readonly episode_count: number;
}

export interface CheckOutcome {
  /** `skipped` if the data did not allow the check. */
  readonly status: "found" | "clear" | "skipped";
  /** What was looked at, or why nothing could be. */
  readonly detail: string;
}

/** What became of one check. It is `skipped` only if it was in every scope. */
export interface CheckReport extends CheckOutcome {
  readonly code: FindingCode;
  readonly scopes: readonly (Scope & CheckOutcome)[];
}

export interface DiagnosisReport {
  readonly episodes: number;
  /** By incident, the gravest first. Each incident starts with its likeliest cause. A healthy run has none. */
  readonly findings: readonly Finding[];
  /** One for each code. */
  readonly checks: readonly CheckReport[];
}
