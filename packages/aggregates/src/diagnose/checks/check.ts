import { format } from "@episodekit/utils";
import type { ConfiguredRun } from "../../placement.ts";
import type { Role } from "../incidents.ts";
import type { Observation } from "../observation.ts";
import type { Population } from "../population.ts";
import type { Finding, FindingCode, Scope, Steps } from "../report.ts";
import type { Course } from "../statistics/course.ts";
import type { Series } from "../statistics/series.ts";
import type { TrainerLog } from "../trainer-log.ts";

/** The run that an episode belongs to. A reader's `SavedRun` is one. Its configs say how stale an episode may be. */
export interface DiagnosedRun extends ConfiguredRun {
  readonly label: string;
}

/** What a check is given: the training or evaluation episodes of one environment or of all, and their run's log. */
export interface Evidence {
  readonly kind: Scope["kind"];
  readonly episodes: Population;
  readonly log: TrainerLog;
  readonly run: DiagnosedRun | undefined;
  /** The p-value that a test must reach. */
  readonly alpha: number;
}

/** A finding, before it has its place in an incident. */
export interface Sign extends Pick<Finding, "message" | "steps" | "onset" | "subject" | "figures" | "p_value"> {
  readonly advice: string;
  readonly role: Role;
  /** The step by which half of the change had come about. */
  readonly halfway: number | null;
  /** Every episode that shows it. Those with the highest `severity` are named first. */
  readonly shownBy: readonly Observation[];
  readonly severity?: ((episode: Observation) => number) | undefined;
  /** For what healthy runs also do: it is told only beside a finding with one of these codes. */
  readonly onlyWith?: readonly FindingCode[] | undefined;
}

/** `signs` is absent if the data did not allow the check, and `detail` then says why. */
export interface Outcome {
  readonly detail: string;
  readonly signs?: readonly Sign[];
}

export type Check = (evidence: Evidence) => Outcome;

export const NO_SIGNALS = { detail: "the messages and token lists were not read" };
export const NOT_TRAINED_ON = { detail: "an evaluation is not trained on" };
export const NOT_SCORED = { detail: "no episode was scored" };
export const NO_STEPS = { detail: "a trend needs at least two steps" };

export const timingOf = ({ onset, halfway, last }: Course) => ({ onset, halfway, steps: { from: onset, to: last } });

/** The timing of what was there in full from the first of its steps. */
export const timingFrom = (steps: Steps | null) => ({
  onset: steps?.from ?? null,
  halfway: steps?.from ?? null,
  steps,
});

/** `96 groups over 12 steps` */
export function describeSize({ all, length }: Series, unit: string): string {
  return `${format.plural(all.of, unit)}${length > 0 && unit !== "step" ? ` over ${format.plural(length, "step")}` : ""}`;
}
