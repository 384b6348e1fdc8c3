import type { EpisodeDigest } from "../digest/digest.ts";
import { withAgents } from "../digest/totals.ts";
import { conditionFields, type EpisodeFilter } from "../filter/filter.ts";
import type { RulesOptions } from "../rules.ts";
import { entry } from "../stats/maps.ts";
import type { DiagnosedRun, Outcome, Sign } from "./checks/check.ts";
import { CHECKS, type Registration } from "./checks/registry.ts";
import { gravityOf, incidentsOf, type ScopedSign } from "./incidents.ts";
import { type Observation, Observer } from "./observation.ts";
import { Population } from "./population.ts";
import type { CheckReport, DiagnosisReport, Finding, FindingCode, Scope } from "./report.ts";
import type { EpisodeSignals } from "./signals/signals.ts";
import { describeScopes } from "./steps.ts";
import { type MetricsRow, TrainerLog } from "./trainer-log.ts";

/** For one check of one run's training or evaluation. It is divided among the environments. */
const ALPHA = 0.01;
const MAX_EXAMPLES = 5;

export interface DiagnosisOptions extends RulesOptions {
  /** The filter that the episodes have been through. Checks that it would bias are skipped, and its `agents` are judged alone. */
  readonly filter?: EpisodeFilter | undefined;
}

export interface ReportOptions {
  /** Lists in each finding's `episodes` every episode that shows it, and not only five. */
  readonly allEpisodes?: boolean | undefined;
}

/** One run's training, or its evaluation. */
interface Part {
  readonly run: DiagnosedRun | undefined;
  readonly kind: Scope["kind"];
  readonly observer: Observer;
  readonly byEnv: Map<string, Population>;
  /** The episodes of all environments. They wait in `unpooled` until there are several to examine together. */
  readonly all: Population;
  readonly unpooled: Observation[];
  readonly log: TrainerLog;
}

type Result = Scope & Outcome;

/**
 * Looks for signs of trouble in the episodes and metrics that it is given. It keeps about half a kilobyte of each episode.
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
  #lastPart: Part | undefined;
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
    const { observer, byEnv, unpooled } = this.#partOf(kind, run);
    const judged = withAgents(digest, this.#options.filter?.agents);
    const observation = observer.observe(judged, signals, (trace) => signals?.traces[traces.indexOf(trace)]);
    entry(byEnv, env, () => new Population()).add(observation);
    unpooled.push(observation);
    this.#episodes++;
    return this;
  }

  /** Takes the rows of `metrics.jsonl` in the order of the file. It keeps five of the trainer's values for each step. */
  addMetrics(row: MetricsRow, run?: DiagnosedRun): this {
    const { kind = "train", steps } = this.#options.filter ?? {};
    const values = TrainerLog.read(row).filter(
      ({ step }) => !steps || steps.some(({ from = step, to = step }) => from <= step && step <= to),
    );
    if (kind === "train" && values.length > 0) this.#partOf(kind, run).log.add(values);
    return this;
  }

  /** Can be called again after more has been added. The sums of each step are kept, so that costs little. */
  report({ allEpisodes = false }: ReportOptions = {}): DiagnosisReport {
    const parts = [...this.#parts.values()].sort((a, b) => Number(a.kind === "eval") - Number(b.kind === "eval"));
    const signsByRun = new Map<string | null, ScopedSign[]>();
    const checks = (Object.keys(CHECKS) as FindingCode[]).map((code) => {
      const results = parts.flatMap((part) => this.#examine(part, CHECKS[code]));
      for (const { run, env, kind, signs = [] } of results) {
        for (const sign of signs) entry(signsByRun, run, () => []).push({ code, run, env, kind, ...sign });
      }
      return { code, results };
    });
    const findings = [...signsByRun.values()]
      .flatMap(incidentsOf)
      .sort((a, b) => gravityOf(b) - gravityOf(a))
      .flatMap((signs, at) => signs.map((sign) => findingOf(sign, at + 1, sign.role === signs[0]?.role, allEpisodes)));
    const reports = checks.map(({ code, results }) => reportOf(code, results, findings));
    return { episodes: this.#episodes, findings, checks: reports };
  }

  #partOf(kind: Scope["kind"], run: DiagnosedRun | undefined): Part {
    if (this.#lastPart?.kind === kind && this.#lastPart.run === run) return this.#lastPart;
    this.#lastPart = entry(this.#parts, `${kind} ${run?.label}`, () => {
      return {
        run,
        kind,
        observer: new Observer(this.#options),
        byEnv: new Map(),
        all: new Population(),
        unpooled: [],
        log: new TrainerLog(),
      };
    });
    return this.#lastPart;
  }

  #examine({ run, kind, byEnv, all, unpooled, log }: Part, { check, envs, biasedBy }: Registration): Result[] {
    if (byEnv.size > 1) for (const observation of unpooled.splice(0)) all.add(observation);
    const biased = this.#filteredBy.some((name) => biasedBy?.test(name));
    const examine = (env: string | null, episodes: Population, alpha: number): Result => ({
      run: run?.label ?? null,
      env,
      kind,
      ...(biased
        ? { detail: "a filter chose the episodes by what it measures" }
        : check({ kind, run, log, episodes, alpha })),
    });
    if (envs === "together" && byEnv.size !== 1) return [examine(null, all, ALPHA)];
    const apart = [...byEnv.keys()].sort().map((env) => examine(env, byEnv.get(env) as Population, ALPHA / byEnv.size));
    if (!envs || byEnv.size === 1) return apart;

    // Together, they show what is too thin in each, and tell once of what is in all.
    const together = examine(null, all, ALPHA);
    const sick = apart.filter(({ signs }) => signs?.length).length;
    return together.signs?.length && (sick === 0 || sick === apart.length) ? [together] : apart;
  }
}

function findingOf(sign: ScopedSign, incident: number, isCause: boolean, allEpisodes: boolean): Finding {
  const { code, run, env, kind, message, onset, steps, subject, figures, p_value, shownBy } = sign;
  const first = examplesOf(sign);
  const episodes = (allEpisodes ? [...new Set([...first, ...shownBy])] : first).map(({ id }) => id);
  const advice = isCause ? sign.advice : null;
  return {
    code,
    incident,
    run,
    env,
    kind,
    message,
    advice,
    onset,
    steps,
    subject,
    figures,
    p_value,
    episodes,
    episode_count: shownBy.length,
  };
}

/** The severest few, from different groups where there are enough. */
function examplesOf({ shownBy, severity = () => 0 }: Sign): Observation[] {
  let best: { episode: Observation; score: number }[] = [];
  for (const episode of shownBy) {
    const score = severity(episode);
    const rival = best.find((one) => one.episode.cluster === episode.cluster) ?? best[MAX_EXAMPLES - 1];
    if (rival && rival.score >= score) continue;
    best = [...best.filter((one) => one !== rival), { episode, score }].sort((a, b) => b.score - a.score);
  }
  return [...new Set([...best.map(({ episode }) => episode), ...shownBy.slice(0, MAX_EXAMPLES)])].slice(
    0,
    MAX_EXAMPLES,
  );
}

function reportOf(code: FindingCode, results: readonly Result[], findings: readonly Finding[]): CheckReport {
  const scopes = results.map(({ signs, detail, ...scope }) => {
    const found = findings.some(
      (one) => one.code === code && one.run === scope.run && one.env === scope.env && one.kind === scope.kind,
    );
    const status: CheckReport["status"] = !signs ? "skipped" : found ? "found" : "clear";
    return { ...scope, status, detail };
  });
  const status = (["found", "clear"] as const).find((one) => scopes.some(({ status }) => status === one)) ?? "skipped";
  return { code, status, detail: describeScopes(scopes) || "there are no episodes", scopes };
}
