import {
  type EpisodeItem,
  type MetricsItem,
  type ProblemItem,
  readMetrics,
  readRun,
  type SavedRun,
} from "@episodekit/reader";
import type { PushOptions } from "./types.ts";

/** One run's episodes and metrics, after the filter, with a count of what could not be read. */
export class RunSource {
  rejected = 0;
  #bytes = 0;
  readonly #run: SavedRun;
  readonly #options: PushOptions;

  constructor(run: SavedRun, options: PushOptions) {
    this.#run = run;
    this.#options = options;
  }

  /** The share of the run that has been read, if its size is known. */
  get fraction(): number | undefined {
    return this.#run.size > 0 && !this.#options.follow ? this.#bytes / this.#run.size : undefined;
  }

  async *episodes(): AsyncGenerator<EpisodeItem> {
    const { filter, follow, signal, parquet } = this.#options;
    const onBytes = (bytes: number) => {
      this.#bytes += bytes;
    };
    for await (const item of readRun(this.#run, { follow, signal, parquet, onBytes })) {
      if (item.type === "problem") await this.#reject(item);
      else if (!filter || filter(item)) yield item;
    }
  }

  async *metrics(): AsyncGenerator<MetricsItem> {
    for await (const item of readMetrics(this.#run, { signal: this.#options.signal })) {
      if (item.type === "problem") await this.#reject(item);
      else yield item;
    }
  }

  async #reject(problem: ProblemItem): Promise<void> {
    this.rejected++;
    await this.#options.onProblem?.(problem);
  }
}
