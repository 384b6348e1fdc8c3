// What the checks on a share have in common.
import { format } from "@episodekit/utils";
import { increment } from "../../stats/maps.ts";
import type { Role } from "../incidents.ts";
import type { Observation } from "../observation.ts";
import type { FindingFigure, Steps } from "../report.ts";
import { courseOf } from "../statistics/course.ts";
import { areEnough, findExcess, type RateRule } from "../statistics/rates.ts";
import { meanOf, type Sample, type Series, type Sums } from "../statistics/series.ts";
import { describeSteps, isWithin } from "../steps.ts";
import type { Summary, Timeline } from "../timeline.ts";
import { describeSize, type Outcome, type Sign, timingFrom, timingOf } from "./check.ts";

/** An episode, a group or an episode's calls, of which `total` show the trouble. */
export interface Case extends Sample {
  readonly episodes: readonly Observation[];
  readonly cause?: string | null | undefined;
}

/** A share to test, and the words for it: "12% of {unit}s {predicate}". */
export interface Rate extends Summary<readonly Case[]>, Pick<Sign, "severity" | "onlyWith"> {
  readonly timeline: Timeline;
  readonly rule: RateRule;
  readonly unit: string;
  readonly predicate: string;
  readonly advice: string;
  readonly role: Role;
  /** The role if it came on gradually, as the doings of a policy do and an outage does not. */
  readonly gradualRole?: Role;
  readonly subject?: string | undefined;
  /** True if the timeline's steps only stand for the order of the file. */
  readonly ordinal?: boolean;
  /** True if the share also rises in a healthy run, so that the foot of its rise is no onset. */
  readonly growsWithLearning?: boolean;
  /** Earlier steps are left out. */
  readonly firstStep?: number;
}

/** Reads a case from each episode of which `shows` is not null. A text is the cause of one that shows the trouble. */
export const eachEpisode =
  (shows: (episode: Observation) => boolean | string | null) =>
  (episodes: readonly Observation[]): Case[] => {
    const cases: Case[] = [];
    // Neighbours of one cluster that do not show it are one case, which spares an object for nearly every episode.
    let healthy: { episodes: []; cluster: number; total: 0; of: number } | undefined;
    for (const episode of episodes) {
      const shown = shows(episode);
      const { cluster } = episode;
      if (shown === null) continue;
      if (shown !== false) {
        cases.push({ episodes: [episode], cluster, total: 1, of: 1, cause: shown === true ? null : shown });
      } else if (healthy?.cluster === cluster) {
        healthy.of++;
      } else {
        healthy = { episodes: [], cluster, total: 0, of: 1 };
        cases.push(healthy);
      }
    }
    return cases;
  };

export function seriesOf(rate: Rate): Series {
  const { timeline, firstStep } = rate;
  return firstStep === undefined ? timeline.series(rate) : timeline.series(rate).filter((step) => step >= firstStep);
}

/**
 * Tests each share in turn, and reports the first that stands out. The first also says what was looked at: `none` is
 * the reason to give if it has no cases.
 */
export function checkRates(rates: readonly [Rate, ...Rate[]], alpha: number, none: string): Outcome {
  const [{ unit, ordinal }] = rates;
  const series = seriesOf(rates[0]);
  const { of } = series.all;
  if (!rates.some(({ rule }) => areEnough(of, rule, alpha))) {
    return { detail: of === 0 ? none : `too little to tell from noise: ${format.plural(of, unit)}` };
  }
  let signs: Sign[] = [];
  for (const rate of rates) if (signs.length === 0) signs = signsOf(rate, alpha);
  return { detail: ordinal ? format.plural(of, unit) : describeSize(series, unit), signs };
}

export function signsOf(rate: Rate, alpha: number): Sign[] {
  const { unit, predicate, ordinal, advice, severity, onlyWith } = rate;
  const series = seriesOf(rate);
  const found = findExcess(series, rate.rule, alpha);
  if (found.length === 0) return [];
  const others = series.filter((step) => found.every(({ steps }) => !isWithin(step, steps))).all;
  const elsewhere = ordinal ? "elsewhere" : "at other steps";
  const figure = (sums: Sums, where: string): FindingFigure => {
    return { label: `${predicate} ${where}`, value: meanOf(sums), count: sums.total, of: sums.of, unit };
  };

  return found.map(({ steps, p }, at) => {
    const inside = steps ? series.within(steps) : series.all;
    const where = !steps ? "overall" : ordinal ? "in one stretch of the file" : `at ${describeSteps(steps)}`;
    const hits = hitsOf(rate, steps ?? (rate.firstStep === undefined ? null : series.span));
    const cause = commonestCause(hits);
    const clauses = [
      `${format.count(inside.total)} of ${format.plural(inside.of, unit)} (${format.share(meanOf(inside))}) ${predicate}${steps ? ` ${where}` : ""}`,
      steps && `against ${format.share(meanOf(others))} ${elsewhere}`,
      cause && `${cause.share.value > 0.5 ? "mostly" : "most often"} with "${cause.text}"`,
    ];
    const timing = ordinal
      ? timingFrom(null)
      : steps
        ? stretchTiming(rate, series, steps, others, found[at - 1]?.steps)
        : timingFrom(series.span);
    const gradual = (timing.halfway ?? 0) - (timing.onset ?? 0) > 1;
    return {
      ...timing,
      message: `${clauses.filter(Boolean).join(", ")}.`,
      advice,
      role: (gradual && rate.gradualRole) || rate.role,
      subject: rate.subject ?? cause?.text ?? null,
      figures: [
        figure(inside, where),
        ...(steps ? [figure(others, elsewhere)] : []),
        ...(cause ? [{ label: "with that cause", ...cause.share, unit: unit === "call" ? "episode" : unit }] : []),
      ],
      p_value: p,
      shownBy: hits.flatMap(({ episodes }) => episodes),
      severity,
      onlyWith,
    };
  });
}

/** A gradual rise began before the steps at which it stands out, though not before the stretch that precedes it. */
function stretchTiming(rate: Rate, series: Series, steps: Steps, others: Sums, preceding: Steps | null | undefined) {
  const earliest = preceding ? series.positionsOf(preceding)[1] : 0;
  const [start, end] = series.positionsOf(steps);
  // The other steps include the foot of a long rise, so the first of them are the better baseline if they are lower.
  const first = series.sums(0, Math.ceil(start / 3));
  const baseline = !rate.growsWithLearning && meanOf(first) < meanOf(others) ? first : others;
  const course = timingOf(courseOf(series, start, end, baseline, earliest));
  return { ...course, onset: Math.min(course.onset, steps.from), steps };
}

function hitsOf({ timeline, name, variant, read }: Rate, steps: Steps | null): Case[] {
  const readHits = (episodes: readonly Observation[]) => read(episodes).filter(({ total }) => total > 0);
  return timeline.summarise({ name: `hits of ${name}`, variant, read: readHits }, steps).flatMap(({ value }) => value);
}

export function commonestCause(hits: readonly Pick<Case, "cause">[]) {
  const counts = new Map<string, number>();
  for (const { cause } of hits) if (cause) increment(counts, cause);
  const [first] = [...counts].sort(([, a], [, b]) => b - a);
  return first && { text: first[0], share: { value: first[1] / hits.length, count: first[1], of: hits.length } };
}
