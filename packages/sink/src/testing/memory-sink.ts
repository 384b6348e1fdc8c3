import type { Episode } from "@episodekit/schema";
import type { Batch, End, MetricsBatch, Sink } from "../contract.ts";

/** A sink that keeps what it is given, for tests of code that logs episodes. */
export interface MemorySink extends Sink {
  /** In order of arrival. A resent batch is kept once. */
  readonly batches: readonly Batch[];
  readonly episodes: readonly Episode[];
  readonly episodeIds: readonly string[];
  readonly metrics: readonly MetricsBatch[];
  /** The argument of the last `finish`. */
  readonly end: End | undefined;
}

export function memorySink({ name = "memory" }: { readonly name?: string } = {}): MemorySink {
  const batches = new Map<string, Batch>();
  let end: End | undefined;
  return {
    apiVersion: 1,
    name,
    open: () => ({
      async write(batch) {
        batches.set(batch.id, batch);
      },
      async finish(given) {
        end = given;
      },
    }),
    get batches() {
      return [...batches.values()];
    },
    get episodes() {
      return this.batches.flatMap((batch) => (batch.type === "episodes" ? batch.episodes : []));
    },
    get episodeIds() {
      return this.episodes.map(({ id }) => id);
    },
    get metrics() {
      return this.batches.filter((batch) => batch.type === "metrics");
    },
    get end() {
      return end;
    },
  };
}
