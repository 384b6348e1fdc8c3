import pLimit from "p-limit";
import { type Committed, NO_PROGRESS, type RejectedEpisode, type SinkProgress, type Spool } from "../spool/contract.ts";

/** One sink's progress. The loop and the sink's own `save` both change it, each on top of the other's commits. */
export class ProgressStore {
  readonly #spool: Spool;
  readonly #sink: string;
  readonly #mutex = pLimit(1);
  #committed: Committed = NO_PROGRESS;
  replaced = false;

  constructor(spool: Spool, sink: string) {
    this.#spool = spool;
    this.#sink = sink;
  }

  get progress(): SinkProgress {
    return this.#committed.progress;
  }

  async load(): Promise<void> {
    this.#committed = await this.#spool.progress(this.#sink);
  }

  commit(changes: Partial<SinkProgress>, refused?: readonly RejectedEpisode[]): Promise<void> {
    return this.#mutex(async () => {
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

  /** Makes a change that is stored with the next commit, for one that a restart would work out again. */
  stage(changes: Partial<SinkProgress>): Promise<void> {
    return this.#mutex(() => {
      this.#committed = { ...this.#committed, progress: { ...this.progress, ...changes } };
    });
  }

  /** Resolves once the commits asked for so far have ended. */
  idle(): Promise<void> {
    return this.#mutex(() => {});
  }
}
