import { randomUUID } from "node:crypto";
import type {
  EpisodeRecord,
  NewEnd,
  OpenBatch,
  RejectedEpisode,
  SinkProgress,
  SpoolRecord,
} from "../spool/contract.ts";
import { acknowledged, attempt, outcomeOf, type SendContext } from "./attempt.ts";
import { BatchFactory } from "./batch-factory.ts";
import type { CheckedReceipt } from "./receipt.ts";

/** Makes one attempt at the first open batch, which holds episodes or the run's end, and commits the outcome. */
export class Sender {
  readonly #context: SendContext;
  readonly #batches = new BatchFactory();

  constructor(context: SendContext) {
    this.#context = context;
  }

  /** Resolves once the batch is settled, split or due to go again. Throws if the attempt failed. Rows of metrics are passed over. */
  async send(open: OpenBatch, records: readonly SpoolRecord[]): Promise<void> {
    const [first] = records;
    if (first?.type === "end") return this.#finish(open, first);
    const episodes = records.filter((record) => record.type === "episode");
    return this.#sendEpisodes(open, episodes);
  }

  /** Moves the cursor past a batch. */
  settle(open: OpenBatch, changes: Partial<SinkProgress> = {}, refused?: readonly RejectedEpisode[]): Promise<void> {
    return this.#context.record({ cursor: open.through, open: this.#rest, problem: undefined, ...changes }, refused);
  }

  get #rest(): readonly OpenBatch[] {
    return this.#context.progressStore.progress.open.slice(1);
  }

  async #sendEpisodes(open: OpenBatch, wanted: readonly EpisodeRecord[]): Promise<void> {
    const { spool, sink, connection, refusals, record } = this.#context;
    const lines = await spool.lines(sink, wanted);
    const { records } = lines;
    const [first] = records;
    if (!first) return this.settle(open);

    await connection.open();
    const { step, kind } = first;
    const identity = { id: open.id, maybeDelivered: open.maybeDelivered, ...(step !== undefined && { step }) };
    const outcome = await outcomeOf(this.#context, async () => {
      const batch = await this.#batches.make(identity, kind, await this.#context.redactLines(lines));
      return this.#attempt(open, [open, ...this.#rest], () => connection.write(batch));
    });
    if (!("refusal" in outcome)) return this.#account(open, records, outcome, { changes: acknowledged(outcome) });
    const { refusal } = outcome;
    if (await refusals.shouldRetry(open.id, refusal)) return record({ open: [open, ...this.#rest] });
    if (records.length === 1) {
      const receipt = { rejected: new Map([[first.id, refusal.message]]), skipped: new Set<string>() };
      return this.#account(open, records, receipt, { cause: refusal.cause });
    }
    const middle = (records[Math.ceil(records.length / 2) - 1] as EpisodeRecord).position;
    const halves = [middle, open.through].map((through) => ({ ...open, id: randomUUID(), through }));
    await record({ open: [...halves, ...this.#rest] });
  }

  /** Settles a batch, and counts each of its episodes as the receipt says. */
  async #account(
    open: OpenBatch,
    records: readonly EpisodeRecord[],
    receipt: CheckedReceipt,
    { changes, cause }: { changes?: Partial<SinkProgress>; cause?: Error },
  ) {
    const { progressStore, redact, warn } = this.#context;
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
    await this.settle(open, { settled, ...changes }, refused);
    for (const { record, reason } of refused) {
      const details = { episode: record.id, cause: cause ?? new Error(reason) };
      warn("set_aside", `episode ${record.id} is set aside: ${reason}`, details);
    }
  }

  async #finish(open: OpenBatch, { status, error, summary }: NewEnd): Promise<void> {
    const { spool, sink, progressStore, connection, redact, redactMetrics } = this.#context;
    await connection.open();
    // `pending` is 0 because episodes logged after this end belong to the run's continuation.
    const account = { ...(await spool.account(sink)), pending: 0 };
    const end = {
      status,
      error: error && redact(error),
      summary: { ...summary, avg_metrics: redactMetrics(summary.avg_metrics) },
      maybeDelivered: open.maybeDelivered,
      account,
    };
    // If `finish` certainly failed, forget the attempt: an episode logged later can then keep the run open.
    const url = (await this.#attempt(open, [], () => connection.finish(end))) ?? progressStore.progress.url;
    await this.settle(open, { finished: true, url, lastSuccess: Date.now() / 1000 });
    await connection.close();
  }

  /** `ifClean` becomes the list of open batches if this attempt, like all before it, certainly stored nothing. */
  #attempt<T>(open: OpenBatch, ifClean: readonly OpenBatch[], call: () => Promise<T>): Promise<T> {
    const inDoubt = { open: [{ ...open, maybeDelivered: true }, ...this.#rest] };
    return attempt(this.#context, open, { inDoubt, clean: { open: ifClean } }, call);
  }
}
