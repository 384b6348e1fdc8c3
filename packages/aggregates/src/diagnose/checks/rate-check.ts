import { format } from "../../present/format.ts";
import { increment } from "../../stats/maps.ts";
import type { FindingFigure, Steps } from "../report.ts";
import { areEnough, findExcess, type RateRule, type Trials } from "../statistics/rates.ts";
import { contrastsOf } from "../statistics/shifts.ts";
import { describeSteps, isWithin, stepsOf } from "../steps.ts";
import { describeSize, examples, type Outcome, type Sign } from "./check.ts";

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
  /** True if the cases' steps only stand for their order in the file. */
  readonly ordinal?: boolean;
  /** Further figures of some cases, beside their share. */
  readonly also?: (cases: readonly Case[], where: string) => FindingFigure[];
}

/** Tests each share in turn, and reports the first that stands out. The first also says what was looked at. */
export function checkRates(rates: readonly [Rate, ...Rate[]], alpha: number): Outcome {
  const [{ cases, unit, ordinal }] = rates;
  const { of } = share(cases);
  if (!rates.some(({ rule }) => areEnough(of, rule, alpha))) {
    return { detail: `too little to tell from noise: ${format.plural(of, unit)}` };
  }
  let signs: Sign[] = [];
  for (const rate of rates) if (signs.length === 0) signs = signsOf(rate, alpha);
  return { detail: describeSize(of, unit, ordinal ? [] : cases), signs };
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
  const { cases, unit, predicate, meaning, ordinal } = rate;
  const found = findExcess(cases, rate.rule, alpha);
  const others = found[0]
    ? cases.filter(({ step }) => found.every(({ steps }) => steps && !isWithin(step, steps)))
    : [];
  const elsewhere = ordinal ? "elsewhere" : "at other steps";

  return found.map(({ steps, p }) => {
    const inside = steps ? within(cases, steps) : cases;
    const where = !steps ? "overall" : ordinal ? "in one stretch of the file" : `at ${describeSteps(steps)}`;
    const hits = inside.filter(({ count }) => count > 0);
    const cause = commonestCause(hits);
    const { value, count, of } = share(inside);
    const clauses = [
      `${format.count(count)} of ${format.plural(of, unit)} (${format.share(value)}) ${predicate}${steps ? ` ${where}` : ""}`,
      steps && `against ${format.share(share(others).value)} ${elsewhere}`,
      cause && `${cause.share.value > 0.5 ? "mostly" : "most often"} with "${cause.text}"`,
      `which may mean ${meaning}.`,
    ];
    const typical = hits.filter((hit) => !cause || hit.cause === cause.text);
    return {
      message: clauses.filter(Boolean).join(", "),
      steps: ordinal ? null : (steps ?? spanOf(cases)),
      subject: rate.subject ?? cause?.text ?? null,
      figures: [
        ...figuresOf(rate, inside, where),
        ...(steps ? figuresOf(rate, others, elsewhere) : trendOf(rate)),
        ...(cause ? [{ label: "with that cause", ...cause.share, unit: unit === "call" ? "episode" : unit }] : []),
      ],
      p_value: p,
      episodes: examples(typical.sort((a, b) => (b.severity ?? 0) - (a.severity ?? 0))),
    };
  });
}

function commonestCause(hits: readonly Case[]) {
  const counts = new Map<string, number>();
  for (const { cause } of hits) if (cause) increment(counts, cause);
  const [first] = [...counts].sort(([, a], [, b]) => b - a);
  return first && { text: first[0], share: { value: first[1] / hits.length, count: first[1], of: hits.length } };
}

const within = (cases: readonly Case[], steps: Steps) => cases.filter(({ step }) => isWithin(step, steps));

function figuresOf({ predicate, unit, also }: Rate, cases: readonly Case[], where: string): FindingFigure[] {
  return [{ label: `${predicate} ${where}`, ...share(cases), unit }, ...(also?.(cases, where) ?? [])];
}

/** The first and last third of the steps, for a share that is high throughout. */
function trendOf(rate: Rate): FindingFigure[] {
  const [thirds] = rate.ordinal ? [] : contrastsOf(rate.cases);
  if (!thirds) return [];
  return [thirds.early, thirds.late].flatMap((steps) =>
    figuresOf(rate, within(rate.cases, steps), `at ${describeSteps(steps)}`),
  );
}

function spanOf(cases: readonly Case[]): Steps | null {
  const steps = stepsOf(cases);
  const [from, to] = [steps[0], steps.at(-1)];
  return from === undefined || to === undefined ? null : { from, to };
}
