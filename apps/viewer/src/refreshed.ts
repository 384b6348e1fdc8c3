import { errorMessage } from "@episodekit/utils";

/** A reading is followed by a rest this many times as long, which leaves the machine to the run. */
const REST = 2;

/** Something that is worked out from a run's files, and again when they have changed, for as long as it is asked for. */
export class Refreshed<Value> {
  /** Undefined until the first reading has ended. */
  value: Value | undefined;
  /** How many readings have ended. */
  version = 0;
  reading = false;
  /** Why the last reading stopped, if it did. */
  failure: string | null = null;

  readonly #stampOf: () => Promise<string | undefined>;
  readonly #read: (signal: AbortSignal) => Promise<Value>;
  readonly #release: (value: Value) => Promise<void> | undefined;
  readonly #closing = new AbortController();
  #work: Promise<void> | undefined;
  #stamp: string | undefined;
  #restUntil = 0;

  /** `stampOf` gives the same for as long as the files are the same, or undefined if that cannot be known. */
  constructor(
    stampOf: () => Promise<string | undefined>,
    read: (signal: AbortSignal) => Promise<Value>,
    release: (value: Value) => Promise<void> | undefined = () => undefined,
  ) {
    [this.#stampOf, this.#read, this.#release] = [stampOf, read, release];
  }

  /** The last value, while a newer one may be on its way. Only the first has to be waited for. */
  async get(): Promise<Value> {
    const work = this.refresh();
    if (this.value === undefined) await work;
    if (this.value === undefined) throw new Error(this.failure ?? "The run has been closed.");
    return this.value;
  }

  /** Reads again if the files have changed. It never rejects. */
  refresh(): Promise<void> {
    if (this.#closing.signal.aborted || performance.now() < this.#restUntil) return Promise.resolve();
    this.#work ??= this.#readIfChanged().finally(() => {
      this.#work = undefined;
    });
    return this.#work;
  }

  async #readIfChanged(): Promise<void> {
    const [started, previous] = [performance.now(), this.value];
    try {
      const stamp = await this.#stampOf();
      if (stamp !== undefined && stamp === this.#stamp) return;
      this.reading = true;
      this.value = await this.#read(this.#closing.signal);
      [this.#stamp, this.failure] = [stamp, null];
      this.version++;
      if (previous !== undefined) await this.#release(previous);
    } catch (error) {
      this.failure = errorMessage(error);
    } finally {
      this.reading = false;
      // The first reading goes through everything, and says nothing of what the next will cost.
      if (previous !== undefined) this.#restUntil = performance.now() + REST * (performance.now() - started);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#work;
    if (this.value !== undefined) await this.#release(this.value);
  }
}
