import type { Episode } from "@episodekit/schema";
import type { End, Run } from "@episodekit/sink";
import type { DiskSpool } from "./disk/disk-spool.ts";
import { openDiskSpool } from "./disk/open.ts";
import { SlicedQueue } from "./intake/queue.ts";
import { RecentEpisodes } from "./intake/recent.ts";
import { Room } from "./intake/room.ts";
import { Lanes } from "./lanes.ts";
import type { LoadedSink } from "./load/index.ts";
import { describeRun, type Limits, limitsOf, type MonitorOptions } from "./options.ts";
import { type Report, statusOf } from "./report.ts";
import type { NewEnd, NewRecord } from "./spool/contract.ts";
import { settled } from "./waiting.ts";
import { messageOf, type Warn } from "./warning.ts";

const SEGMENT_BYTES = 16 * 1024 * 1024;
const WRITE_BYTES = 4 * 1024 * 1024;

export interface Setup {
  readonly options: MonitorOptions;
  readonly sinks: readonly LoadedSink[];
  readonly redact: (text: string) => string;
  readonly warn: Warn;
}

export interface DrainOptions {
  /** How long to wait for a sink that makes no progress. By default, the monitor's own `deadlineMs`. */
  readonly deadlineMs?: number;
  /** Ends the waiting at once. What is undelivered stays in the spool. */
  readonly signal?: AbortSignal;
}

export interface Item {
  readonly record: NewRecord;
  readonly episode?: Episode;
}

/** A monitor for as long as it holds its folder: the spool, the way into it, and the deliveries out of it. */
export class Session {
  readonly #spool: DiskSpool;
  readonly #limits: Limits;
  readonly #lanes: Lanes;
  readonly #room: Room;
  readonly #queue: SlicedQueue<Item>;
  readonly #recent = new RecentEpisodes();
  readonly #impatient = new AbortController();
  readonly #warn: Warn;
  #fed = false;

  static async open(setup: Setup): Promise<Session> {
    const { options, sinks, warn } = setup;
    const { dir, fresh } = options;
    const spool = await openDiskSpool({
      dir,
      fresh,
      run: (stored) => describeRun(options.run ?? {}, stored, dir),
      sinks: sinks.map(({ id, sink }) => ({ id, name: sink.name })),
      segmentBytes: segmentBytes(limitsOf(options)),
      warn,
    });
    for (const { id } of options.retry ? sinks : []) {
      await spool.retry(id).catch((error) => {
        warn({ code: "spool", sink: id, message: `What is set aside cannot be queued again: ${messageOf(error)}` });
      });
    }
    return new Session(spool, setup);
  }

  private constructor(spool: DiskSpool, { options, sinks, redact, warn }: Setup) {
    this.#spool = spool;
    this.#limits = limitsOf(options);
    this.#warn = warn;
    this.#lanes = new Lanes(sinks, {
      spool,
      backoff: options.backoff,
      timeoutMs: options.timeoutMs,
      // An earlier process may have spooled an end, and this one may have more to log before it.
      holdEnd: true,
      recall: (position) => this.#recent.get(position),
      redact,
      onWarning: warn,
      onChange: () => this.#forgetDelivered(),
    });
    this.#room = new Room(spool, this.#lanes, this.#limits, warn);
    this.#queue = new SlicedQueue({
      maxBytes: Math.min(WRITE_BYTES, segmentBytes(this.#limits)),
      bytesOf: ({ record }) => (record.type === "episode" ? record.line.length : 0),
      store: (items) => this.#store(items),
    });
  }

  get run(): Run {
    return this.#spool.run;
  }

  /** Whether an episode is new to the folder, or some sink lacks it. */
  wants(id: string): boolean {
    const { ledger } = this.#spool;
    return ledger.lacking(id, this.#lanes.ids).length > 0 || !ledger.knows(id);
  }

  add(items: Iterator<Item | undefined>): Promise<void> {
    this.#fed = true;
    return this.#queue.add(items);
  }

  async #store(items: readonly Item[]): Promise<void> {
    const records = items.map(({ record }) => record);
    const positions = await this.#room.append(records, this.#impatient.signal);
    if (this.#lanes.wantingEpisodes.length === 0) return;
    for (const [index, { record, episode }] of items.entries()) {
      const position = positions[index];
      if (position && episode && record.type === "episode") this.#recent.add(position, episode, record.line.length);
    }
  }

  #forgetDelivered(): void {
    this.#recent.forget(Math.min(...this.#lanes.wantingEpisodes.map((sink) => this.#spool.book(sink).cursor)));
  }

  /** Waits for what has been logged to reach the sinks. */
  async flush(options: DrainOptions): Promise<void> {
    await settled(this.#queue.idle(), { signal: options.signal });
    await this.#drain("lastData", options);
  }

  /** Sends the end that the spool holds, if any, to the sinks that it was meant for. */
  async drain(options: DrainOptions): Promise<void> {
    await this.#intakeDone(options);
    const ending = this.#spool.ledger.end?.to ?? [];
    for (const sink of ending) this.#lanes.releaseEnd(sink);
    await this.#drain((sink) => (ending.includes(sink) ? "last" : "lastData"), options);
  }

  async finish(given: Partial<Pick<End, "status" | "error">>, options: DrainOptions): Promise<void> {
    await this.#intakeDone(options);
    const { ledger } = this.#spool;
    const { status = "completed", error } = given.status ? given : (ledger.end ?? given);
    const end: NewEnd = { type: "end", status, error, summary: ledger.tally.summary() };
    const append = () => this.#spool.append([end], { absent: this.#lanes.ids.filter((sink) => this.#hasHoles(sink)) });
    try {
      await append().catch(() => this.#drain("lastData", options).then(append));
    } catch (failure) {
      return this.#warn({
        code: "spool",
        message: `The run stays open: its end cannot be spooled: ${messageOf(failure)}`,
      });
    }
    await this.drain(options);
  }

  /** It was left behind, now or when the run last ended, so its run must stay open. */
  #hasHoles(sink: string): boolean {
    const { end } = this.#spool.ledger;
    const leftEarlier = end !== undefined && !end.to.includes(sink) && this.#spool.book(sink).last > 0;
    return this.#room.leftBehind.has(sink) || (leftEarlier && !this.#fed);
  }

  /** The last calls of `log` must reach the spool. But once `signal` aborts, they wait for no sink. */
  async #intakeDone({ signal }: DrainOptions): Promise<void> {
    await settled(this.#queue.idle(), { signal });
    if (signal?.aborted) this.#impatient.abort();
    await this.#queue.idle();
  }

  #drain(goal: Goal | ((sink: string) => Goal), { deadlineMs = this.#limits.deadlineMs, signal }: DrainOptions) {
    const isDone = (sink: string) => {
      const book = this.#spool.book(sink);
      return book.cursor >= book[typeof goal === "string" ? goal : goal(sink)];
    };
    // One that was left behind and is still failing has had its time.
    const sinks = this.#lanes.ids.filter((sink) => !(this.#room.leftBehind.has(sink) && this.#lanes.problem(sink)));
    return this.#lanes.until(sinks, isDone, { patienceMs: deadlineMs, signal });
  }

  async close(): Promise<void> {
    this.#impatient.abort();
    await this.#queue.idle();
    await this.#lanes.stop();
    this.#recent.forget(Number.POSITIVE_INFINITY);
    await this.#spool.close();
  }

  report(): Omit<Report, "rejected"> {
    const sinks = this.#lanes.ids.map((id) => ({
      ...statusOf(id, this.#spool.book(id)),
      problem: this.#lanes.problem(id) ?? null,
      left_behind: this.#room.leftBehind.get(id) ?? 0,
    }));
    return { summary: this.#spool.ledger.tally.summary(), sinks };
  }
}

type Goal = "last" | "lastData";

/** Space is freed a segment at a time, so a segment must be small beside the cap. */
const segmentBytes = ({ maxSpoolBytes }: Limits) => Math.min(SEGMENT_BYTES, maxSpoolBytes / 8);
