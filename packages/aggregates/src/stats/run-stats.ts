import { exactObject } from "@episodekit/schema";
import type { EpisodeDigest } from "../digest/digest.ts";
import { episodeTotals } from "../digest/totals.ts";
import type { FieldName } from "../fields.ts";
import { Distribution, type DistributionReport } from "./distribution.ts";
import { type ErrorGroup, ErrorGroups } from "./error-groups.ts";
import { type Figures, FigureTally } from "./figures.ts";
import { type GroupFigures, Grouping } from "./grouping.ts";
import { increment } from "./maps.ts";
import { type ScoreFigures, Scores, type ScoresSnapshot } from "./scores.ts";

export interface StatsOptions {
  /** The breakdowns to report. Each takes a little memory for every task in every group. */
  readonly by?: readonly FieldName[] | undefined;
  /** An episode passes if it is ok and its reward is at least this. The default is 1. */
  readonly passThreshold?: number | undefined;
}

export interface StatsReport extends Figures, ScoreFigures {
  readonly pass_threshold: number;
  /** From the first trace's start to the last one's end. Null if the records have no times. */
  readonly wall_seconds: number | null;
  /** How many traces ended for each reason. */
  readonly stop_conditions: Readonly<Record<string, number>>;
  /** How many traces were dropped for each reason. */
  readonly dropped_reasons: Readonly<Record<string, number>>;
  /** The reward is that of each scored trace. The others are of each episode that has a trace. */
  readonly distributions: Readonly<Record<"reward" | "turns" | "total_tokens" | "seconds", DistributionReport | null>>;
  readonly errors: readonly ErrorGroup[];
  readonly by: { readonly [Name in FieldName]?: readonly GroupFigures[] };
}

declare const opaque: unique symbol;

/** The state of a `RunStats`, as data that `postMessage` can carry to a thread of the same release. */
export interface StatsSnapshot {
  readonly [opaque]: true;
}

interface State {
  readonly figures: FigureTally;
  readonly errors: ErrorGroups;
  readonly spreads: Record<(typeof SPREADS)[number], Distribution>;
  readonly stops: Map<string, number>;
  readonly dropReasons: Map<string, number>;
  readonly passThreshold: number;
  readonly span: { start: number; end: number };
  readonly groupings: readonly Grouping[];
}

type Snapshot = State & StatsSnapshot & Record<"trainable" | "fixed", ScoresSnapshot>;

const SPREADS = ["turns", "totalTokens", "seconds"] as const;

/** Works out a run's statistics one episode at a time. Its size grows with the tasks and groups, not with the episodes. */
export class RunStats {
  readonly #scores = { trainable: new Scores(), fixed: new Scores() };
  readonly #state: State;

  constructor({ by = [], passThreshold = 1 }: StatsOptions = {}) {
    this.#state = {
      figures: new FigureTally(),
      errors: new ErrorGroups(),
      spreads: { turns: new Distribution(), totalTokens: new Distribution(), seconds: new Distribution() },
      stops: new Map(),
      dropReasons: new Map(),
      passThreshold,
      span: { start: Number.POSITIVE_INFINITY, end: 0 },
      groupings: [...new Set(by)].map((dimension) => new Grouping(dimension)),
    };
  }

  add(episode: EpisodeDigest): this {
    const { figures, errors, spreads, stops, dropReasons, groupings, passThreshold } = this.#state;
    figures.add(episode, passThreshold);
    errors.add(episode);
    for (const grouping of groupings) grouping.add(episode, passThreshold);
    if (episode.traces.length === 0) return this;

    const totals = episodeTotals(episode);
    for (const name of SPREADS) spreads[name].add(totals[name] ?? Number.NaN);
    for (const trace of episode.traces) {
      if (trace.dropped != null) increment(dropReasons, trace.dropped);
      else this.#scores[trace.trainable ? "trainable" : "fixed"].add(trace);
      if (trace.stopCondition !== null) increment(stops, trace.stopCondition);
      this.#widenSpan(trace);
    }
    return this;
  }

  /** A copy of everything that has been added, for `merge`. */
  snapshot(): StatsSnapshot {
    const { trainable, fixed } = this.#scores;
    return structuredClone({ ...this.#state, trainable: trainable.snapshot(), fixed: fixed.snapshot() } as Snapshot);
  }

  /** Adds the episodes of another `RunStats`, and throws if that was given other options. */
  merge(snapshot: StatsSnapshot): this {
    const other = snapshot as Snapshot;
    const { figures, errors, spreads, stops, dropReasons, groupings, passThreshold } = this.#state;
    const dimensions = (all: readonly Grouping[]) => all.map((grouping) => grouping.dimension).join();
    if (dimensions(other.groupings) !== dimensions(groupings)) {
      throw new TypeError("Cannot merge statistics that were broken down by different dimensions.");
    }
    if (other.passThreshold !== passThreshold) {
      throw new TypeError(
        `Cannot merge statistics with a pass threshold of ${other.passThreshold} into those with ${passThreshold}.`,
      );
    }
    figures.merge(other.figures);
    errors.merge(other.errors);
    for (const name of SPREADS) spreads[name].merge(other.spreads[name]);
    for (const [index, grouping] of other.groupings.entries()) groupings[index]?.merge(grouping);
    for (const [name, count] of other.stops) increment(stops, name, count);
    for (const [reason, count] of other.dropReasons) increment(dropReasons, reason, count);
    this.#widenSpan(other.span);
    this.#scores.trainable.merge(other.trainable);
    this.#scores.fixed.merge(other.fixed);
    return this;
  }

  #widenSpan({ start, end }: State["span"]): void {
    const { span } = this.#state;
    if (start > 0 && start < span.start) span.start = start;
    if (end > span.end) span.end = end;
  }

  report(): StatsReport {
    const { figures, errors, spreads, stops, dropReasons, span, groupings, passThreshold } = this.#state;
    const { reward, ...scores } = this.#scores[figures.scored()].report();
    return {
      ...figures.report(),
      pass_threshold: passThreshold,
      ...scores,
      wall_seconds: span.end >= span.start ? span.end - span.start : null,
      stop_conditions: commonestFirst(stops),
      dropped_reasons: commonestFirst(dropReasons),
      distributions: {
        reward,
        turns: spreads.turns.report(),
        total_tokens: spreads.totalTokens.report(),
        seconds: spreads.seconds.report(),
      },
      errors: errors.report(),
      by: Object.fromEntries(groupings.map((grouping) => [grouping.dimension, grouping.report()])),
    };
  }
}

function commonestFirst(counts: ReadonlyMap<string, number>): Record<string, number> {
  return exactObject([...counts].sort(([, a], [, b]) => b - a)) as Record<string, number>;
}
