import { errorMessage } from "@episodekit/utils";
import type { Deliveries } from "../delivery/deliveries.ts";
import type { DiskSpool } from "../disk/disk-spool.ts";
import type { Limits } from "../options.ts";
import type { NewRecord, Position } from "../spool/contract.ts";
import { copyError, type Warn } from "../warning.ts";

/** How long a live run waits for a full sink that seems well, once, before it counts as lagging. */
const BURST_MS = 2000;
/** How long a sink that makes no progress may hold up others that have room. */
const HOLD_UP_MS = 30_000;

/** Appends to the spool within its cap and its disk, and decides which sinks miss episodes when either is full. */
export class Backpressure {
  /** For each sink that has been left behind, how many episodes it has missed. */
  readonly leftBehind = new Map<string, number>();
  readonly #missingRows = new Set<string>();
  readonly #lagging = new Set<string>();
  readonly #spool: DiskSpool;
  readonly #deliveries: Deliveries;
  readonly #limits: Limits;
  readonly #warn: Warn;
  #failing = false;
  #freeBytes = Number.POSITIVE_INFINITY;

  constructor(spool: DiskSpool, deliveries: Deliveries, limits: Limits, warn: Warn) {
    this.#spool = spool;
    this.#deliveries = deliveries;
    this.#limits = limits;
    this.#warn = warn;
  }

  /** Whatever a sink does not get is counted for it. `signal` ends any waiting. */
  async append(records: readonly NewRecord[], signal: AbortSignal): Promise<(Position | undefined)[]> {
    const lacking = records.flatMap((record) =>
      record.type === "episode" ? this.#spool.ledger.lacking(record.id, this.#deliveries.ids) : [],
    );
    const wanting = [...new Set(lacking)].filter((sink) => !this.leftBehind.has(sink));
    if (this.#limits.maxSpoolBytes === undefined) this.#freeBytes = await this.#spool.freeBytes();
    const full = wanting.filter((sink) => this.#isFull(sink));
    const write = this.#limits.whenFull === "wait" ? this.#appendOrWait : this.#appendOrDrop;
    const positions = await write.call(this, records, { wanting, full, signal }).catch((error) => {
      this.#warnOfFailure(error);
      return [];
    });
    for (const [sink, missed] of this.leftBehind) {
      this.leftBehind.set(sink, missed + lacking.filter((other) => other === sink).length);
    }
    const rows = records.filter((record) => record.type === "metrics");
    if (rows.length > 0)
      for (const sink of await this.#spool.dropRows(rows, this.#deliveries.ids)) this.#missingRows.add(sink);
    return positions;
  }

  /** Whether a sink has missed records that the caller can log again, so that its remote run must stay open. */
  hasGaps(sink: string): boolean {
    return this.leftBehind.has(sink) || (this.#limits.whenFull === "wait" && this.#missingRows.has(sink));
  }

  /** By default a backlog may grow until it is as large as what is still free, which leaves the job half of the room. */
  #isFull(sink: string): boolean {
    const backlog = this.#spool.backlog(sink);
    return backlog > 0 && backlog >= (this.#limits.maxSpoolBytes ?? this.#freeBytes);
  }

  async #appendOrDrop(records: readonly NewRecord[], { full, signal }: Demand) {
    for (const sink of this.#lagging) if (this.#spool.backlog(sink) === 0) this.#lagging.delete(sink);
    const healthy = full.filter((sink) => !this.#lagging.has(sink) && this.#deliveries.problem(sink) === undefined);
    await this.#deliveries.until(healthy, (sink) => !this.#isFull(sink), { limitMs: BURST_MS, signal });

    const dropping = full.filter((sink) => this.#isFull(sink));
    for (const sink of dropping.filter((sink) => !this.#lagging.has(sink))) {
      this.#lagging.add(sink);
      const message = `${this.#deliveries.name(sink)}: the spool has reached its cap, so new episodes are dropped for this sink until it has room.`;
      this.#warn({ code: "dropped", sink, message });
    }
    try {
      const positions = await this.#spool.append(records, { dropping });
      this.#failing = false;
      return positions;
    } catch (error) {
      this.#warnOfFailure(error);
      await this.#spool.trim();
      const episodes = records.filter(({ type }) => type === "episode");
      await this.#spool.append(episodes, { dropping: this.#deliveries.ids });
      return [];
    }
  }

  async #appendOrWait(records: readonly NewRecord[], { wanting, full, signal }: Demand) {
    const { deadlineMs } = this.#limits;
    const stallMs = full.length < wanting.length ? Math.min(deadlineMs, HOLD_UP_MS) : deadlineMs;
    await this.#deliveries.until(full, (sink) => !this.#isFull(sink), { stallMs, signal });
    const stuck = full.filter((sink) => this.#isFull(sink));
    this.#leaveBehind(stuck, "it has stopped, and the spool has reached its cap");

    const append = () => this.#spool.append(records, { absent: [...this.leftBehind.keys()] });
    try {
      return await append().catch(async () => {
        // On a full disk, the room that delivery frees may be enough.
        await this.#deliveries.until(this.#deliveries.ids, (sink) => this.#spool.backlog(sink) === 0, {
          stallMs,
          signal,
        });
        await this.#spool.trim();
        return append();
      });
    } catch (error) {
      this.#leaveBehind(wanting, `the spool cannot be written: ${errorMessage(error)}`);
      return append();
    }
  }

  #leaveBehind(sinks: readonly string[], reason: string): void {
    for (const sink of sinks.filter((sink) => !this.leftBehind.has(sink))) {
      this.leftBehind.set(sink, 0);
      this.#warn({ code: "left_behind", sink, message: `${this.#deliveries.name(sink)} is left behind: ${reason}.` });
    }
  }

  #warnOfFailure(error: unknown): void {
    const message = `The spool cannot be written: ${errorMessage(error)}. Until it can, what is logged is dropped.`;
    if (!this.#failing) this.#warn({ code: "spool", message, cause: copyError(error) });
    this.#failing = true;
  }
}

interface Demand {
  /** The sinks that lack some of the episodes, and those of them that are at the cap. */
  readonly wanting: readonly string[];
  readonly full: readonly string[];
  readonly signal: AbortSignal;
}
