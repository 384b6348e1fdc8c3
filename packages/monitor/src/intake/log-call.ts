import { snapshot } from "@episodekit/schema/exact";
import { errorMessage } from "@episodekit/utils";
import { copyError, type Warn } from "../warning.ts";
import type { LoggedEpisode } from "./queue.ts";

/** What became of the episodes of one `log`. The three add up to the number given. */
export interface LogReceipt {
  /** Now in the spool. */
  readonly accepted: number;
  /** Logged before, and not queued again. */
  readonly repeated: number;
  /** Those that no sink will get, each with its place among the episodes given. */
  readonly rejected: readonly { readonly index: number; readonly id?: string; readonly reason: string }[];
}

interface LogCallOptions extends Pick<LoggedEpisode, "kind" | "step"> {
  readonly redact: (text: string) => string;
  /** Told of each episode that is not valid. */
  readonly onRejected: Warn;
}

/** One call of `log`: copies its episodes, and keeps their receipt. */
export class LogCall {
  readonly #options: LogCallOptions;
  readonly #counts = { accepted: 0, repeated: 0 };
  readonly #rejected: LogReceipt["rejected"][number][] = [];
  #given = 0;

  constructor(options: LogCallOptions) {
    this.#options = options;
  }

  get receipt(): LogReceipt {
    return { ...this.#counts, rejected: this.#rejected.toSorted((a, b) => a.index - b.index) };
  }

  /**
   * Copies a value at once, since the caller may change it without waiting for `log`. The list is empty if the value
   * cannot be read, and it is then rejected.
   */
  copy(value: unknown): LoggedEpisode[] {
    const index = this.#given++;
    const { kind, step } = this.#options;
    let givenId: string | undefined;
    const onRejected = (error: unknown, id = givenId) => this.#reject(index, id, error);
    const onStored: LoggedEpisode["onStored"] = (outcome, id) => {
      if (outcome === "dropped") this.#rejected.push({ index, id, reason: "the spool is full, or cannot be written" });
      else this.#counts[outcome]++;
    };
    try {
      const { id } = Object(value);
      if (typeof id === "string") givenId = id;
      const copy = value instanceof Uint8Array ? Buffer.from(value) : snapshot(value);
      return [{ type: "episode", kind, step, value: copy, onStored, onRejected }];
    } catch (error) {
      onRejected(error);
      return [];
    }
  }

  /** Rejects the episode that a list should have given, where it threw instead. */
  rejectNext(error: unknown): void {
    this.#reject(this.#given++, undefined, error);
  }

  #reject(index: number, id: string | undefined, error: unknown): void {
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
