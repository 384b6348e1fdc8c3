// What a simulated run is like: its size, each environment's healthy course, and a trouble laid over one of them.
import type { Random } from "./random.ts";

export const TROUBLES = [
  "dead-groups",
  "reward-split",
  "length-growth",
  "repetition",
  "error-spike",
  "truncation",
  "tool-errors",
  "staleness",
  "logprob-mismatch",
] as const;

export type Trouble = (typeof TROUBLES)[number];

/** An environment at one step. `skill` and `judge` are log-odds, `lag` is in steps, and `gap` is in nats. */
export interface Conditions {
  skill: number;
  judge: number;
  format: number;
  tokens: number;
  lag: number;
  gap: number;
  stuck: number;
  loops: number;
  errors: number;
  outage: number;
  truncation: number;
  toolErrors: number;
  brokenTool: number;
}

const CURVES = [
  (t: number) => t,
  (t: number) => (1 - Math.exp(-4 * t)) / (1 - Math.exp(-4)),
  (t: number) => 1 / (1 + Math.exp(-10 * (t - 0.5))),
];

/** A trouble is planted only in a run that is large enough for a person to see it in a plot. */
export function drawSize(random: Random, maxEpisodes: number, trouble?: Trouble) {
  for (let tries = 0; tries < 10_000; tries++) {
    const size = {
      steps: random.pick([1, 4, 8, 12, 20, 40, 100, 300]),
      groups: random.pick([2, 4, 8, 16, 32, 64]),
      groupSize: random.pick([2, 4, 4, 8, 8, 16]),
      envs: random.pick([1, 1, 2, 3]),
    };
    const { steps, groups, groupSize, envs } = size;
    const needsSteps = ["reward-split", "length-growth", "staleness", "logprob-mismatch"].includes(trouble ?? "");
    const enoughGroups = steps * groups >= (trouble === "reward-split" ? 160 : trouble === "dead-groups" ? 64 : 32);
    const visible =
      groups >= 4 && groups * groupSize >= 32 && enoughGroups && (steps >= 8 || (steps === 1 && !needsSteps));
    const clear = visible && (trouble !== "dead-groups" || groupSize > 2);
    if (steps * groups * groupSize * envs <= maxEpisodes && (!trouble || clear)) return size;
  }
  throw new RangeError(`No such run fits in ${maxEpisodes} episodes.`);
}

export function drawEnvironment(random: Random, name: string, lag: number, trouble?: Trouble) {
  const { between, chance, pick } = random;
  const curve = pick(CURVES);
  const course = (from: number, to: number) => (t: number) => from + (to - from) * curve(t);
  const fading = (most: number) => {
    const start = chance(0.25) ? 0 : between(0, most);
    return course(start, start * pick([1, 1, 0.2]));
  };
  const [start, judged, tokens] = [between(-1.3, 0.3), between(-0.5, 1), between(80, 3000)];
  const [skill, judge, format, length, errors, truncation, loops, toolErrors] = [
    course(start, Math.min(1.3, start + pick([0, between(0.3, 2)]))),
    course(judged, judged + pick([0, between(0.2, 1)])),
    course(between(0.6, 1), 0.99),
    course(tokens, tokens * between(0.6, 1.4)),
    fading(0.07),
    fading(0.18),
    fading(0.02),
    fading(0.25),
  ];
  const gap = between(0.005, 0.08);
  // Neighbouring steps are alike for reasons that no one planted.
  let wander = 0;
  return {
    name,
    binary: chance(0.65),
    components:
      trouble === "reward-split" ? ["judge"] : pick([[], [], ["format"], ["judge"], ["format", "judge", "verbosity"]]),
    tools: trouble === "tool-errors" || chance(0.35),
    /** How many tasks there are, and how much they differ. */
    tasks: pick([64, 500, 1_000_000]),
    spread: between(0.2, 1.3),
    /** The share of failures that take a whole group. */
    groupFailures: pick([0, 0, 0.5]),
    at(t: number): Conditions {
      wander = 0.6 * wander + 0.8 * random.normal();
      const wobble = () => Math.exp(0.25 * random.normal());
      return {
        skill: skill(t) + 0.08 * wander,
        judge: judge(t) + 0.05 * random.normal(),
        format: format(t),
        tokens: length(t) * Math.exp(0.04 * wander),
        lag,
        gap: gap * Math.exp(0.1 * wander),
        loops: loops(t) * wobble(),
        errors: errors(t) * wobble(),
        truncation: truncation(t) * Math.exp(0.15 * wander),
        toolErrors: toolErrors(t) * Math.exp(0.1 * wander),
        stuck: 0,
        outage: 0,
        brokenTool: 0,
      };
    },
  };
}

export type Environment = ReturnType<typeof drawEnvironment>;

/** The steps of a trouble, and a function that changes the conditions of each step. */
export function drawTrouble(random: Random, trouble: Trouble, steps: number) {
  const { between, pick, whole } = random;
  const passing = ["error-spike", "truncation", "tool-errors", "logprob-mismatch"].includes(trouble);
  const shape =
    steps === 1 ? "throughout" : pick(passing ? ["burst", "burst", "sudden", "gradual"] : ["sudden", "gradual"]);
  const from = shape === "throughout" ? 1 : 1 + Math.round(steps * between(0.25, 0.6));
  const to =
    shape === "burst" ? Math.min(steps, from + whole(trouble === "error-spike" ? 0 : 1, 1 + steps / 10)) : steps;
  const strength = between(0, 1);
  const scaled = (low: number, high: number) => low + (high - low) * strength;
  let atOnset: Conditions | undefined;

  function apply(now: Conditions, step: number): Conditions {
    if (step < from || step > to) return now;
    atOnset ??= now;
    const reach = shape === "gradual" ? Math.min(1, (1.25 * (step - from + 1)) / (to - from + 1)) : 1;
    const towards = (name: keyof Conditions, end: number) => ({ [name]: now[name] + (end - now[name]) * reach });
    const changes = {
      "dead-groups": towards("stuck", steps === 1 ? scaled(0.95, 1) : scaled(0.8, 1)),
      "reward-split": {
        ...towards("skill", Math.min(atOnset.skill, -0.5) - scaled(1.3, 2.5)),
        ...towards("judge", atOnset.judge + scaled(1.5, 3)),
      },
      "length-growth": towards("tokens", Math.max(now.tokens, atOnset.tokens) * scaled(2.5, 5)),
      repetition: towards("loops", scaled(0.25, 0.7)),
      "error-spike": towards("outage", scaled(0.4, 0.95)),
      truncation: towards("truncation", scaled(0.5, 0.9)),
      "tool-errors": towards("brokenTool", scaled(0.6, 1)),
      staleness: towards("lag", scaled(7, 14)),
      "logprob-mismatch": towards("gap", scaled(0.3, 1)),
    };
    return { ...now, ...changes[trouble] };
  }
  return { from, to, apply };
}
