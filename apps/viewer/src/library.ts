import type { EpisodeFilter } from "@episodekit/aggregates";
import type { SavedRun } from "@episodekit/reader";
import { HTTPException } from "hono/http-exception";
import type { RunName } from "./api.ts";
import { Recent } from "./recent.ts";
import { type IndexOptions, RunIndex } from "./run-index.ts";
import { Selection } from "./selection.ts";

const MAX_SELECTIONS = 8;

/** The runs that the viewer was given. A request names one by its id, never by a path. */
export class Library {
  readonly #runs = new Map<string, SavedRun>();
  readonly #indexes = new Map<string, RunIndex>();
  readonly #selections = new Recent<Selection>(MAX_SELECTIONS, (selection) => selection.close());
  readonly #closing = new AbortController();
  readonly #options: IndexOptions;

  constructor(runs: readonly SavedRun[], options: Omit<IndexOptions, "signal">) {
    this.#options = { ...options, signal: this.#closing.signal };
    for (const run of runs) {
      // The name, so that a link works for anyone who views the same run, wherever it is kept.
      const name = run.name || "run";
      let id = name;
      for (let copy = 2; this.#runs.has(id); copy++) id = `${name} (${copy})`;
      this.#runs.set(id, run);
    }
  }

  get names(): RunName[] {
    return [...this.#runs].map(([id, { model = null, environments }]) => ({ id, model, environments }));
  }

  /** A run is read from the first time that it is asked for. */
  index(id = ""): RunIndex {
    const run = this.#runs.get(id);
    if (!run) throw new HTTPException(404, { message: `This viewer was not given a run called "${id}".` });
    const index = this.#indexes.get(id) ?? new RunIndex(run, this.#options);
    this.#indexes.set(id, index);
    return index;
  }

  selection(id: string | undefined, filter: EpisodeFilter): Selection {
    const index = this.index(id);
    return this.#selections.get(JSON.stringify([id, filter]), () => new Selection(index, filter));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#selections.values.map((selection) => selection.close()));
    await Promise.all([...this.#indexes.values()].map((index) => index.stopped));
  }
}
