// Tests on the share of trials that show something. Shares are compared on the arcsine scale, where a share's
// variance depends only on how many independent trials it has.
import { twoSidedP } from "../../compare/student-t.ts";
import type { Steps } from "../report.ts";
import { combine, forEachStretch, meanOf, type Series, type Sums } from "./series.ts";

/** How large a share has to be to matter. */
export interface RateRule {
  /** Over some steps, it exceeds that of the other steps by this much... */
  readonly rise: number;
  /** ...and reaches this. */
  readonly floor?: number;
  /** ...in at least this many trials. */
  readonly minTrials?: number;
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

type Stretch = Excess & { readonly steps: Steps };

const MIN_ODDS_RATIO = 2.5;
/** How much a healthy share wanders from step to step beyond sampling noise: a standard deviation of Cohen's h. */
const WANDER = 0.06;
/** The standard errors by which a share must meet the conditions other than the main test. */
const MARGIN = 2;
const MAX_STRETCHES = 5;

const angle = (share: number) => 2 * Math.asin(Math.sqrt(share));
const upperTail = (z: number) => (z > 0 ? twoSidedP(z, 1000) / 2 : 1);
const inflationOf = ({ scatter, binomial }: Sums) => (binomial > 1e-9 ? Math.max(1, scatter / binomial) : 1);

/** A share on the arcsine scale, with Anscombe's correction for small counts. */
function estimate({ total, of }: Pick<Sums, "total" | "of">, inflation: number) {
  const independent = of / inflation;
  return { angle: angle((total / inflation + 3 / 8) / (independent + 3 / 4)), variance: 1 / (independent + 1 / 2) };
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

function levelP(sums: Pick<Sums, "total" | "of">, inflation: number, level: number): number {
  return sums.total / sums.of >= level ? upperTail(zTowards(estimate(sums, inflation), level, level / 5)) : 1;
}

/** Whether so many trials could give a finding, if every one of them showed the trouble. */
export function areEnough(of: number, { level = 0.5 }: RateRule, alpha: number): boolean {
  return levelP({ total: of, of }, 1, level) <= alpha;
}

/** The stretches of steps in which the share stands out, in order; else the whole, if the share is high throughout. */
export function findExcess(series: Series, rule: RateRule, alpha: number): Excess[] {
  const { all, steps } = series;
  if (all.total === 0) return [];
  const inflation = inflationOf(all);

  let found: Stretch[] = [];
  let left = series;
  while (found.length < MAX_STRETCHES) {
    const best = bestStretch(left, rule, inflation);
    if (!best || best.p > alpha) break;
    // A gradual rise is found from its top downwards, so stretches that touch are one.
    const { from, to } = left.stepsOf(best.start, best.end);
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
    left = left.filter((step) => step < from || step > to);
  }
  const others = left.all;
  if (found.length > 0)
    return joinLasting(
      series,
      found.sort((a, b) => a.steps.from - b.steps.from),
      others,
    );
  const p = rule.level === undefined ? 1 : levelP(all, inflation, rule.level);
  return p <= alpha ? [{ steps: null, p }] : [];
}

/** A share that stays near the bound stands out in patches. These are one stretch if it was also high between them. */
function joinLasting(series: Series, found: readonly Stretch[], others: Sums): Stretch[] {
  const joined: Stretch[] = [];
  for (const next of found) {
    const last = joined.at(-1);
    const between = last && series.within({ from: last.steps.to + 1, to: next.steps.from - 1 });
    const lower = last && Math.min(meanOf(series.within(last.steps)), meanOf(series.within(next.steps)));
    if (last && between && meanOf(between) - meanOf(others) >= (Number(lower) - meanOf(others)) / 4) {
      joined.splice(-1, 1, { steps: { from: last.steps.from, to: next.steps.to }, p: Math.min(last.p, next.p) });
    } else joined.push(next);
  }
  return joined;
}

/** Scans stretches of every length on a geometric grid, and corrects the best one's p-value for their number and the two baselines. */
function bestStretch(series: Series, rule: RateRule, inflation: number) {
  const all = series.sums(0, series.length);
  const third = Math.ceil(series.length / 3);

  function score(start: number, end: number): number {
    const share = series.mean(start, end);
    if (end - start === series.length || share < Math.max(rule.floor ?? 0, rule.rise)) return 0;
    const inside = series.sums(start, end);
    const outside = combine(all, inside, -1);
    const usual = meanOf(outside);
    const byOdds = (MIN_ODDS_RATIO * usual) / (1 + (MIN_ODDS_RATIO - 1) * usual);
    const target = Math.max(rule.floor ?? 0, usual + rule.rise, byOdds);
    if (share < target || inside.of < (rule.minTrials ?? 0)) return 0;
    const observed = estimateStretch(inside, inflation);
    if (zTowards(observed, target, usual) < MARGIN) return 0;
    const mayBeFading = share < (rule.fadesFrom ?? 0);
    const before = series.sums(0, start);
    if (mayBeFading && (start === 0 || zScore(observed, estimateStretch(before, inflation)) < MARGIN)) return 0;
    // After a gradual rise the other steps are half way up, and the first third shows the change better.
    const baselines = start > third ? [outside, series.sums(0, third)] : [outside];
    return Math.max(...baselines.map((baseline) => zScore(observed, estimateStretch(baseline, inflation))));
  }

  let best = { start: 0, end: 0, z: 0 };
  const consider = (start: number, end: number) => {
    const z = score(start, end);
    if (z > best.z) best = { start, end, z };
  };
  let tried = 0;
  forEachStretch(0, series.length, (start, end) => {
    tried++;
    consider(start, end);
  });
  if (best.z === 0) return undefined;
  const p = Math.min(1, upperTail(best.z) * tried * 2);
  // The grid is coarse. The edges are then put where they fit best, which does not change the p-value.
  for (let pass = 0; pass < 2; pass++) {
    for (let start = 0; start < best.end; start++) consider(start, best.end);
    for (let end = series.length; end > best.start; end--) consider(best.start, end);
  }
  return { ...best, p };
}
