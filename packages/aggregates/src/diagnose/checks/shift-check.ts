import type { Observation } from "../observation.ts";
import type { FindingFigure } from "../report.ts";
import type { Point, Shift } from "../statistics/shifts.ts";
import { describeSteps } from "../steps.ts";

export type EpisodePoint = Point & { readonly id: string };

export const NO_STEPS = { detail: "a trend needs at least two steps" };

/** The episodes that have a step and a value. */
export function pointsOf(episodes: readonly Observation[], read: (episode: Observation) => number | undefined) {
  const points: EpisodePoint[] = [];
  for (const episode of episodes) {
    const { id, step, cluster, task } = episode;
    const value = read(episode);
    if (step !== null && value !== undefined && !Number.isNaN(value)) points.push({ id, step, cluster, task, value });
  }
  return points;
}

export function shiftFigures(name: string, { early, late }: Shift): FindingFigure[] {
  return [late, early].map(({ steps, mean, points }) => ({
    label: `${name} at ${describeSteps(steps)}`,
    value: mean,
    count: null,
    of: points.length,
    unit: "episode",
  }));
}

export const describeContrast = ({ early, late }: Shift) =>
  `At ${describeSteps(late.steps)}, compared with ${describeSteps(early.steps)}`;

/** The change came about at some point after the earlier stretch. */
export const stepsOfChange = ({ early, late }: Shift) => ({ from: early.steps.to + 1, to: late.steps.to });
