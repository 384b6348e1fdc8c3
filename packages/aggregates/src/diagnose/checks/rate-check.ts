import { format } from "../../present/format.ts";
import { increment } from "../../stats/maps.ts";
import type { FindingFigure, Steps } from "../report.ts";
import { areEnough, findExcess, type RateRule, type Trials } from "../statistics/rates.ts";
import { isWithin } from "../statistics/shifts.ts";
import { describeSize, describeSteps, examples, type Outcome, type Sign } from "./check.ts";

export interface Case extends Trials {
  /** The episode to open. Those with the highest `severity` are named first. */
  readonly id: string;
  readonly severity?: number;
  readonly cause?: string | null;
}

/** A share to test, and the words for it: "12% of {unit}s {predicate} ..., which may mean {meaning}." */
export interface Rate {
  readonly cases: readonly Case[];
  readonly rule: RateRule;
  readonly unit: string;
  readonly predicate: string;
  readonly meaning: string;
  readonly subject?: string;
  /** Further figures of some cases, beside their share. */
  readonly also?: (cases: readonly Case[], where: string) => FindingFigure[];
}

/** Tests each share in turn, and reports the first that stands out. The first also says what was looked at. */
export function checkRates(rates: readonly [Rate, ...Rate[]], alpha: number): Outcome {
  const [{ cases, rule, unit }] = rates;
  const { of } = share(cases);
  if (!areEnough(of, rule, alpha)) return { detail: `too little to tell from noise: ${format.plural(of, unit)}` };
  let signs: Sign[] = [];
  for (const rate of rates) if (signs.length === 0) signs = signsOf(rate, alpha);
  return { detail: describeSize(of, unit, cases), signs };
}

function share(cases: readonly Case[]) {
  let [count, of] = [0, 0];
  for (const one of cases) {
    count += one.count;
    of += one.of;
  }
  return { value: count / of, count, of };
}

export function signsOf(rate: Rate, alpha: number): Sign[] {
  const { cases, unit, predicate, meaning, also } = rate;
  const found = findExcess(cases, rate.rule, alpha);
  return found.map(({ steps, p }) => {
    const inside = steps ? cases.filter(({ step }) => isWithin(step, steps)) : cases;
    const others = cases.filter(({ step }) => found.every(({ steps }) => steps && !isWithin(step, steps)));
    const where = steps ? describeSteps(steps) : "overall";
    const hits = inside.filter(({ count }) => count > 0);
    const cause = commonestCause(hits);
    const [here, usual] = [share(inside), share(others)];
    const figures: FindingFigure[] = [
      { label: `${predicate}, ${where}`, ...here, unit },
      ...(steps ? [{ label: `${predicate}, other steps`, ...usual, unit }] : []),
      ...(cause
        ? [
            {
              label: "with that cause",
              value: cause.count / cause.of,
              count: cause.count,
              of: cause.of,
              unit: "episode",
            },
          ]
        : []),
      ...(also?.(inside, where) ?? []),
      ...((steps && also?.(others, "other steps")) || []),
    ];
    const seen = `${format.share(here.value)} of ${unit}s ${predicate}`;
    const against = steps ? ` at ${where}, against ${format.share(usual.value)} at other steps` : "";
    const why = cause ? ` (${cause.count > cause.of / 2 ? "mostly" : "most often"} "${cause.text}")` : "";
    const typical = hits.filter((hit) => !cause || hit.cause === cause.text);
    return {
      message: `${seen}${why}${against}, which may mean ${meaning}.`,
      steps: steps ?? spanOf(cases),
      subject: rate.subject ?? cause?.text ?? null,
      figures,
      p_value: p,
      episodes: examples(typical.sort((a, b) => (b.severity ?? 0) - (a.severity ?? 0))),
    };
  });
}

function commonestCause(hits: readonly Case[]) {
  const counts = new Map<string, number>();
  for (const { cause } of hits) if (cause) increment(counts, cause);
  const [first] = [...counts].sort(([, a], [, b]) => b - a);
  return first && { text: first[0], count: first[1], of: hits.length };
}

function spanOf(cases: readonly Case[]): Steps | null {
  let [from, to] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { step } of cases) if (step !== null) [from, to] = [Math.min(from, step), Math.max(to, step)];
  return from <= to ? { from, to } : null;
}
