import { format } from "../../present/format.ts";
import type { Component, Observation } from "../observation.ts";
import type { Finding, Scope } from "../report.ts";
import { type AtStep, stepsOf } from "../steps.ts";

/** One environment's training or evaluation episodes, in the order of their files. */
interface Evidence {
  readonly kind: Scope["kind"];
  readonly episodes: readonly Observation[];
  readonly components: readonly Component[];
  readonly maxOffPolicySteps: number;
  /** The p-value that a test must reach. */
  readonly alpha: number;
}

export type Sign = Omit<Finding, "code" | keyof Scope>;

/** `signs` is absent if the data did not allow the check, and `detail` then says why. */
export interface Outcome {
  readonly detail: string;
  readonly signs?: readonly Sign[];
}

export const NO_SIGNALS = { detail: "the messages and token lists were not read" };
export const NOT_TRAINED_ON = { detail: "an evaluation is not trained on" };

export const lackSignals = (episodes: readonly Observation[]) => episodes.every(({ loops }) => loops === null);

export type Check = (evidence: Evidence) => Outcome;

const MAX_EXAMPLES = 5;

/** The ids of the first few, from different groups where there are enough. */
export function examples(ranked: readonly { readonly id: string; readonly cluster: number }[]): string[] {
  const clusters = new Set<number>();
  const varied = ranked.filter(
    ({ cluster }) => clusters.size < MAX_EXAMPLES && !clusters.has(cluster) && clusters.add(cluster),
  );
  return [...new Set([...varied, ...ranked.slice(0, MAX_EXAMPLES)].map(({ id }) => id))].slice(0, MAX_EXAMPLES);
}

/** `96 groups over 12 steps` */
export function describeSize(size: number, unit: string, items: readonly AtStep[]): string {
  const { length } = stepsOf(items);
  return `${format.plural(size, unit)}${length > 0 ? ` over ${format.plural(length, "step")}` : ""}`;
}
