import type { MetricsBatch } from "./contract.ts";

/** What `toSeries` remembers of a run. It is JSON, for the sink to keep in its state. */
export type SeriesState = {
  /** The id of the last row that was taken. */
  readonly lastRow?: string;
  /** How many values with no step were kept, and how many were left out. */
  readonly kept: number;
  readonly thinned: number;
  /** In the order in which they first logged. A list of names is their hashes, joined by spaces. */
  readonly producers: readonly {
    readonly name: string;
    /** The names that it logged before any other producer did. */
    readonly owns: string;
    /** The latest interval of time in which it logged with no step, and the names that were kept in it. */
    readonly interval: number;
    readonly seen: string;
  }[];
};

export interface SeriesOptions {
  /** How often a name with no step is kept, once thinning has begun. 300 by default, and 0 keeps every value. */
  readonly steplessSeconds?: number;
}

/** A run that logs fewer values with no step than this is never thinned. */
const ALWAYS_KEPT = 10_000;
/** The state is written with every batch, so its size has a limit. Further names belong to the first producer. */
const MAX_OWNED_NAMES = 10_000;
const DEFAULT_SECONDS = 300;

/**
 * Prepares rows of metrics for a tracker, which has one series for each name and stores every point.
 *
 * - A name belongs to the producer that logs it first. From another producer it becomes `PRODUCER/NAME`.
 * - After a run's first 10,000 values with no step, each name keeps one such value in every five minutes. A value with
 *   a step is never left out, and no row is given a step.
 *
 * The result depends only on the arguments, so return the new state with the receipt, and a resend gives the same rows.
 */
export function toSeries(
  rows: readonly MetricsBatch[],
  state: SeriesState = { kept: 0, thinned: 0, producers: [] },
  { steplessSeconds = DEFAULT_SECONDS }: SeriesOptions = {},
): { rows: MetricsBatch[]; state: SeriesState } {
  const setOf = (hashes: string) => new Set(hashes.split(" ").filter(Boolean));
  const producers = state.producers.map((it) => ({ ...it, owns: setOf(it.owns), seen: setOf(it.seen) }));
  type Producer = (typeof producers)[number];
  let { kept, thinned } = state;

  function producerOf({ producer: name = "" }: MetricsBatch): Producer {
    const known = producers.find((producer) => producer.name === name);
    const producer = known ?? { name, owns: new Set<string>(), interval: 0, seen: new Set<string>() };
    if (!known) producers.push(producer);
    return producer;
  }

  function owns(producer: Producer, hash: string): boolean {
    const owner = producers.find(({ owns }) => owns.has(hash));
    if (owner) return owner === producer;
    if (producer.owns.size >= MAX_OWNED_NAMES) return producer === producers[0];
    producer.owns.add(hash);
    return true;
  }

  function keeps(producer: Producer, hash: string, { step, time }: MetricsBatch): boolean {
    // A row with no time cannot be placed in an interval.
    if (step !== undefined || steplessSeconds === 0 || time <= 0) return true;
    const interval = Math.floor(time / steplessSeconds);
    if (interval !== producer.interval) Object.assign(producer, { interval, seen: new Set() });
    if (kept >= ALWAYS_KEPT && producer.seen.has(hash)) {
      thinned++;
      return false;
    }
    kept++;
    producer.seen.add(hash);
    return true;
  }

  // Rows come again if the monitor could not commit their receipt, which the state then already includes.
  const fresh = rows.slice(state.lastRow === undefined ? 0 : rows.findIndex(({ id }) => id === state.lastRow) + 1);
  const series = fresh.flatMap((row) => {
    const producer = producerOf(row);
    const values = Object.entries(row.values).flatMap(([name, value]) => {
      const hash = hashOf(name);
      if (!keeps(producer, hash, row)) return [];
      return [[owns(producer, hash) ? name : `${producer.name || "main"}/${name}`, value] as const];
    });
    return values.length > 0 ? [{ ...row, values: Object.fromEntries(values) }] : [];
  });

  const saved = producers.map((it) => ({ ...it, owns: [...it.owns].join(" "), seen: [...it.seen].join(" ") }));
  return { rows: series, state: { lastRow: rows.at(-1)?.id ?? state.lastRow, kept, thinned, producers: saved } };
}

/** The sentence that tells the user what `toSeries` has left out, if it has left anything out. */
export function describeThinning(state: SeriesState | undefined, options: SeriesOptions = {}): string | undefined {
  if (!state?.thinned) return undefined;
  const [thinned, all] = [state.thinned, state.thinned + state.kept].map((count) => count.toLocaleString("en-US"));
  const rule = `each name keeps one every ${options.steplessSeconds ?? DEFAULT_SECONDS} s`;
  return `${thinned} of ${all} metric values with no step were left out: ${rule}. steplessSeconds=0 keeps all`;
}

/** 52 bits of two multiplicative hashes. It is part of a stored state, so it must never change. */
function hashOf(name: string): string {
  let [high, low] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < name.length; at++) {
    high = Math.imul(high ^ name.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ name.charCodeAt(at), 0x85ebca6b);
  }
  return ((high >>> 0) * 2 ** 20 + (low >>> 12)).toString(36);
}
