import { randomUUID } from "node:crypto";
import type { Batch } from "@episodekit/sink";
import type {
  EpisodeRecord,
  NewEnd,
  NewMetrics,
  OpenBatch,
  Progress,
  RejectedEpisode,
  Spool,
  SpoolRecord,
} from "../spool/contract.ts";
import type { Warning } from "../warning.ts";
import type { BatchFactory } from "./batch-factory.ts";
import type { Connection } from "./connection.ts";
import { classify } from "./failure.ts";
import type { ProgressStore } from "./progress-store.ts";
import { type CheckedReceipt, checkReceipt } from "./receipt.ts";

interface SenderOptions {
  readonly spool: Spool;
  readonly sink: string;
  readonly progressStore: ProgressStore;
  readonly connection: Connection;
  readonly batches: BatchFactory;
  /** Commits the outcome of an attempt, however many tries that takes. */
  readonly record: (changes: Partial<Progress>, refused?: readonly RejectedEpisode[]) => Promise<void>;
  readonly redact: (text: string) => string;
  readonly warn: (code: Warning["code"], message: string) => void;
}

/**
 * One attempt at the first open batch. The batch is committed as `maybeDelivered` before the sink is called, and
 * the outcome in one commit after. So after a kill at any point, the same batch is sent again with that mark.
 */
export class Sender {
  readonly #options: SenderOptions;

  constructor(options: SenderOptions) {
    this.#options = options;
  }

  /** Resolves once the batch is settled or split. Throws if it must be tried again. */
  async send(open: OpenBatch, records: readonly SpoolRecord[]): Promise<void> {
    const [first] = records;
    if (first?.type === "end") return this.#finish(open, first);
    if (first?.type === "metrics") return this.#sendMetrics(open, first);
    return this.#sendEpisodes(open, records as readonly EpisodeRecord[]);
  }

  /** Moves the cursor past a batch. */
  settle(open: OpenBatch, changes: Partial<Progress> = {}, refused?: readonly RejectedEpisode[]): Promise<void> {
    return this.#options.record({ cursor: open.through, open: this.#rest, problem: undefined, ...changes }, refused);
  }

  get #rest(): readonly OpenBatch[] {
    return this.#options.progressStore.progress.open.slice(1);
  }

  async #sendEpisodes(open: OpenBatch, wanted: readonly EpisodeRecord[]): Promise<void> {
    const { spool, sink, batches, record } = this.#options;
    const lines = await spool.lines(sink, wanted);
    const { records } = lines;
    const [first] = records;
    if (!first) return this.settle(open);

    const receipt = await this.#write(open, () => batches.make(identity(open, first), first.kind, lines));
    if (!("refusal" in receipt)) return this.#acknowledge(open, records, receipt, stored(receipt));
    if (records.length === 1) {
      return this.#acknowledge(open, records, { rejected: new Map([[first.id, receipt.refusal]]), skipped: new Set() });
    }
    const middle = (records[Math.ceil(records.length / 2) - 1] as EpisodeRecord).position;
    const halves = [middle, open.through].map((through) => ({ ...open, id: randomUUID(), through }));
    await record({ open: [...halves, ...this.#rest] });
  }

  async #acknowledge(
    open: OpenBatch,
    records: readonly EpisodeRecord[],
    receipt: CheckedReceipt,
    also?: Partial<Progress>,
  ) {
    const { progressStore, redact, warn } = this.#options;
    const refused = records.flatMap((record) => {
      const reason = receipt.rejected.get(record.id);
      return reason === undefined ? [] : [{ record, reason: redact(reason) }];
    });
    const skipped = records.filter(({ id }) => receipt.skipped.has(id) && !receipt.rejected.has(id)).length;
    const before = progressStore.progress.settled;
    const settled = {
      delivered: before.delivered + records.length - refused.length - skipped,
      set_aside: before.set_aside + refused.length,
      skipped: before.skipped + skipped,
    };
    await this.settle(open, { settled, ...also }, refused);
    for (const { record, reason } of refused) warn("set_aside", `episode ${record.id} is set aside: ${reason}`);
  }

  async #sendMetrics(open: OpenBatch, { time, values, step }: NewMetrics): Promise<void> {
    const receipt = await this.#write(open, () => ({ type: "metrics", ...identity(open, { step }), time, values }));
    if (!("refusal" in receipt)) return this.settle(open, stored(receipt));
    await this.settle(open);
    this.#options.warn(
      "dropped",
      `the metrics ${JSON.stringify({ step, ...values })} were refused: ${receipt.refusal}`,
    );
  }

  async #write(open: OpenBatch, make: () => Batch | Promise<Batch>): Promise<CheckedReceipt | { refusal: string }> {
    const { connection, warn } = this.#options;
    await connection.open();
    try {
      const batch = await make();
      const value = await this.#attempt(open, () => connection.write(batch), [open, ...this.#rest]);
      return checkReceipt(value, (problem) => warn("bad_sink", problem));
    } catch (error) {
      const { kind, message } = classify(error);
      if (kind === "rejected") return { refusal: message };
      throw error;
    }
  }

  async #finish(open: OpenBatch, { status, error, summary }: NewEnd): Promise<void> {
    const { spool, sink, progressStore, connection } = this.#options;
    await connection.open();
    const account = await spool.account(sink);
    // If `finish` certainly failed, forget the attempt: an episode logged later can then keep the run open.
    const url = await this.#attempt(
      open,
      // `pending` is 0 because episodes logged after this end belong to the run's continuation.
      () =>
        connection.finish({
          status,
          error,
          summary,
          maybeDelivered: open.maybeDelivered,
          account: { ...account, pending: 0 },
        }),
      [],
    );
    await this.settle(open, { finished: true, url: url ?? progressStore.progress.url });
    await connection.close();
  }

  /** `ifClean` becomes the list of open batches if this attempt, like all before it, certainly stored nothing. */
  async #attempt<T>(open: OpenBatch, call: () => Promise<T>, ifClean: readonly OpenBatch[]): Promise<T> {
    if (open.maybeDelivered) return call();
    const { progressStore, record } = this.#options;
    await progressStore.commit({ open: [{ ...open, maybeDelivered: true }, ...this.#rest] });
    try {
      return await call();
    } catch (error) {
      if (classify(error).kind === "retry") await record({ open: ifClean });
      throw error;
    }
  }
}

function identity({ id, maybeDelivered }: OpenBatch, { step }: { readonly step?: number }) {
  return { id, maybeDelivered, ...(step !== undefined && { step }) };
}

function stored({ state }: CheckedReceipt): Partial<Progress> {
  return { finished: false, ...(state !== undefined && { state }) };
}
