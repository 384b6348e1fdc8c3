import type { Episode } from "@episodekit/schema";

export type Episodes = Iterable<Episode> | AsyncIterable<Episode>;

/** Rows come as the episodes do: synchronously from an array, asynchronously from a stream. */
export type Rows<From extends Episodes, Row> =
  From extends AsyncIterable<Episode> ? AsyncGenerator<Row> : Generator<Row>;

export interface StreamOptions {
  /** Told of each episode that cannot be projected, after which the stream goes on. Without it, the stream throws. */
  readonly onError?: (error: unknown, episode: Episode) => void;
}

export function streamRows<From extends Episodes, Row>(
  episodes: From,
  project: (episode: Episode) => readonly Row[],
  { onError }: StreamOptions,
): Rows<From, Row> {
  function rowsOf(episode: Episode): readonly Row[] {
    try {
      return project(episode);
    } catch (error) {
      if (!onError) throw error;
      onError(error, episode);
      return [];
    }
  }
  async function* later(source: AsyncIterable<Episode>) {
    for await (const episode of source) yield* rowsOf(episode);
  }
  function* now(source: Iterable<Episode>) {
    for (const episode of source) yield* rowsOf(episode);
  }
  const source: Episodes = episodes;
  return (Symbol.asyncIterator in source ? later(source) : now(source)) as Rows<From, Row>;
}
