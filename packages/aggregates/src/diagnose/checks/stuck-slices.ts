// The tasks that share a value in some field, and never earn a reward while the others do.
import { format } from "@episodekit/utils";
import { entry } from "../../stats/maps.ts";
import { MAX_SLICES, type Observation, type Slice, sumOf } from "../observation.ts";
import { groupsOf } from "../population.ts";
import type { AtStep } from "../statistics/series.ts";
import { type Evidence, type Sign, timingFrom } from "./check.ts";
import { commonestCause } from "./rate-check.ts";

/** A reward in this lowest part of the range is none to speak of: it may be a bonus for the format. */
const LOW = 0.25;
/** The shares of groups without a reward: at least this in the slice, and at most that in the other tasks. */
const [STUCK, OTHERS] = [0.9, 0.5];
const MIN_TASKS = 4;

interface Tally {
  groups: number;
  stuck: number;
}

const addUp = (tallies: readonly AtStep<Tally>[]): Tally => ({
  groups: sumOf(tallies, ({ value }) => value.groups),
  stuck: sumOf(tallies, ({ value }) => value.stuck),
});
const shareOf = ({ groups, stuck }: Tally) => stuck / groups;

/** Chernoff's bound on the chance of so many stuck groups, if each were stuck with the chance `usual`. */
function chanceOf({ groups, stuck }: Tally, usual: number): number {
  const term = (count: number, chance: number) => (count === 0 ? 0 : count * Math.log(count / groups / chance));
  return stuck / groups > usual ? Math.exp(-term(stuck, usual) - term(groups - stuck, 1 - usual)) : 1;
}

export function stuckSlices({ episodes: { byArrival, rewards }, alpha }: Evidence): Sign[] {
  const bound = rewards.low + LOW * (rewards.high - rewards.low);
  const isStuck = (group: readonly Observation[]) =>
    group.every(({ reward, failure }) => (reward === null ? failure !== null : reward <= bound));
  // The key null is for all the groups of a step.
  const read = (episodes: readonly Observation[]) => {
    const tallies = new Map<Slice | null, Tally>();
    for (const group of groupsOf(episodes)) {
      const stuck = Number(isStuck(group));
      for (const slice of [null, ...group[0].task.slices]) {
        const tally = entry(tallies, slice, () => ({ groups: 0, stuck: 0 }));
        tally.groups++;
        tally.stuck += stuck;
      }
    }
    return tallies;
  };
  const bySlice = new Map<Slice | null, AtStep<Tally>[]>();
  for (const { step, value: tallies } of byArrival.summarise({ name: "slices", variant: bound, read })) {
    for (const [slice, value] of tallies) {
      if (!slice || slice.siblings.size <= MAX_SLICES) entry(bySlice, slice, () => []).push({ step, value });
    }
  }

  const everything = bySlice.get(null) ?? [];
  const signs = [...bySlice].flatMap(([slice, tallies]): Sign[] => {
    const start = startOfStuck(tallies);
    const own = addUp(tallies.slice(start));
    if (!slice || !(shareOf(own) >= STUCK)) return [];
    const [from, to] = [(start === 0 ? everything[0] : tallies[start])?.step ?? null, everything.at(-1)?.step ?? null];
    const steps = from === null || to === null ? null : { from, to };
    const all = addUp(everything.filter(({ step }) => (step ?? 0) >= (from ?? 0)));
    const others = { groups: all.groups - own.groups, stuck: all.stuck - own.stuck };
    const usual = Math.max(OTHERS, start > 0 ? shareOf(addUp(tallies.slice(0, start))) : 0);
    const p = chanceOf(own, usual) * bySlice.size * tallies.length;
    if (!(shareOf(others) <= OTHERS) || p > alpha) return [];

    const shownBy = groupsOf(byArrival.select(steps, ({ task }) => task.slices.includes(slice)))
      .filter(isStuck)
      .flat();
    if (new Set(shownBy.map(({ task }) => task)).size < MIN_TASKS) return [];
    const cause = commonestCause(shownBy.map(({ failure }) => ({ cause: failure })));
    const broken = cause !== undefined && cause.share.value > 0.5;
    const figure = (label: string, tally: Tally) => ({
      label,
      value: shareOf(tally),
      count: tally.stuck,
      of: tally.groups,
      unit: "group",
    });
    return [
      {
        ...timingFrom(steps),
        message: `Where ${slice.condition}, no attempt succeeded in ${format.count(own.stuck)} of ${format.plural(own.groups, "group")}, against ${format.share(shareOf(others))} of the others${broken ? `. Most failed with "${cause.text}"` : ""}.`,
        advice:
          "Check that the grader can pass a right answer to these tasks. If it can, they are too hard for now: leave them out, or give partial credit.",
        role: broken ? "broken-tasks" : "stuck-tasks",
        subject: slice.condition,
        figures: [figure(`without success where ${slice.condition}`, own), figure("without success elsewhere", others)],
        p_value: p,
        shownBy,
      },
    ];
  });
  return withoutRepeats(signs);
}

/** The position from which a slice's steps have been stuck to the last, allowing for a few lucky groups. */
function startOfStuck(tallies: readonly AtStep<Tally>[]): number {
  let [start, most, excess] = [tallies.length, 0, 0];
  for (let at = tallies.length - 1; at >= 0; at--) {
    const { groups, stuck } = (tallies[at] as AtStep<Tally>).value;
    excess += stuck - 0.75 * groups;
    if (excess > most) [start, most] = [at, excess];
  }
  return start;
}

/** Two fields can mark the same tasks. The larger slice is told. */
function withoutRepeats(signs: readonly Sign[]): Sign[] {
  const told = new Set<Observation>();
  return signs
    .toSorted((a, b) => b.shownBy.length - a.shownBy.length)
    .filter(({ shownBy }) => {
      const isNew = 2 * sumOf(shownBy, (one) => Number(told.has(one))) < shownBy.length;
      if (isNew) for (const one of shownBy) told.add(one);
      return isNew;
    });
}
