import type { Usage } from "@episodekit/schema";
import type { EpisodeDigest } from "../digest/digest.ts";
import type { EpisodeOutcome } from "../digest/failure.ts";
import { EpisodeTables, range } from "./episode-tables.ts";

/** Rows of the table of traces. */
type Traces = readonly number[];

/**
 * Some episodes of the tables, in some order, and perhaps only some of their traces. Filters make one, and folds take
 * one. Its methods are the rules for one episode, which is named by its row.
 */
export class Selection {
  readonly tables: EpisodeTables;
  readonly rows: readonly number[];
  readonly #keepsTrace: ((trace: number) => boolean) | undefined;
  #traces: number[] | undefined;
  #scored: Traces | undefined;

  /** By default it has every episode. */
  constructor(
    tables: EpisodeTables,
    rows: readonly number[] = range(0, tables.sizes.episodes),
    keepsTrace?: (trace: number) => boolean,
  ) {
    this.tables = tables;
    this.rows = rows;
    this.#keepsTrace = keepsTrace;
  }

  withRows(rows: readonly number[]): Selection {
    return new Selection(this.tables, rows, this.#keepsTrace);
  }

  filter(test: (row: number) => boolean): Selection {
    return this.withRows(this.rows.filter(test));
  }

  /** The same episodes, with only the traces that pass a test. */
  withTraces(test: (trace: number) => boolean): Selection {
    const earlier = this.#keepsTrace;
    return new Selection(this.tables, this.rows, earlier ? (trace) => earlier(trace) && test(trace) : test);
  }

  /** The same episodes, with the traces of these agents only, or as they are if none are named. */
  withAgents(agents: readonly string[] | undefined): Selection {
    const { tables } = this;
    if (!agents) return this;
    return this.withTraces((trace) => agents.includes(tables.text(tables.columns.traces.agent, trace) as string));
  }

  /** The traces of all its episodes. */
  get traces(): Traces {
    if (this.#traces) return this.#traces;
    this.#traces = [];
    for (let at = 0; at < this.rows.length; at++) this.#addTraces(this.rows[at] as number, this.#traces);
    return this.#traces;
  }

  /** Those of all its traces that are `scored`. */
  get scoredTraces(): Traces {
    this.#scored ??= this.scored(this.traces);
    return this.#scored;
  }

  tracesOf(row: number): Traces {
    const { tracesStart, tracesEnd } = this.tables.columns.episodes;
    const first = tracesStart[row] as number;
    // Every fold asks this of every episode, and nearly all have one trace.
    if (tracesEnd[row] === first + 1 && !this.#keepsTrace) return [first];
    return this.#addTraces(row, []);
  }

  #addTraces(row: number, traces: number[]): Traces {
    const { tracesStart, tracesEnd } = this.tables.columns.episodes;
    for (let trace = tracesStart[row] as number; trace < (tracesEnd[row] as number); trace++) {
      if (!this.#keepsTrace || this.#keepsTrace(trace)) traces.push(trace);
    }
    return traces;
  }

  /** Those of these traces that are judged: the trainable ones, or all if none is trainable. */
  judged(traces: Traces): Traces {
    if (traces.length < 2) return traces;
    const { trainable } = this.tables.columns.traces;
    const count = countAt(trainable, traces);
    return count === 0 || count === traces.length ? traces : traces.filter((trace) => trainable[trace] === 1);
  }

  /** Those of these traces that rewards and metrics are averaged over: the judged ones that were not dropped. */
  scored(traces: Traces): Traces {
    const { dropped } = this.tables.columns.traces;
    const judged = this.judged(traces);
    return countAt(dropped, judged) === 0 ? judged : judged.filter((trace) => dropped[trace] === 0);
  }

  /** Why an episode has no reward although it has traces: every trace that it is judged by was dropped. Else null. */
  dropped(row: number): string | null {
    const traces = this.tracesOf(row);
    if (traces.length === 0 || this.scored(traces).length > 0) return null;
    return this.tables.text(this.tables.columns.traces.dropped, this.judged(traces)[0] as number);
  }

  /** The mean reward of an episode's scored traces. Null if it has none. */
  reward(row: number): number | null {
    return meanAt(this.tables.columns.traces.reward, this.scored(this.tracesOf(row)));
  }

  /** The rows of `values` that hold the scores or the metrics of an episode's scored traces. */
  values(row: number, kind: "scores" | "metrics"): number[] {
    const { scoresStart, metricsStart, valuesEnd } = this.tables.columns.traces;
    const traces = this.scored(this.tracesOf(row));
    const valuesOf = (trace: number) =>
      kind === "scores" ? range(scoresStart[trace], metricsStart[trace]) : range(metricsStart[trace], valuesEnd[trace]);
    return traces.length === 1 ? valuesOf(traces[0] as number) : traces.flatMap(valuesOf);
  }

  /** From the start of the first of these traces to the end of the last. Null if they have no times. */
  seconds(traces: Traces): number | null {
    const { start, end } = this.tables.columns.traces;
    let first = Number.POSITIVE_INFINITY;
    let last = 0;
    for (let at = 0; at < traces.length; at++) {
      const trace = traces[at] as number;
      if ((start[trace] as number) > 0) first = Math.min(first, start[trace] as number);
      last = Math.max(last, end[trace] as number);
    }
    return last >= first ? last - first : null;
  }

  usage(traces: Traces, kind: "usage" | "extraUsage" = "usage"): Usage | null {
    return this.tables.usage(this.tables.columns.traces[kind], traces);
  }

  /** How an episode and its traces ended, with their errors. */
  outcome(row: number): EpisodeOutcome {
    const { tables } = this;
    const { episodes, traces } = tables.columns;
    return {
      ok: episodes.ok[row] === 1,
      errors: tables.errors(episodes, row),
      traces: this.tracesOf(row).map((trace) => ({ ok: traces.ok[trace] === 1, errors: tables.errors(traces, trace) })),
    };
  }

  /** Those of its episodes that may have met an error. It spares building the `outcome` of the others. */
  withErrors(): Selection {
    const { episodes, traces } = this.tables.columns;
    return this.filter((row) => {
      const last = (episodes.tracesEnd[row] as number) - 1;
      const end = last < (episodes.tracesStart[row] as number) ? episodes.errorsEnd[row] : traces.errorsEnd[last];
      return end !== episodes.errorsStart[row];
    });
  }
}

let scratch: EpisodeTables | undefined;

/** One digest as row 0 of a selection, which is good until the next call. */
export function selectOne(digest: EpisodeDigest): Selection {
  scratch ??= new EpisodeTables();
  scratch.clear().add(digest);
  return new Selection(scratch);
}

export function sumAt(column: Float64Array, rows: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < rows.length; at++) sum += column[rows[at] as number] as number;
  return sum;
}

/** How many of these rows of a `flag` or `text` column are set. */
export function countAt(column: Uint8Array | Int32Array, rows: readonly number[]): number {
  let count = 0;
  for (let at = 0; at < rows.length; at++) if (column[rows[at] as number] !== 0) count++;
  return count;
}

export function meanAt(column: Float64Array, rows: readonly number[]): number | null {
  if (rows.length === 0) return null;
  const first = column[rows[0] as number] as number;
  if (rows.length === 1) return first;
  // The mean is measured from the first value, so that equal values give exactly that value and meet a threshold equal to it.
  return first + rows.reduce((sum, row) => sum + ((column[row] as number) - first), 0) / rows.length;
}
