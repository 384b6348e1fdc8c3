import { digestFilter, type EpisodeDigest, type EpisodeFilter } from "@episodekit/aggregates";
import type { Progress } from "./api.ts";
import { Recent } from "./recent.ts";
import type { Entry, RunIndex } from "./run-index.ts";
import { TextSearch } from "./text-search.ts";

/** The longest that one request works before it answers with what it has. */
const SLICE_MS = 150;
/** A partial result is kept this many times as long as it took, so that making results leaves time for reading. */
const RESULT_LIFETIMES = 10;
const MAX_FOLDS = 6;

/** A value that is built up from the matching episodes, and what is shown of it. */
export interface Fold<Value> {
  add(entry: Entry): unknown;
  result(): Value;
}

interface RunningFold {
  readonly fold: Fold<unknown>;
  added: number;
  shown?: { readonly added: number; readonly value: unknown; readonly goodUntil: number };
}

/**
 * The episodes of a run that a filter keeps. Each request carries the work on from where the last one left it,
 * so a large or growing run is gone through once, and a question that nobody asks any more costs nothing.
 */
export class Selection {
  readonly #index: RunIndex;
  readonly #matches: (episode: EpisodeDigest) => boolean;
  readonly #search: TextSearch | undefined;
  readonly #kept: Entry[] = [];
  readonly #folds = new Recent<RunningFold>(MAX_FOLDS);
  #examined = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(index: RunIndex, { text, ...filter }: EpisodeFilter) {
    this.#index = index;
    this.#matches = digestFilter(filter);
    this.#search = text === undefined ? undefined : new TextSearch(index, text);
  }

  /** Lets go of the file that a search has open. */
  async close(): Promise<void> {
    await this.#queue;
    await this.#search?.close();
  }

  /** The result so far of the fold called `name`, which `start` makes the first time. */
  fold<Value>(name: string, start: () => Fold<Value>): Promise<Progress & { readonly value: Value }> {
    const turn = this.#queue.then(async () => {
      await this.#examine();
      return this.#advance<Value>(this.#folds.get(name, () => ({ fold: start(), added: 0 })));
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #examine(): Promise<void> {
    const { entries } = this.#index;
    const deadline = performance.now() + SLICE_MS;
    for (; this.#examined < entries.length && performance.now() < deadline; this.#examined++) {
      const entry = entries[this.#examined] as Entry;
      const hasText = this.#search ? await this.#search.matches(entry, deadline) : true;
      if (hasText === undefined) return;
      if (hasText && this.#matches(entry.digest)) this.#kept.push(entry);
    }
  }

  #advance<Value>(running: RunningFold): Progress & { readonly value: Value } {
    const kept = this.#kept;
    const deadline = performance.now() + SLICE_MS;
    while (running.added < kept.length && performance.now() < deadline)
      running.fold.add(kept[running.added++] as Entry);

    const { progress, entries } = this.#index;
    const done = share(this.#examined, entries.length) * share(running.added, kept.length);
    const busy = progress.busy || done < 1;
    let { shown } = running;
    if (!shown || (shown.added !== running.added && (!busy || performance.now() >= shown.goodUntil))) {
      const started = performance.now();
      const value = running.fold.result();
      shown = { added: running.added, value, goodUntil: started + (performance.now() - started) * RESULT_LIFETIMES };
      running.shown = shown;
    }
    return { value: shown.value as Value, busy, fraction: progress.fraction * done };
  }
}

const share = (part: number, whole: number) => (whole === 0 ? 1 : part / whole);
