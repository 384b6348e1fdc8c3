// Tests on the share of trials that show something. Shares are compared on the arcsine scale, where a share's
// variance depends only on how many independent trials it has.
import { twoSidedP } from "../../compare/student-t.ts";
import { entry } from "../../stats/maps.ts";
import type { Steps } from "../report.ts";
import { stepsOf } from "../steps.ts";

/** `count` of `of` trials showed it. Trials with one `cluster` may be correlated. */
export interface Trials {
  readonly step: number | null;
  readonly cluster: number;
  readonly count: number;
  readonly of: number;
}

/** How large a share has to be to matter. */
export interface RateRule {
  /** Over some steps, it exceeds that of the other steps by this much... */
  readonly rise: number;
  /** ...and reaches this. */
  readonly floor?: number;
  /** Or it reaches this over all the steps. */
  readonly level?: number;
  /** Training is expected to lower it. So a share below this has to be above that of the earlier steps too. */
  readonly fadesFrom?: number;
}

export interface Excess {
  /** Null if the share is high throughout. */
  readonly steps: Steps | null;
  readonly p: number;
}

const MIN_ODDS_RATIO = 2.5;
/** How much a healthy share wanders from step to step beyond sampling noise: a standard deviation of Cohen's h. */
const WANDER = 0.06;
/** The standard errors by which a share must meet the conditions other than the main test. */
const MARGIN = 2;
const MAX_STRETCHES = 5;

/** Sums over some steps. `scatter / binomial` estimates how much correlation within clusters inflates the variance. */
const SUMS = ["steps", "clusters", "count", "of", "sizeSquares", "scatter", "binomial"] as const;
type Sums = Record<(typeof SUMS)[number], number>;

function combine(a: Sums, b: Sums, sign: 1 | -1): Sums {
  const sums = { ...a };
  for (const name of SUMS) sums[name] += sign * b[name];
  return sums;
}

const NOTHING: Sums = { steps: 0, clusters: 0, count: 0, of: 0, sizeSquares: 0, scatter: 0, binomial: 0 };
const total = (all: Iterable<Sums>) => [...all].reduce((sum, one) => combine(sum, one, 1), NOTHING);

function sumsOfStep(trials: readonly Trials[]): Sums {
  const clusters = new Map<number, { count: number; of: number }>();
  const sums = { ...NOTHING, steps: 1 };
  for (const { cluster, count, of } of trials) {
    for (const sum of [sums, entry(clusters, cluster, () => ({ count: 0, of: 0 }))]) {
      sum.count += count;
      sum.of += of;
    }
  }
  const share = sums.count / sums.of;
  let squares = 0;
  for (const { count, of } of clusters.values()) {
    sums.sizeSquares += of * of;
    squares += (count - share * of) ** 2;
  }
  const { size } = clusters;
  const binomial = sums.of * share * (1 - share);
  // One cluster says nothing about correlation, so the worst is assumed.
  return { ...sums, clusters: size, binomial, scatter: size > 1 ? (squares * size) / (size - 1) : binomial * sums.of };
}

const angle = (share: number) => 2 * Math.asin(Math.sqrt(share));
const upperTail = (z: number) => (z > 0 ? twoSidedP(z, 1000) / 2 : 1);
const inflationOf = ({ scatter, binomial }: Sums) => (binomial > 1e-9 ? Math.max(1, scatter / binomial) : 1);

/** A share on the arcsine scale, with Anscombe's correction for small counts. */
function estimate({ count, of }: Pick<Sums, "count" | "of">, inflation: number) {
  const independent = of / inflation;
  return { angle: angle((count / inflation + 3 / 8) / (independent + 3 / 4)), variance: 1 / (independent + 1 / 2) };
}

/** `estimate` for some steps. The fewer clusters they have, the nearer to fully correlated these are taken to be. */
function estimateStretch(sums: Sums, usualInflation: number) {
  const prior = usualInflation + (sums.sizeSquares / sums.of - usualInflation) / sums.clusters;
  const { angle, variance } = estimate(sums, Math.max(usualInflation, (sums.scatter + prior) / (sums.binomial + 1)));
  return { angle, variance: variance + WANDER ** 2 / sums.steps };
}

type Estimate = ReturnType<typeof estimate>;
const zScore = (a: Estimate, b: Estimate) => (a.angle - b.angle) / Math.sqrt(a.variance + b.variance);

/** How far a share is above those that are well short of `target`, coming from `usual`. */
function zTowards(observed: Estimate, target: number, usual: number): number {
  return zScore(observed, { angle: angle(target - Math.min(0.15, (target - usual) / 2)), variance: 0 });
}

function levelP(sums: Pick<Sums, "count" | "of">, inflation: number, level: number): number {
  return sums.count / sums.of >= level ? upperTail(zTowards(estimate(sums, inflation), level, level / 5)) : 1;
}

/** Whether so many trials could give a finding, if every one of them showed the trouble. */
export function areEnough(of: number, { level = 0.5 }: RateRule, alpha: number): boolean {
  return levelP({ count: of, of }, 1, level) <= alpha;
}

/** The stretches of steps in which the share stands out, in order; else the whole, if the share is high throughout. */
export function findExcess(trials: readonly Trials[], rule: RateRule, alpha: number): Excess[] {
  if (!trials.some(({ count }) => count > 0)) return [];
  const byStep = new Map<number | null, Trials[]>();
  for (const trial of trials) entry(byStep, trial.step, () => []).push(trial);
  const sums = new Map([...byStep].map(([step, some]) => [step, sumsOfStep(some)]));
  const all = total(sums.values());
  const inflation = inflationOf(all);

  let found: { steps: Steps; p: number }[] = [];
  const steps = stepsOf(trials);
  let left = steps;
  while (found.length < MAX_STRETCHES) {
    const series = left.map((step) => sums.get(step) as Sums);
    const best = bestStretch(series, rule, inflation);
    if (!best || best.p > alpha) break;
    // A gradual rise is found from its top downwards, so stretches that touch are one.
    const [from, to] = [left[best.start] as number, left[best.end - 1] as number];
    const [before, after] = [steps[steps.indexOf(from) - 1] ?? from, steps[steps.indexOf(to) + 1] ?? to];
    const touching = found.filter(({ steps }) => steps.to >= before && steps.from <= after);
    const joined = touching.reduce(
      (a, b) => ({
        steps: { from: Math.min(a.steps.from, b.steps.from), to: Math.max(a.steps.to, b.steps.to) },
        p: Math.min(a.p, b.p),
      }),
      { steps: { from, to }, p: best.p },
    );
    found = [...found.filter((one) => !touching.includes(one)), joined];
    left = left.toSpliced(best.start, best.end - best.start);
  }
  if (found.length > 0) return found.sort((a, b) => a.steps.from - b.steps.from);
  const p = rule.level === undefined ? 1 : levelP(all, inflation, rule.level);
  return p <= alpha ? [{ steps: null, p }] : [];
}

/** Scans stretches of every length on a geometric grid, and corrects the best one's p-value for their number and the two baselines. */
function bestStretch(series: readonly Sums[], rule: RateRule, inflation: number) {
  const upTo = [NOTHING];
  for (const sums of series) upTo.push(combine(upTo.at(-1) as Sums, sums, 1));
  const all = upTo.at(-1) as Sums;
  const third = Math.ceil(series.length / 3);

  function score(start: number, end: number): number {
    const [before, through] = [upTo[start], upTo[end]];
    if (!before || !through || end <= start || end - start === series.length) return 0;
    const inside = combine(through, before, -1);
    const outside = combine(all, inside, -1);
    const [share, usual] = [inside.count / inside.of, outside.count / outside.of];
    const byOdds = (MIN_ODDS_RATIO * usual) / (1 + (MIN_ODDS_RATIO - 1) * usual);
    const target = Math.max(rule.floor ?? 0, usual + rule.rise, byOdds);
    if (share < target) return 0;
    const observed = estimateStretch(inside, inflation);
    if (zTowards(observed, target, usual) < MARGIN) return 0;
    const mayBeFading = share < (rule.fadesFrom ?? 0);
    if (mayBeFading && (start === 0 || zScore(observed, estimateStretch(before, inflation)) < MARGIN)) return 0;
    // After a gradual rise the other steps are half way up, and the first third shows the change better.
    const baselines = start > third ? [outside, upTo[third] as Sums] : [outside];
    return Math.max(...baselines.map((baseline) => zScore(observed, estimateStretch(baseline, inflation))));
  }

  let best = { start: 0, end: 0, z: 0 };
  const consider = (start: number, end: number) => {
    const z = score(start, end);
    if (z > best.z) best = { start, end, z };
  };
  let tried = 0;
  for (let length = 1; length < series.length; length = Math.ceil(length * 1.4)) {
    for (let end = series.length; end >= length; end -= Math.ceil(length / 3), tried++) consider(end - length, end);
  }
  if (best.z === 0) return undefined;
  const p = Math.min(1, upperTail(best.z) * tried * 2);
  // The grid is coarse. The edges are then put where they fit best, which does not change the p-value.
  for (let pass = 0; pass < 2; pass++) {
    for (let start = 0; start < best.end; start++) consider(start, best.end);
    for (let end = series.length; end > best.start; end--) consider(best.start, end);
  }
  return { ...best, p };
}
