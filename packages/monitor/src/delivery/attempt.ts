import type { Lines, NewMetrics, OpenBatch, RejectedEpisode, SinkProgress, Spool } from "../spool/contract.ts";
import type { Warning, WarningDetails } from "../warning.ts";
import type { Connection } from "./connection.ts";
import { classify, type Failure } from "./failure.ts";
import type { ProgressStore } from "./progress-store.ts";
import { type CheckedReceipt, checkReceipt } from "./receipt.ts";
import type { RefusalCheck } from "./refusal-check.ts";

/** What the senders of episodes and of metrics share. */
export interface SendContext {
  readonly spool: Spool;
  readonly sink: string;
  readonly progressStore: ProgressStore;
  readonly connection: Connection;
  readonly refusals: RefusalCheck;
  /** Commits the outcome of an attempt, however many tries that takes. */
  readonly record: (changes: Partial<SinkProgress>, refused?: readonly RejectedEpisode[]) => Promise<void>;
  readonly redact: (text: string) => string;
  /** What an earlier process spooled is redacted by this one's settings before it is sent. */
  readonly redactLines: (lines: Lines) => Promise<Lines>;
  readonly redactMetrics: (values: NewMetrics["values"]) => NewMetrics["values"];
  readonly warn: (code: Warning["code"], message: string, details?: WarningDetails) => void;
}

/** The progress to store before a call, and after one that certainly stored nothing. */
interface Marks {
  readonly inDoubt: Partial<SinkProgress>;
  readonly clean: Partial<SinkProgress>;
}

/**
 * Calls the sink for one batch. The batch is committed as `maybeDelivered` first, so after a kill at any point the
 * same batch is sent again with that mark.
 */
export async function attempt<T>(context: SendContext, batch: OpenBatch, marks: Marks, call: () => Promise<T>) {
  if (batch.maybeDelivered) return call();
  await context.progressStore.commit(marks.inDoubt);
  try {
    return await call();
  } catch (error) {
    if (classify(error).kind === "retry") await context.record(marks.clean);
    throw error;
  }
}

/** The sink's receipt, or its reason for refusing the whole batch. Throws if the batch must be tried again. */
export async function outcomeOf(
  { warn }: SendContext,
  write: () => Promise<unknown>,
): Promise<CheckedReceipt | { refusal: Failure }> {
  try {
    return checkReceipt(await write(), (problem) => warn("bad_sink", problem));
  } catch (error) {
    const failure = classify(error);
    if (failure.kind === "rejected") return { refusal: failure };
    throw error;
  }
}

/** What an acknowledged write changes, beside the cursor and the counts. */
export function acknowledged({ state }: CheckedReceipt): Partial<SinkProgress> {
  return { finished: false, lastSuccess: Date.now() / 1000, ...(state !== undefined && { state }) };
}
