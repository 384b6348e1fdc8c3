import { type Batch, type End, type MetricsBatch, type Run, SinkError, type Writer } from "@episodekit/sink";
import { errorMessage } from "@episodekit/utils";
import type { LoadedSink } from "../load/index.ts";
import { settled } from "../waiting.ts";
import { copyError, type Warning, type WarningDetails } from "../warning.ts";
import { callSink } from "./call-sink.ts";
import { classify } from "./failure.ts";
import type { ProgressStore } from "./progress-store.ts";
import { copyState } from "./receipt.ts";

const CLOSE_MS = 2000;
const MAX_TIMEOUT_FACTOR = 8;

interface ConnectionOptions {
  readonly sink: LoadedSink;
  readonly run: Run;
  readonly progressStore: ProgressStore;
  readonly timeoutMs: number;
  readonly stop: AbortSignal;
  readonly onTimeout: (message: string) => void;
  readonly warn: (code: Warning["code"], message: string, details?: WarningDetails) => void;
}

interface Opening {
  writer?: Writer;
  groupsMetrics?: boolean;
  ended?: boolean;
}

/** Every call into one sink's code goes through here. */
export class Connection {
  readonly #options: ConnectionOptions;
  #current: Opening | undefined;
  #timeoutFactor = 1;

  constructor(options: ConnectionOptions) {
    this.#options = options;
  }

  /** False if it was open already. */
  async open(): Promise<boolean> {
    if (this.#current?.writer) return false;
    const { sink, run, progressStore } = this.#options;
    const { state, finished = false } = progressStore.progress;
    const attempt: Opening = {};
    this.#current = attempt;

    const store = async (next: unknown) => {
      if (this.#current !== attempt) throw new SinkError("retry", "this writer is closed, and can save nothing");
      // The saved state reflects the sink's handling of `finished`, so the next `open` must not get that flag again.
      await progressStore.commit({ state: copyState(next), ...(!attempt.ended && { finished: false }) });
    };
    const save = (next: unknown) => handled(store(next));
    const open = async (signal: AbortSignal) => {
      const warn = (message: unknown) => this.#options.warn("sink", errorMessage(message));
      const context = { run, options: sink.options, finished, save, warn, signal };
      const writer = await sink.sink.open({ ...context, state: state === undefined ? state : copyState(state) });
      if (typeof writer?.write !== "function") throw new SinkError("fatal", "its open returned no `write` method");
      attempt.groupsMetrics = typeof writer.writeMetrics === "function";
      if (this.#current === attempt) attempt.writer = writer;
      else await this.#close(writer);
    };
    await this.#call(open).catch(rejectedAsFatal);
    return true;
  }

  write(batch: Batch): Promise<unknown> {
    return this.#call((signal) => this.#current?.writer?.write(batch, signal));
  }

  /** Whether the open writer takes several rows of metrics in a call. */
  get groupsMetrics(): boolean {
    return this.#current?.groupsMetrics ?? false;
  }

  writeMetrics(rows: readonly MetricsBatch[]): Promise<unknown> {
    return this.#call((signal) => this.#current?.writer?.writeMetrics?.(rows, signal));
  }

  /** Gives the address that the sink names, if any. */
  async finish(end: End): Promise<string | undefined> {
    const finish = (signal: AbortSignal) => this.#current?.writer?.finish?.(end, signal);
    const result: unknown = await this.#call(finish).catch(rejectedAsFatal);
    if (this.#current) this.#current.ended = true;
    try {
      const { url } = Object(result);
      return typeof url === "string" ? url : undefined;
    } catch {
      return undefined;
    }
  }

  /** Each time-out in a row doubles the next, so that a large batch gets through a slow link in the end. */
  async #call<T>(call: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
    const { timeoutMs, stop } = this.#options;
    const onTimeout = (message: string) => {
      this.#timeoutFactor = Math.min(2 * this.#timeoutFactor, MAX_TIMEOUT_FACTOR);
      this.#options.onTimeout(message);
    };
    const result = await callSink(call, { timeoutMs: timeoutMs * this.#timeoutFactor, stop, onTimeout });
    this.#timeoutFactor = 1;
    return result;
  }

  async close(): Promise<void> {
    const current = this.#current;
    if (current?.writer) await this.#close(current.writer);
    this.#current = undefined;
  }

  #close(writer: Writer): Promise<void> {
    const close = async () => {
      try {
        await writer.close?.();
      } catch (error) {
        this.#options.warn("bad_sink", `its close failed: ${errorMessage(error)}`, { cause: copyError(error) });
      }
    };
    return settled(close(), { ms: Math.min(CLOSE_MS, this.#options.timeoutMs) });
  }
}

/** `open` and `finish` have no episodes to set aside, so a `rejected` from them stops the sink. */
function rejectedAsFatal(error: unknown): never {
  const { kind, message } = classify(error);
  throw kind === "rejected" ? new SinkError("fatal", message) : error;
}

/** A sink that does not await `save` must not bring the process down when it fails. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
