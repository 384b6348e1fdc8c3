import type { Steps } from "./report.ts";

export interface AtStep {
  readonly step: number | null;
}

/** The steps that occur, in order. */
export function stepsOf(items: readonly AtStep[]): number[] {
  const steps = new Set<number>();
  for (const { step } of items) if (step !== null) steps.add(step);
  return [...steps].sort((a, b) => a - b);
}

export const isWithin = (step: number | null, { from, to }: Steps) => step !== null && step >= from && step <= to;

export const describeSteps = ({ from, to }: Steps) => (from === to ? `step ${from}` : `steps ${from} to ${to}`);
