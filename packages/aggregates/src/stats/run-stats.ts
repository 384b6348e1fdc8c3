import { exactObject } from "@episodekit/schema/exact";
import type { EpisodeDigest } from "../digest/digest.ts";
import { combinedFields, type FieldName, fieldOf } from "../fields.ts";
import type { TablesData } from "../tables/columns.ts";
import { EpisodeTables } from "../tables/episode-tables.ts";
import { Selection, sumAt } from "../tables/selection.ts";
import { type DistributionReport, distributionOf } from "./distribution.ts";
import { type ErrorGroup, errorGroups } from "./error-groups.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { type GroupFigures, groupFigures, groupsOf } from "./grouping.ts";
import { increment } from "./maps.ts";
import { type ScoreFigures, scoreFigures } from "./scores.ts";
import type { FigureOptions } from "./task-figures.ts";

export interface StatsOptions extends FigureOptions {
  /** The breakdowns to report. One such as `model+env` has a group for each combination. */
  readonly by?: readonly FieldName[] | undefined;
}

/** The fields that these options name. */
export function statsFields({ by = [], passOn, clusterBy }: StatsOptions): FieldName[] {
  return [...by.flatMap(combinedFields), passOn, clusterBy].filter((name) => name !== undefined);
}

export interface StatsReport extends Figures, ScoreFigures {
  readonly pass_threshold: number;
  readonly pass_on: FieldName;
  readonly cluster_by: FieldName;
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

/** The statistics of a selection. `idOf` gives the id of the episode at a row, for the examples of errors. */
export function statsOf(
  selection: Selection,
  options: StatsOptions = {},
  idOf = (row: number) => selection.tables.columns.episodes.id.at(row),
): StatsReport {
  const { by = [], passThreshold = 1, passOn = "reward", clusterBy = "task" } = options;
  const { tables, rows, traces } = selection;
  const { stopCondition, dropped } = tables.columns.traces;
  const [figures, scores] = [figuresOf(selection, options), scoreFigures(selection)];
  const breakdown = (field: FieldName) =>
    groupsOf(selection, field).map((group) => {
      const isWhole = group.selection.rows.length === rows.length && group.selection.traces.length === traces.length;
      return isWhole ? groupFigures(group, options, figures, scores) : groupFigures(group, options);
    });
  // These come before the one long call of `seconds`. After it, V8 would deoptimise each of their short ones.
  const distributions = distributionsOf(selection, figures);
  return {
    ...figures,
    pass_threshold: passThreshold,
    pass_on: passOn,
    cluster_by: clusterBy,
    ...scores,
    wall_seconds: selection.seconds(traces),
    stop_conditions: commonestFirst(selection, stopCondition),
    dropped_reasons: commonestFirst(selection, dropped),
    distributions,
    errors: errorGroups(selection, idOf),
    by: Object.fromEntries([...new Set(by)].map((field) => [field, breakdown(field)])),
  };
}

function distributionsOf(selection: Selection, figures: Figures): StatsReport["distributions"] {
  const columns = selection.tables.columns.traces;
  const perEpisode = () => new Float64Array(selection.rows.length).fill(Number.NaN);
  const [turns, tokens, seconds] = [perEpisode(), perEpisode(), perEpisode()];
  selection.rows.forEach((row, at) => {
    const traces = selection.tracesOf(row);
    if (traces.length === 0) return;
    turns[at] = sumAt(columns.turns, traces);
    tokens[at] = sumAt(columns.totalTokens, traces);
    seconds[at] = selection.seconds(traces) ?? Number.NaN;
  });
  const rewards = new Float64Array(selection.scoredTraces.map((trace) => columns.reward[trace] as number));
  return {
    reward: figures.avg_reward === null ? null : distributionOf(rewards),
    turns: distributionOf(turns),
    total_tokens: figures.usage && distributionOf(tokens),
    seconds: distributionOf(seconds),
  };
}

/** How many traces have each text of a column. */
function commonestFirst({ tables, traces }: Selection, column: Int32Array): Record<string, number> {
  const counts = new Map<string, number>();
  traces.forEach((trace) => {
    if (column[trace] !== 0) increment(counts, tables.text(column, trace) as string);
  });
  return exactObject([...counts].sort(([, a], [, b]) => b - a)) as Record<string, number>;
}

/** The episodes of a `RunStats`, as data that `postMessage` can carry to a thread of the same release. */
export type StatsSnapshot = TablesData;

/** Works out a run's statistics from its episodes' digests. It keeps a few hundred bytes of each. */
export class RunStats {
  readonly #tables = new EpisodeTables();
  readonly #options: StatsOptions;

  constructor(options: StatsOptions = {}) {
    for (const field of statsFields(options)) fieldOf(field);
    this.#options = options;
  }

  add(episode: EpisodeDigest): this {
    this.#tables.add(episode);
    return this;
  }

  /** A copy of everything that has been added, for `merge`. */
  snapshot(): StatsSnapshot {
    return this.#tables.data();
  }

  /** Adds the episodes of another `RunStats`, whatever its options were. */
  merge(snapshot: StatsSnapshot): this {
    this.#tables.append(snapshot);
    return this;
  }

  report(): StatsReport {
    return statsOf(new Selection(this.#tables), this.#options);
  }
}
