// What is known of episodes from outside their records, for the readings that take whole episodes and no tables.
import type { EpisodeContext, RunName } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { copyKey } from "./duplicates.ts";
import type { Labels } from "./labels.ts";
import type { Snapshot } from "./tables/snapshot.ts";

/** Plain data, which can be sent to a thread. */
export interface Contexts {
  readonly labels: Labels;
  /** By `copyKey`. An episode that is not here is of the first launch, and stands. */
  readonly launches: ReadonlyMap<string, Pick<EpisodeContext, "attempt" | "superseded">>;
  readonly annotatedCopies: ReadonlyMap<string, string>;
}

/** Whether a later run has a copy of the episode with more annotations, which counts in its place. */
export const isOutdated = ({ annotatedCopies }: Contexts, label: string, { id }: Episode, signature: number) =>
  annotatedCopies.size > 0 && (annotatedCopies.get(copyKey(id, signature)) ?? label) !== label;

/** The launches of a whole snapshot's episodes. Without `attempts`, it has only those that are superseded. */
export function launchesOf(snapshot: Snapshot, attempts: boolean): Contexts["launches"] {
  const { attempt, superseded } = snapshot.tables.columns.episodes;
  const { rows } = snapshot.distinct().filter((row) => superseded[row] === 1 || (attempts && attempt[row] !== 1));
  return new Map(
    rows.map((row) => [snapshot.copyKey(row), { attempt: attempt[row], superseded: superseded[row] === 1 }]),
  );
}

export function contextOf(
  { labels, launches }: Contexts,
  run: RunName,
  { id }: Episode,
  signature: number,
): EpisodeContext {
  // The tables give an episode whose id was derived the signature 0.
  const launch = launches.size > 0 ? (launches.get(copyKey(id, signature)) ?? launches.get(copyKey(id, 0))) : undefined;
  return { run, attempt: launch?.attempt ?? 1, superseded: launch?.superseded ?? false, labels: labels.get(id) };
}
