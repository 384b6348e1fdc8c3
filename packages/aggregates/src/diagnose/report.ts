export type FindingCode =
  | "dead-groups"
  | "reward-split"
  | "length-growth"
  | "repetition"
  | "error-spike"
  | "truncation"
  | "tool-errors"
  | "staleness"
  | "logprob-mismatch";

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
  /** What `of` counts, in the singular: `episode`, `group` or `call`. */
  readonly unit: string;
}

/** A sign of trouble. It is no proof. */
export interface Finding extends Scope {
  readonly code: FindingCode;
  /** What was seen and what it may mean. It can quote the records, so print it as untrusted text. */
  readonly message: string;
  /** Null for episodes that have no step. */
  readonly steps: Steps | null;
  /** What it is about, if anything: an error's cause, a limit, a tool or a reward component. */
  readonly subject: string | null;
  readonly figures: readonly FindingFigure[];
  /** The chance of such figures from noise alone, corrected for the stretches of steps that were tried. */
  readonly p_value: number;
  /** The ids of up to five episodes that show it. */
  readonly episodes: readonly string[];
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
  /** In the order of `checks`. A healthy run has none. */
  readonly findings: readonly Finding[];
  /** One for each code. */
  readonly checks: readonly CheckReport[];
}
