import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { addReports, type RedactionReport, type RedactOptions } from "@episodekit/redact";
import { parseEpisode } from "@episodekit/schema";
import { parseJson } from "@episodekit/schema/exact";
import { usableCores } from "@episodekit/utils/cores";
import type { Tinypool } from "tinypool";
import { createGuardedRedactor, type GuardedRedactor } from "./guarded-redactor.ts";
import { type Prepared, prepare } from "./prepare.ts";
import type { Task, TaskResult } from "./worker.ts";

const WORKER = new URL("../../dist/intake/worker.js", import.meta.url);
/** A worker takes a few tenths of a second to load, which a smaller run would not win back. */
const WORKERS_FROM_BYTES = 2 * 1024 * 1024;
const MAX_WORKERS = 4;
/** How much JSON the main thread prepares in one turn of the event loop. */
const TURN_BYTES = 32 * 1024;

/** The monitors of a process share a pool for each number of workers. Idle workers keep no process alive, and end after a minute. */
const pools = new Map<number, Promise<Tinypool>>();

async function startPool(maxThreads: number): Promise<Tinypool> {
  const { Tinypool } = await import("tinypool");
  const started = new Tinypool({
    filename: WORKER.href,
    // The caller's own flags, such as `--input-type`, can keep a worker from starting.
    execArgv: [],
    minThreads: 0,
    maxThreads,
    concurrentTasksPerWorker: 64,
    // All that a worker makes is garbage by the next episode.
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
    idleTimeout: 60_000,
  });
  // A worker's failure also rejects its tasks, which is where it is handled.
  return started.on("error", () => {});
}

export type PrepareResult = Prepared | { readonly error: unknown; readonly id: string | undefined };

interface Hints {
  /** An estimate of how much waits behind these lines. */
  readonly moreBytes?: number;
  /** For each line, whether the user's hook has made it already. */
  readonly skipHook?: readonly boolean[];
}

/** Prepares a monitor's episodes: in workers once there are enough, and otherwise on the main thread. */
export class Preparer {
  readonly redactor: GuardedRedactor | undefined;
  readonly #redaction: Task["redaction"];
  readonly #workers: number;
  readonly #occurrences = new Map<string, number>();
  /** A hook cannot be sent to a worker, and a worker that has failed is not tried again. */
  #canUseWorkers: boolean;
  #usesWorkers = false;
  #bytes = 0;
  /** The main thread prepares one list at a time, so that derived ids follow the order of logging. */
  #onMainThread: Promise<unknown> = Promise.resolve();
  #counts = addReports();
  #checked = 0;

  constructor(settings: RedactOptions | undefined, cores = usableCores() - 1) {
    this.#workers = Math.max(1, Math.min(MAX_WORKERS, cores));
    this.redactor = settings && createGuardedRedactor(settings);
    this.#redaction = settings && { id: randomUUID(), settings };
    this.#canUseWorkers = settings?.hook === undefined;
    // The first record compiles the validator, which would hold the caller's loop for 40 ms in the middle of a step.
    parseEpisode({ traces: [] });
  }

  /** What has been counted as taken out. Null if redaction is off. */
  get redaction(): RedactionReport | null {
    return this.redactor ? { ...addReports(this.#counts), checked: this.#checked } : null;
  }

  config<T>(config: T, { count = true } = {}): T {
    return this.#counting(this.redactor?.config(config) ?? config, count);
  }

  metrics(values: Readonly<Record<string, number>>, { count = true } = {}): Readonly<Record<string, number>> {
    return this.#counting(this.redactor?.metrics(values) ?? values, count);
  }

  /** Takes the redactor's counts after each use, so that those of the next episode are its own. */
  #counting<T>(redacted: T, count: boolean): T {
    const report = this.redactor?.takeReport();
    if (report && count) this.#counts = addReports(this.#counts, report);
    return redacted;
  }

  /** Counts an episode's redaction. One that turns out to be a repeat is not counted. */
  count({ replaced }: Prepared): void {
    this.#checked++;
    if (replaced) this.#counts = addReports(this.#counts, replaced);
  }

  /** Never rejects. Calls resolve in their order. */
  async prepare(lines: readonly Uint8Array[], { moreBytes = 0, skipHook = [] }: Hints = {}): Promise<PrepareResult[]> {
    for (const { length } of lines) this.#bytes += length;
    this.#usesWorkers ||= this.#bytes + moreBytes > (pools.has(this.#workers) ? TURN_BYTES : WORKERS_FROM_BYTES);
    const inWorker = this.#canUseWorkers && this.#usesWorkers && lines.length > 0 ? this.#inWorker(lines) : [];
    const outcomes = this.#onMainThread.then(async () => this.#complete(lines, await inWorker, skipHook));
    this.#onMainThread = outcomes.then(() => {});
    return outcomes;
  }

  async #inWorker(lines: readonly Uint8Array[]): Promise<(Prepared | undefined)[]> {
    try {
      const pool = pools.get(this.#workers) ?? startPool(this.#workers);
      pools.set(this.#workers, pool);
      const results: TaskResult[] = await (await pool).run({ lines, redaction: this.#redaction } satisfies Task);
      return lines.map((given, index) => results[index] && { ...results[index], line: results[index].line ?? given });
    } catch {
      this.#canUseWorkers = false;
      return [];
    }
  }

  /** Prepares on this thread whatever no worker has. */
  async #complete(lines: readonly Uint8Array[], done: readonly (Prepared | undefined)[], skipHook: readonly boolean[]) {
    const options = { redactor: this.redactor, occurrences: this.#occurrences };
    const outcomes: PrepareResult[] = [];
    let bytes = TURN_BYTES;
    for (const [index, line] of lines.entries()) {
      // Nothing is known of how long a hook takes, so each call of one gets a turn of its own.
      if (!done[index] && (bytes >= TURN_BYTES || this.redactor?.hookId !== undefined)) bytes = await setImmediate(0);
      bytes += line.length;
      try {
        outcomes.push(done[index] ?? prepare(line, { ...options, skipHook: skipHook[index] }));
      } catch (error) {
        outcomes.push({ error, id: idOf(line) });
      }
    }
    return outcomes;
  }
}

/** The id of an episode that has failed, if its line has one. */
function idOf(line: Uint8Array): string | undefined {
  try {
    const { id } = Object(parseJson(new TextDecoder().decode(line)));
    return typeof id === "string" ? id : undefined;
  } catch {
    return undefined;
  }
}
