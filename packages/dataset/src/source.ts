import { digestEpisode } from "@episodekit/aggregates";
import { type EpisodeItem, readRun, type SavedRun } from "@episodekit/reader";
import { itemFilter } from "./filter.ts";
import { parquetRows } from "./parquet-rows.ts";
import type { DatasetOptions, EpisodesOptions, Fold, Folded, FoldOptions } from "./types.ts";

/** What one question did not get to see. */
export interface Skipped {
  rejected: number;
  filtered: number;
}

/** The runs of a dataset, and the ways through them that its questions share. */
export class Source {
  readonly runs: readonly SavedRun[];
  readonly options: DatasetOptions;
  readonly progress = { episodes: 0, rejected: 0, filtered: 0, bytes: 0 };

  constructor(runs: readonly SavedRun[], options: DatasetOptions) {
    this.runs = runs;
    this.options = options;
  }

  async fold<Result>(fold: Fold<Result>, options: FoldOptions): Promise<Folded<Result>> {
    const skipped = { rejected: 0, filtered: 0 };
    const [{ rules }, { taskField }] = [this.options, options];
    for await (const { episode, kind, step, ...origin } of this.episodes(options, skipped)) {
      fold.add(digestEpisode(episode, { rules, kind, step, taskField }), origin);
    }
    return { result: fold.result(), ...skipped };
  }

  /** Whole episodes, from the serial reader. */
  async *episodes(
    options: EpisodesOptions,
    skipped: Skipped = { rejected: 0, filtered: 0 },
  ): AsyncGenerator<EpisodeItem & { readonly run: SavedRun }> {
    const { runs = this.runs, occurrences = new Map(), exact, follow, settleMs, signal } = options;
    const { progress } = this;
    const wanted = itemFilter({ ...options, rules: this.options.rules });
    const onBytes = (bytes: number) => {
      progress.bytes += bytes;
    };
    for (const run of runs) {
      const reading = { occurrences, exact, follow, settleMs, signal, onBytes, parquet: parquetRows };
      for await (const item of readRun(run, reading)) {
        if (item.type === "problem") {
          for (const counts of [progress, skipped]) counts.rejected++;
          await this.options.onProblem?.(item);
          continue;
        }
        progress.episodes++;
        if (!wanted || wanted(item)) yield Object.assign(item, { run });
        else for (const counts of [progress, skipped]) counts.filtered++;
      }
    }
  }
}
