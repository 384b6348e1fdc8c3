import { snapshot } from "@episodekit/schema/internal";
import { errorMessage } from "@episodekit/utils";
import type { Item } from "../session.ts";
import { copyError, type Warn } from "../warning.ts";
import type { Admitted } from "./admit.ts";

/** What became of the episodes of one `log`. The three add up to the number given. */
export interface LogReceipt {
  /** Now in the spool. */
  readonly accepted: number;
  /** Logged before, and not queued again. */
  readonly repeated: number;
  /** Those that no sink will get, each with its place among the episodes given. */
  readonly rejected: readonly { readonly index: number; readonly id?: string; readonly reason: string }[];
}

/** How much of an array is copied before `log` returns: a few milliseconds' work. */
const COPY_BUDGET = 100_000;

/** An episode that `log` was given. `read` gives it as it was then, or throws why that cannot be done. */
export interface Captured {
  readonly index: number;
  readonly id?: string;
  readonly read: () => unknown;
}

interface LogCallOptions {
  readonly redact: (text: string) => string;
  /** Told of each episode that is not valid. */
  readonly onRejected: Warn;
}

/** One call of `log`: copies its episodes, and keeps their receipt. */
export class LogCall {
  readonly #options: LogCallOptions;
  readonly #counts = { accepted: 0, repeated: 0 };
  readonly #rejected: LogReceipt["rejected"][number][] = [];
  readonly #budget = { left: COPY_BUDGET };
  #given = 0;

  constructor(options: LogCallOptions) {
    this.#options = options;
  }

  get receipt(): LogReceipt {
    return { ...this.#counts, rejected: this.#rejected.toSorted((a, b) => a.index - b.index) };
  }

  /**
   * Copies a value at once, since the caller may change it without waiting for `log`. Copying a whole training step
   * would hold the event loop, so with `canDefer`, what exceeds the budget is copied when its turn comes.
   */
  capture(value: unknown, { canDefer = false } = {}): Captured {
    const index = this.#given++;
    let id: string | undefined;
    try {
      id = idOf(value);
      if (canDefer && this.#budget.left <= 0) return { index, id, read: () => this.#copyLate(value, id) };
      const copy = snapshot(value, this.#budget);
      return { index, id, read: () => copy };
    } catch (error) {
      return { index, id, read: throwing(error) };
    }
  }

  #copyLate(value: unknown, id: string | undefined): unknown {
    if (idOf(value) === id) return snapshot(value, this.#budget);
    throw new Error("its object was reused before it had been read. Await log when you give it a long array");
  }

  /** Takes the place of the episode that a list threw instead of giving. */
  captureFailure(error: unknown): Captured {
    return { index: this.#given++, read: throwing(error) };
  }

  /** The items for the spool's queue. It yields undefined between steps, and never throws. */
  *items(
    episodes: Captured[],
    admit: (value: unknown) => Generator<undefined, Admitted | undefined>,
  ): Generator<Item | undefined> {
    // Each copy is taken off the list, so that it can be collected while the others wait.
    episodes.reverse();
    for (let episode = episodes.pop(); episode; episode = episodes.pop()) {
      const { index, id } = episode;
      try {
        const admitted = yield* admit(episode.read());
        if (!admitted) this.#counts.repeated++;
        yield admitted && { ...admitted, onStored: (outcome) => this.#stored(outcome, index, admitted.record.id) };
      } catch (error) {
        this.reject({ index, id }, error);
        yield;
      }
    }
  }

  #stored(outcome: "accepted" | "repeated" | "dropped", index: number, id: string): void {
    if (outcome === "dropped") this.#rejected.push({ index, id, reason: "the spool is full, or cannot be written" });
    else this.#counts[outcome]++;
  }

  reject({ index, id }: Pick<Captured, "index" | "id">, error: unknown): void {
    const reason = errorMessage(error);
    this.#rejected.push({ index, ...(id !== undefined && { id }), reason: this.#options.redact(reason) });
    const message = `${id === undefined ? "An episode" : `Episode ${id}`} was not logged: ${reason}`;
    this.#options.onRejected({
      code: "invalid",
      message,
      ...(id !== undefined && { episode: id }),
      cause: copyError(error),
    });
  }
}

function idOf(value: unknown): string | undefined {
  const { id } = Object(value);
  return typeof id === "string" ? id : undefined;
}

const throwing = (error: unknown) => () => {
  throw error;
};
