import { randomUUID } from "node:crypto";
import type { Batch } from "@episodekit/sink";
import type {
  EpisodeRecord,
  NewEnd,
  NewMetrics,
  Part,
  Progress,
  Refusal,
  Spool,
  SpoolRecord,
} from "../spool/contract.ts";
import type { Warning } from "../warning.ts";
import type { BatchMaker } from "./batch.ts";
import type { Connection } from "./connection.ts";
import { classify } from "./failure.ts";
import type { Keeper } from "./keeper.ts";
import { type CheckedReceipt, checkReceipt } from "./receipt.ts";

interface SenderOptions {
  readonly spool: Spool;
  readonly sink: string;
  readonly keeper: Keeper;
  readonly connection: Connection;
  readonly batches: BatchMaker;
  /** Commits the outcome of an attempt, however many tries that takes. */
  readonly record: (changes: Partial<Progress>, refused?: readonly Refusal[]) => Promise<void>;
  readonly redact: (text: string) => string;
  readonly warn: (code: Warning["code"], message: string) => void;
}

/**
 * One attempt at the first open part. The part is committed as doubtful before the sink hears of it, and the
 * outcome in one commit after. So wherever a kill comes, the same part is sent again, marked `maybeDelivered`.
 */
export class Sender {
  readonly #options: SenderOptions;

  constructor(options: SenderOptions) {
    this.#options = options;
  }

  /** Resolves once the part is settled or split. Throws if it must be tried again. */
  async send(part: Part, records: readonly SpoolRecord[]): Promise<void> {
    const [first] = records;
    if (first?.type === "end") return this.#finish(part, first);
    if (first?.type === "metrics") return this.#sendMetrics(part, first);
    return this.#sendEpisodes(part, records as readonly EpisodeRecord[]);
  }

  /** Moves the cursor past a part. */
  settle(part: Part, changes: Partial<Progress> = {}, refused?: readonly Refusal[]): Promise<void> {
    return this.#options.record({ cursor: part.through, open: this.#rest, problem: undefined, ...changes }, refused);
  }

  get #rest(): readonly Part[] {
    return this.#options.keeper.progress.open.slice(1);
  }

  async #sendEpisodes(part: Part, wanted: readonly EpisodeRecord[]): Promise<void> {
    const { spool, sink, batches, record } = this.#options;
    const lines = await spool.lines(sink, wanted);
    const { records } = lines;
    const [first] = records;
    if (!first) return this.settle(part);

    const receipt = await this.#write(part, () => batches.make(identity(part, first), first.kind, lines));
    if (!("refusal" in receipt)) return this.#acknowledge(part, records, receipt, stored(receipt));
    if (records.length === 1) {
      return this.#acknowledge(part, records, { rejected: new Map([[first.id, receipt.refusal]]), skipped: new Set() });
    }
    const middle = (records[Math.ceil(records.length / 2) - 1] as EpisodeRecord).position;
    const halves = [middle, part.through].map((through) => ({ ...part, id: randomUUID(), through }));
    await record({ open: [...halves, ...this.#rest] });
  }

  async #acknowledge(part: Part, records: readonly EpisodeRecord[], receipt: CheckedReceipt, also?: Partial<Progress>) {
    const { keeper, redact, warn } = this.#options;
    const refused = records.flatMap((record) => {
      const reason = receipt.rejected.get(record.id);
      return reason === undefined ? [] : [{ record, reason: redact(reason) }];
    });
    const skipped = records.filter(({ id }) => receipt.skipped.has(id) && !receipt.rejected.has(id)).length;
    const before = keeper.progress.settled;
    const settled = {
      delivered: before.delivered + records.length - refused.length - skipped,
      set_aside: before.set_aside + refused.length,
      skipped: before.skipped + skipped,
    };
    await this.settle(part, { settled, ...also }, refused);
    for (const { record, reason } of refused) warn("set_aside", `episode ${record.id} is set aside: ${reason}`);
  }

  async #sendMetrics(part: Part, { time, values, step }: NewMetrics): Promise<void> {
    const receipt = await this.#write(part, () => ({ type: "metrics", ...identity(part, { step }), time, values }));
    if (!("refusal" in receipt)) return this.settle(part, stored(receipt));
    await this.settle(part);
    this.#options.warn(
      "dropped",
      `the metrics ${JSON.stringify({ step, ...values })} were refused: ${receipt.refusal}`,
    );
  }

  async #write(part: Part, make: () => Batch | Promise<Batch>): Promise<CheckedReceipt | { refusal: string }> {
    const { connection, warn } = this.#options;
    await connection.open();
    try {
      const batch = await make();
      const value = await this.#attempt(part, () => connection.write(batch), [part, ...this.#rest]);
      return checkReceipt(value, (problem) => warn("bad_sink", problem));
    } catch (error) {
      const { kind, message } = classify(error);
      if (kind === "rejected") return { refusal: message };
      throw error;
    }
  }

  async #finish(part: Part, { status, error, summary }: NewEnd): Promise<void> {
    const { spool, sink, keeper, connection } = this.#options;
    await connection.open();
    const account = await spool.account(sink);
    // An end that is known not to have landed is not left open, so that a later record can still make it void.
    const url = await this.#attempt(
      part,
      // What was logged after a doubtful end belongs to the run's continuation.
      () =>
        connection.finish({
          status,
          error,
          summary,
          maybeDelivered: part.maybeDelivered,
          account: { ...account, pending: 0 },
        }),
      [],
    );
    await this.settle(part, { finished: true, url: url ?? keeper.progress.url });
    await connection.close();
  }

  /** `ifClean` is what stays open if this attempt, like all before it, is known to have stored nothing. */
  async #attempt<T>(part: Part, call: () => Promise<T>, ifClean: readonly Part[]): Promise<T> {
    if (part.maybeDelivered) return call();
    const { keeper, record } = this.#options;
    await keeper.commit({ open: [{ ...part, maybeDelivered: true }, ...this.#rest] });
    try {
      return await call();
    } catch (error) {
      if (classify(error).kind === "retry") await record({ open: ifClean });
      throw error;
    }
  }
}

function identity({ id, maybeDelivered }: Part, { step }: { readonly step?: number }) {
  return { id, maybeDelivered, ...(step !== undefined && { step }) };
}

function stored({ state }: CheckedReceipt): Partial<Progress> {
  return { finished: false, ...(state !== undefined && { state }) };
}
