import type { Steps } from "./report.ts";

/** A run without steps has null for them, which holds everything. */
export const isWithin = (step: number | null, steps: Steps | null) =>
  steps === null || (step !== null && step >= steps.from && step <= steps.to);

export const overlap = (a: Steps | null, b: Steps | null, slack = 0) =>
  a === null || b === null || (a.from <= b.to + slack && b.from <= a.to + slack);

export const describeSteps = ({ from, to }: Steps) => (from === to ? `step ${from}` : `steps ${from} to ${to}`);
