import { setImmediate as nextTurn } from "node:timers/promises";
import { digestFilter, type EpisodeDigest, type EpisodeFilter } from "@episodekit/aggregates";
import { type BrowseFold, withAgents } from "@episodekit/aggregates/internal";
import { briefly } from "./follower.ts";
import type { Snapshot } from "./snapshot.ts";

/** A fold that nobody has asked about for this long pauses. */
const IDLE_MS = 5000;
/** A result is kept this many times as long as it took, so that making results leaves time for the rest. */
const RESULT_LIFETIMES = 10;

export interface FoldResult<Value> {
  readonly value: Value;
  /** What the positions in the value refer to. */
  readonly snapshot: Snapshot;
  /** How many of its episodes the value covers. */
  readonly covered: number;
  /** How many of those the filter kept. */
  readonly kept: number;
  readonly complete: boolean;
}

interface State<Value> {
  readonly fold: BrowseFold<Value>;
  readonly variant: string;
  snapshot: Snapshot;
  covered: number;
  kept: number;
}

/** One fold over a run that changes. It goes on where it was if episodes were only added, and otherwise starts again. */
export class RunningFold<Value> {
  readonly #wanted: (digest: EpisodeDigest) => boolean;
  readonly #agents: EpisodeFilter["agents"];
  #state: State<Value> | undefined;
  #result: (FoldResult<Value> & { fold: BrowseFold<Value>; goodUntil: number }) | undefined;
  #work: Promise<void> | undefined;
  #askedAt = 0;

  constructor(filter: Omit<EpisodeFilter, "text">) {
    this.#wanted = digestFilter(filter);
    this.#agents = filter.agents;
  }

  get working(): boolean {
    return this.#work !== undefined;
  }

  /** The last complete result, or until there is one, the result so far. Another `variant` needs another fold. */
  async ask(snapshot: Snapshot, start: () => BrowseFold<Value>, variant: string): Promise<FoldResult<Value>> {
    this.#askedAt = performance.now();
    let state = this.#state;
    if (!state || (!this.#work && (state.variant !== variant || state.snapshot.lineage !== snapshot.lineage))) {
      state = { fold: start(), variant, snapshot, covered: 0, kept: 0 };
    }
    this.#state = state;
    this.#work ??= this.#advance(Object.assign(state, { snapshot })).finally(() => {
      this.#work = undefined;
    });
    await briefly(this.#work);
    const result = this.#result;
    return result && (result.complete || performance.now() < result.goodUntil) ? result : this.#conclude(state, false);
  }

  async #advance(state: State<Value>): Promise<void> {
    const { fold, snapshot } = state;
    while (state.covered < snapshot.counts.episodes) {
      if (performance.now() > this.#askedAt + IDLE_MS) return;
      for (const { value } of snapshot.blockFrom(state.covered)) {
        const { digest, signals } = value;
        if (digest && this.#wanted(digest)) {
          fold.add(withAgents(digest, this.#agents), state.covered, signals);
          state.kept++;
        }
        state.covered++;
      }
      await nextTurn();
    }
    if (snapshot.complete) this.#conclude(state, true);
  }

  #conclude({ fold, snapshot, covered, kept }: State<Value>, complete: boolean): FoldResult<Value> {
    const [started, last] = [performance.now(), this.#result];
    const value = last?.fold === fold && last.covered === covered ? last.value : fold.result();
    const goodUntil = started + (performance.now() - started) * RESULT_LIFETIMES;
    this.#result = { value, snapshot, covered, kept, complete, fold, goodUntil };
    return this.#result;
  }
}
