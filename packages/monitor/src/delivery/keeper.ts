import { type Committed, NO_PROGRESS, type Progress, type Refusal, type Spool } from "../spool/contract.ts";
import { Turns } from "../waiting.ts";

/** One sink's progress. The loop and the sink's own `save` both change it, each on top of the other's commits. */
export class Keeper {
  readonly #spool: Spool;
  readonly #sink: string;
  readonly #turns = new Turns();
  #committed: Committed = NO_PROGRESS;
  replaced = false;

  constructor(spool: Spool, sink: string) {
    this.#spool = spool;
    this.#sink = sink;
  }

  get progress(): Progress {
    return this.#committed.progress;
  }

  async load(): Promise<void> {
    this.#committed = await this.#spool.progress(this.#sink);
  }

  commit(changes: Partial<Progress>, refused?: readonly Refusal[]): Promise<void> {
    return this.#turns.take(async () => {
      const progress = { ...this.progress, ...changes };
      const revision = await this.#spool.commit(this.#sink, { ...this.#committed, progress }, refused);
      if (revision !== undefined) {
        this.#committed = { revision, progress };
        return;
      }
      this.replaced = true;
      throw new Error("another worker has taken over this sink");
    });
  }

  /** Resolves once the commits asked for so far have ended. */
  idle(): Promise<void> {
    return this.#turns.take(() => {});
  }
}
