import { randomUUID } from "node:crypto";
import type { MetricsBatch } from "@episodekit/sink";
import { type Backoff, backoffMs } from "@episodekit/utils";
import type { OpenBatch, Position, SpoolRecord } from "../spool/contract.ts";
import { acknowledged, attempt, outcomeOf, type SendContext } from "./attempt.ts";
import { readRange } from "./batch-builder.ts";

/** The most rows in one call of `writeMetrics`. */
const MAX_ROWS = 100;

type Row = Extract<SpoolRecord, { type: "metrics" }>;

/** Sends the rows of metrics that the main cursor has passed. They have a cursor of their own, so they can lag. */
export class MetricsSender {
  readonly #context: SendContext;
  /** A group that the sink refused. Its rows go one at a time, to find the offenders. */
  #refusedGroup: string | undefined;
  readonly #backoff: Backoff | undefined;
  #failures = 0;
  #retryAt = 0;

  constructor(context: SendContext, backoff: Backoff | undefined) {
    this.#context = context;
    this.#backoff = backoff;
  }

  get pending(): boolean {
    return this.#context.progressStore.progress.metrics !== undefined;
  }

  /** How long until rows may be sent. Infinity if none is pending. */
  get waitMs(): number {
    return this.pending ? Math.max(0, this.#retryAt - performance.now()) : Infinity;
  }

  /** Holds back the rows after a failure. Episodes go on meanwhile. */
  backOff(atLeastMs: number): void {
    this.#retryAt = performance.now() + Math.max(atLeastMs, backoffMs(++this.#failures, this.#backoff));
  }

  /** A sink without `writeMetrics` may assume that a `maybeDelivered` batch is resent before any other is written. */
  get mustResendFirst(): boolean {
    const { progressStore, connection } = this.#context;
    return progressStore.progress.metrics?.open?.maybeDelivered === true && !connection.groupsMetrics;
  }

  /** Makes one call to the sink. Throws if the rows must be tried again. */
  async send(): Promise<void> {
    const { progressStore, connection, refusals, record, warn } = this.#context;
    await connection.open();
    const { cursor: end, metrics: { cursor, open } = { cursor: end }, refusedMetrics = 0 } = progressStore.progress;
    const grouped = connection.groupsMetrics && !(open && open.id === this.#refusedGroup);
    const rows = await this.#read(cursor, open?.through ?? end, grouped ? MAX_ROWS : 1);
    const last = rows.at(-1);
    if (!last) return record({ metrics: open && { cursor: open.through } });

    const batch = open ?? { id: randomUUID(), through: last.position, maybeDelivered: false };
    const marks = {
      inDoubt: { metrics: { cursor, open: { ...batch, maybeDelivered: true } } },
      clean: { metrics: { cursor, open: batch } },
    };
    const write = () =>
      connection.groupsMetrics
        ? connection.writeMetrics(rows.map((row) => toBatch(row, batch)))
        : connection.write(toBatch(last, batch));
    const outcome = await outcomeOf(this.#context, () => attempt(this.#context, batch, marks, write));
    this.#failures = 0;

    const rest = last.position < batch.through ? batch : undefined;
    const settled = {
      metrics: last.position < end ? { cursor: last.position, open: rest } : undefined,
      problem: undefined,
    };
    if (!("refusal" in outcome)) return record({ ...settled, ...acknowledged(outcome) });
    const { refusal } = outcome;
    if (await refusals.shouldRetry(batch.id, refusal)) return record(marks.clean);
    if (rows.length > 1) {
      this.#refusedGroup = batch.id;
      return record(marks.clean);
    }
    await record({ ...settled, refusedMetrics: refusedMetrics + 1 });
    const row = JSON.stringify({ step: last.step, ...last.values });
    warn("dropped", `the metrics ${row} were refused: ${refusal.message}`, { cause: refusal.cause });
  }

  async #read(after: Position, through: Position, limit: number): Promise<Row[]> {
    const { spool, sink, redactMetrics } = this.#context;
    const rows: Row[] = [];
    for await (const record of readRange(spool, sink, after, through, limit)) {
      if (record.type === "metrics") rows.push({ ...record, values: redactMetrics(record.values) });
      if (rows.length === limit) break;
    }
    return rows;
  }
}

/** A row's id depends only on its group and its position, so it is the same however the group is divided. */
function toBatch(
  { position, step, time, producer, values }: Row,
  { id, through, maybeDelivered }: OpenBatch,
): MetricsBatch {
  const rowId = position === through ? id : `${id}-${position}`;
  return {
    type: "metrics",
    id: rowId,
    maybeDelivered,
    ...(step !== undefined && { step }),
    time,
    ...(producer !== undefined && { producer }),
    values,
  };
}
