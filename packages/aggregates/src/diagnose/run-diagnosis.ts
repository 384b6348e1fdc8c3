import type { EpisodeDigest } from "../digest/digest.ts";
import { withAgents } from "../digest/totals.ts";
import { conditionFields, type EpisodeFilter } from "../filter/filter.ts";
import { maxOffPolicySteps } from "../placement.ts";
import type { RulesOptions } from "../rules.ts";
import { entry } from "../stats/maps.ts";
import type { Check, Outcome } from "./checks/check.ts";
import { deadGroups } from "./checks/dead-groups.ts";
import { errorSpike, logprobMismatch, repetition, staleEpisodes, truncation } from "./checks/episode-rates.ts";
import { lengthGrowth } from "./checks/length-growth.ts";
import { rewardSplit } from "./checks/reward-split.ts";
import { toolErrors } from "./checks/tool-errors.ts";
import { type Observation, Observer } from "./observation.ts";
import type { CheckReport, DiagnosisReport, Finding, FindingCode, Scope } from "./report.ts";
import type { EpisodeSignals } from "./signals/signals.ts";
import { diagnosisWording } from "./wording.ts";

interface Registration {
  readonly check: Check;
  /** True for a trouble of the machinery, which can strike all environments at once. */
  readonly shared?: boolean;
  /** The names of the filters and fields that choose episodes by the very thing that it measures. */
  readonly biasedBy?: RegExp;
}

const BY_REWARD = /^(minReward|maxReward|reward|rewards\..*|advantage|effective)$/;

const CHECKS: Record<FindingCode, Registration> = {
  "dead-groups": { check: deadGroups, biasedBy: BY_REWARD },
  "reward-split": { check: rewardSplit, biasedBy: BY_REWARD },
  "length-growth": { check: lengthGrowth },
  repetition: { check: repetition },
  "error-spike": {
    check: errorSpike,
    shared: true,
    biasedBy: /^(ok|failed|error(_type)?|cause|stop_condition|effective|minReward|maxReward|reward)$/,
  },
  truncation: { check: truncation, biasedBy: /^((is_)?truncated|stop_condition)$/ },
  "tool-errors": { check: toolErrors },
  staleness: { check: staleEpisodes, shared: true, biasedBy: /^staleness$/ },
  "logprob-mismatch": { check: logprobMismatch, shared: true },
};

/** For one check of one run's training or evaluation. It is divided among the environments. */
const ALPHA = 0.01;

export interface DiagnosisOptions extends RulesOptions {
  /** The filter that the episodes have been through. Checks that it would bias are skipped, and its `agents` are judged alone. */
  readonly filter?: EpisodeFilter | undefined;
}

/** The run that an episode belongs to. A reader's `SavedRun` is one. */
export interface DiagnosedRun {
  readonly label: string;
  /** Its `max_off_policy_steps` says how stale an episode may be. */
  readonly config?: unknown;
}

/** One run's training, or its evaluation. */
interface Part {
  readonly run: DiagnosedRun | undefined;
  readonly kind: Scope["kind"];
  readonly observer: Observer;
  readonly byEnv: Map<string, Observation[]>;
}

type Result = Scope & Outcome;

/**
 * Looks for signs of trouble in the episodes that it is given. It keeps a few hundred bytes of each.
 *
 * @example
 * ```ts
 * const diagnosis = new RunDiagnosis();
 * for (const episode of episodes) diagnosis.add(digestEpisode(episode), digestSignals(episode));
 * for (const { code, message } of diagnosis.report().findings) console.log(code, message);
 * ```
 */
export class RunDiagnosis {
  readonly #options: DiagnosisOptions;
  readonly #parts = new Map<string, Part>();
  readonly #filteredBy: readonly string[];
  #episodes = 0;

  constructor(options: DiagnosisOptions = {}) {
    const { filter = {} } = options;
    const given = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : name));
    this.#options = options;
    this.#filteredBy = [...given, ...conditionFields(filter)];
  }

  /** Without `signals`, the checks that need messages or token lists are skipped. Runs are examined apart. */
  add(digest: EpisodeDigest, signals?: EpisodeSignals, run?: DiagnosedRun): this {
    const { kind, env, traces } = digest;
    const start = () => ({ run, kind, observer: new Observer(this.#options), byEnv: new Map() });
    const { observer, byEnv } = entry(this.#parts, `${kind} ${run?.label}`, start);
    const judged = withAgents(digest, this.#options.filter?.agents);
    entry(byEnv, env, () => []).push(
      observer.observe(judged, signals, (trace) => signals?.traces[traces.indexOf(trace)]),
    );
    this.#episodes++;
    return this;
  }

  /** Can be called again after more has been added. */
  report(): DiagnosisReport {
    const parts = [...this.#parts.values()].sort((a, b) => Number(a.kind === "eval") - Number(b.kind === "eval"));
    const findings: Finding[] = [];
    const checks = (Object.keys(CHECKS) as FindingCode[]).map((code) => {
      const results = parts.flatMap((part) => this.#examine(part, CHECKS[code]));
      for (const { run, env, kind, signs = [] } of results) {
        findings.push(...signs.map((sign) => ({ code, run, env, kind, ...sign })));
      }
      return reportOf(code, results);
    });
    return { episodes: this.#episodes, findings, checks };
  }

  #examine({ run, kind, observer, byEnv }: Part, { check, shared, biasedBy }: Registration): Result[] {
    const biased = this.#filteredBy.some((name) => biasedBy?.test(name));
    const facts = { kind, components: observer.components, maxOffPolicySteps: maxOffPolicySteps(run?.config) };
    const examine = (env: string | null, episodes: readonly Observation[], alpha: number): Result => ({
      run: run?.label ?? null,
      env,
      kind,
      ...(biased
        ? { detail: "a filter chose the episodes by what it measures" }
        : check({ ...facts, episodes, alpha })),
    });
    const apart = [...byEnv.keys()].sort().map((env) => examine(env, byEnv.get(env) ?? [], ALPHA / byEnv.size));
    if (!shared || byEnv.size === 1) return apart;

    // Together, they show what is too thin in each, and tell once of what is in all.
    const together = examine(null, [...byEnv.values()].flat(), ALPHA);
    const sick = apart.filter(({ signs }) => signs?.length).length;
    return together.signs?.length && (sick === 0 || sick === apart.length) ? [together] : apart;
  }
}

function reportOf(code: FindingCode, results: readonly Result[]): CheckReport {
  const scopes = results.map(({ signs, detail, ...scope }) => {
    const status: CheckReport["status"] = !signs ? "skipped" : signs.length > 0 ? "found" : "clear";
    return { ...scope, status, detail };
  });
  const status = (["found", "clear"] as const).find((one) => scopes.some(({ status }) => status === one)) ?? "skipped";
  return { code, status, detail: diagnosisWording.details(scopes) || "there are no episodes", scopes };
}
