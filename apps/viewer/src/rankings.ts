import { existsSync } from "node:fs";
import { type Dataset, openDataset, type RankQuestion } from "@episodekit/dataset";
import type { SavedRun } from "@episodekit/reader";
import { LRUCache } from "lru-cache";
import type { Ranking } from "./api.ts";
import type { OpenRunOptions } from "./open-run.ts";
import { Refreshed } from "./refreshed.ts";

const MAX_QUESTIONS = 4;

/** The runs that are listed now, by id. Each must be a file or a folder. */
type ListRuns = () => ReadonlyMap<string, SavedRun>;

/** The leaderboards of all the runs. Each is worked out again when a run has changed or started. */
export class Rankings {
  readonly #list: ListRuns;
  readonly #options: OpenRunOptions;
  readonly #closings = new Set<Promise<void>>();
  readonly #asked = new LRUCache<string, Refreshed<Ranking>>({
    max: MAX_QUESTIONS,
    dispose: (ranking) => {
      const closing = ranking.close().then(() => void this.#closings.delete(closing));
      this.#closings.add(closing);
    },
  });

  constructor(list: ListRuns, options: OpenRunOptions) {
    this.#list = list;
    this.#options = options;
  }

  get(question: RankQuestion): Promise<Ranking> {
    const key = JSON.stringify(question);
    const stamp = async () => (await openDataset([...this.#present().values()], this.#options)).stamp();
    const ranking = this.#asked.get(key) ?? new Refreshed(stamp, (signal) => this.#rank(question, signal));
    this.#asked.set(key, ranking);
    return ranking.get();
  }

  /** A run that has been deleted stays listed, and must not keep the others from being ranked. */
  #present(): Map<string, SavedRun> {
    return new Map([...this.#list()].filter(([, run]) => existsSync(run.path)));
  }

  async #rank(question: RankQuestion, signal: AbortSignal): Promise<Ranking> {
    const runs = this.#present();
    const idOf = new Map([...runs].map(([id, run]) => [run.label, id]));
    const dataset = await openDataset([...runs.values()], { ...this.#options, signal });
    const { rejected: _, rows, ...answer } = await dataset.rank(question);
    return {
      ...answer,
      rows: rows.map((row) => ({ ...row, runs: row.runs.flatMap((label) => idOf.get(label) ?? []) })),
      environments: [...(await environmentsOf(dataset))].map(([run, names]) => [idOf.get(run.label) ?? "", [...names]]),
    };
  }

  async close(): Promise<void> {
    this.#asked.clear();
    await Promise.all(this.#closings);
  }
}

/** A run's own description has only the environments of its config, or of its first records. */
async function environmentsOf(dataset: Dataset): Promise<Map<SavedRun, Set<string>>> {
  const snapshot = await dataset.snapshot();
  const found = new Map(dataset.runs.map((run) => [run, new Set<string>()]));
  for (let row = 0; row < snapshot.tables.sizes.episodes; row++)
    found.get(snapshot.run(row))?.add(snapshot.tables.env(row));
  await snapshot.close();
  return found;
}
