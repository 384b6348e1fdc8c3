import { RunTally } from "@episodekit/aggregates";
import { createRedactor, type NewEnd } from "@episodekit/monitor/unstable";
import type { End, RunSummary } from "@episodekit/sink";
import { sleep } from "@episodekit/utils";
import { runAddress } from "./connect.ts";
import { type Log, type LogEntry, WINDOW } from "./log.ts";
import { retryUntilFatal, withStore } from "./retry.ts";
import { JetStreamSpool } from "./spool.ts";
import { isDelivered, type RunStatus, requireRun, statusOf } from "./status.ts";
import type { Store } from "./store.ts";

export interface FinishRunOptions {
  /** By default `failed` with an `error`; else the end that the run has, if nothing came since; else `completed`. */
  readonly status?: End["status"];
  readonly error?: string;
  /** How long to wait while nothing advances. 300,000 by default. The end stays spooled either way. */
  readonly deadlineMs?: number;
  /** Ends the waiting at once. */
  readonly signal?: AbortSignal;
  /** Called with the accounts while it waits. */
  readonly onProgress?: (status: RunStatus) => void;
}

export interface FinishedRun extends RunStatus {
  readonly summary: RunSummary;
}

const POLL_MS = 500;

/**
 * Spools the end of the URL's run, with a summary over all its producers, and waits for the relays to deliver it.
 * Calling it again only waits. Rejects if the end could not be spooled.
 */
export async function finishRun(url: string, options: FinishRunOptions = {}): Promise<FinishedRun> {
  const { deadlineMs = 300_000, signal, onProgress } = options;
  const address = runAddress(url);
  let result: FinishedRun | undefined;
  let advancedAt = performance.now();
  const advance = () => {
    advancedAt = performance.now();
  };
  const finisher = new LogFinisher(options, advance);
  const isOverdue = () => performance.now() - advancedAt > deadlineMs;

  async function attempt(store: Store) {
    const spool = new JetStreamSpool(store, await requireRun(store, address, address.run));
    const summary = result?.summary ?? (await finisher.close(spool.log, signal));
    for (; ; await sleep({ ms: POLL_MS, signal, keepAlive: true })) {
      const status = await statusOf(spool, address);
      if (!result || settled(status) !== settled(result)) advance();
      result = { ...status, summary };
      onProgress?.(status);
      if (isDelivered(status) || isOverdue() || signal?.aborted) return;
    }
  }
  const onFailure = (error: Error) => {
    if (isOverdue()) throw error;
  };
  try {
    await retryUntilFatal(() => withStore(address, attempt), { address, signal, onFailure });
  } catch (error) {
    // Once the end is spooled, the last accounts that were read are the answer.
    if (!result) throw error;
  }
  if (!result) throw signal?.reason;
  return result;
}

const settled = ({ episodes, sinks }: RunStatus) => sinks.reduce((sum, { pending }) => sum + episodes - pending, 0);

/** Adds up a log and ends it. After a failure it goes on from where it was. */
class LogFinisher {
  readonly #tally = new RunTally();
  readonly #given: Partial<Pick<NewEnd, "status" | "error">>;
  readonly #onRead: () => void;
  #position = 0;
  #last: LogEntry | undefined;

  constructor({ error, status = error === undefined ? undefined : "failed" }: FinishRunOptions, onRead: () => void) {
    this.#onRead = onRead;
    this.#given = { status, error: error && createRedactor().text(error) };
  }

  async close(log: Log, signal: AbortSignal | undefined): Promise<RunSummary> {
    for (;;) {
      signal?.throwIfAborted();
      const entries = await log.read(this.#position, WINDOW);
      this.#onRead();
      for (const entry of entries) {
        if (entry.type === "episode") this.#tally.merge(RunTally.from(entry.tally));
        this.#position = entry.position;
        this.#last = entry;
      }
      if (entries.length > 0) continue;

      const { status, error } = this.#given;
      const summary = this.#tally.summary();
      if (this.#last?.type === "end" && (status ?? this.#last.status) === this.#last.status) return summary;
      // Refused if a producer has logged more meanwhile, which the next round then counts.
      const end: NewEnd = { type: "end", status: status ?? "completed", error, summary };
      if (await log.append(end, { after: this.#position })) return summary;
    }
  }
}
