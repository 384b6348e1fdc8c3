// Reading whole episodes, with the duplicates and superseded ones left out as the tables leave them out.
import { type EpisodeItem, readRun, type SavedRun } from "@episodekit/reader";
import { type Contexts, contextOf, isOutdated, launchesOf } from "./contexts.ts";
import { copyStream } from "./copy-stream.ts";
import { SeenEpisodes, signatureOf } from "./duplicates.ts";
import { itemFilter, namesLaunches, prepareFilter } from "./filter.ts";
import { needsItsEnd, Source } from "./source.ts";
import type { EpisodesOptions, FoldOptions } from "./types.ts";

/**
 * Readies a reading of whole episodes, which must take the `runs` that this gives, and `close` it. If launches matter,
 * the tables are read first, and a stream is copied to a file for that.
 */
export async function prepareReading(source: Source, question: FoldOptions & Pick<EpisodesOptions, "follow">) {
  await prepareFilter(question);
  const { runs: given = source.runs, follow } = question;
  const [labels, named] = [await source.labels(), namesLaunches(question)];
  const matters = (run: SavedRun) => !follow && (named || needsItsEnd(run, question, given));
  const copies = new Map(given.filter((run) => run.path === "-" && matters(run)).map((run) => [run, copyStream(run)]));
  const close = () => Promise.all([...copies.values()].map((copy) => copy.close()));
  const runs = given.map((run) => copies.get(run)?.run ?? run);
  const index = copies.size === 0 && source.options.index;
  const quiet = new Source(runs.filter(matters), { ...source.options, index, labels: undefined, onProblem: undefined });
  try {
    await Promise.all([...copies.values()].map((copy) => copy.ended));
    const contexts = await quiet.ask({ ids: true }, ({ snapshot }): Contexts => {
      return { labels, launches: launchesOf(snapshot, named), annotatedCopies: snapshot.annotatedCopies };
    });
    return { runs, contexts, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Whole episodes, from the serial reader. */
export async function* wholeEpisodes(source: Source, options: EpisodesOptions): AsyncGenerator<EpisodeItem> {
  const { occurrences = new Map(), exact, follow, ended, signal, includeDuplicates } = options;
  const { rules, parquet } = source.options;
  const { runs, contexts, close } = await prepareReading(source, options);
  const [wanted, seen] = [itemFilter({ ...options, rules }), new SeenEpisodes()];
  const takesSuperseded = options.includeSuperseded || namesLaunches(options);
  const onBytes = (bytes: number) => {
    source.progress.bytes += bytes;
  };
  try {
    for (const run of runs) {
      for await (const item of readRun(run, { occurrences, exact, follow, ended, signal, parquet, onBytes })) {
        if (item.type === "problem") {
          await source.report(item);
          continue;
        }
        source.progress.episodes++;
        source.progress.nonFinite += item.nonFinite ?? 0;
        const { episode } = item;
        const signature = signatureOf(episode);
        const context = contextOf(contexts, run, episode, signature);
        if (context.labels) source.labelled.add(episode.id);
        const outdated = isOutdated(contexts, run.label, episode, signature);
        if (!includeDuplicates && (outdated || !seen.add(episode.id, signature))) source.progress.duplicates++;
        else if (context.superseded && !takesSuperseded) source.progress.superseded++;
        else if (wanted && !wanted(item, context)) source.progress.filtered++;
        else yield item;
      }
    }
    await source.countUnmatchedLabels();
  } finally {
    await close();
  }
}
