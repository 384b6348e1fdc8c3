import { setTimeout as sleep } from "node:timers/promises";
import type { FileEpisodes, Found } from "../episodes/file-episodes.ts";
import type { Reading } from "../episodes/reading.ts";
import { idsOf } from "../episodes/updates.ts";
import type { RunConfig } from "../runs/config.ts";
import { type ListedFile, listFiles } from "../runs/layout.ts";
import type { ReadItem, ReadOptions, SavedRun } from "../types.ts";
import { member } from "../values.ts";
import { Tail } from "./tail.ts";
import { Unsettled } from "./unsettled.ts";

const POLL_MS = 200;
/** A trainer's step takes minutes, and the run is silent for some of them. */
const SETTLE_MS = 10 * 60_000;
/** With no sign of a trainer, an episode waits only for a copy that is being written with it. */
const UNTRAINED_SETTLE_MS = 2000;
const DEFAULT_MAX_OFF_POLICY_STEPS = 8;

/** Reads a run as it grows, until the signal aborts. It polls, which also works on the network disks of a cluster. */
export async function* follow(
  run: SavedRun,
  config: RunConfig,
  reading: Reading,
  options: ReadOptions,
): AsyncGenerator<ReadItem> {
  const { signal } = options;
  const follower = new Follower(config, reading, options);
  for (let looks = 1; !signal?.aborted; looks++) {
    const started = performance.now();
    const files = await listFiles(run);
    // A run of thousands of steps is slow to list, and is listed less often.
    const pauseMs = Math.max(POLL_MS, Math.min(5000, (performance.now() - started) * 5));
    yield* follower.catchUp(files);
    // A file's last episode can wait for the next look, which shows whether it has more lines.
    if (looks > 1 && !signal?.aborted) options.onCaughtUp?.();
    await sleep(pauseMs, undefined, { signal }).catch(() => {});
  }
  yield* follower.finish();
}

class Follower {
  readonly #config: RunConfig;
  readonly #reading: Reading;
  readonly #options: ReadOptions;
  readonly #unsettled: Unsettled;
  readonly #files = new Map<string, { tail: Tail; episodes: FileEpisodes }>();
  /** The ids of the episodes that have been seen, and of their traces. */
  readonly #seen = new Set<string>();

  constructor(config: RunConfig, reading: Reading, options: ReadOptions) {
    this.#config = config;
    this.#reading = reading;
    this.#options = options;
    const lag = member(config.config, "max_off_policy_steps");
    this.#unsettled = new Unsettled(reading, typeof lag === "number" ? lag : DEFAULT_MAX_OFF_POLICY_STEPS);
  }

  async *catchUp(files: readonly ListedFile[]): AsyncGenerator<ReadItem> {
    const changed = new Set(files.filter((file) => this.#stateOf(file).tail.hasChanged(file)));
    for (const file of changed) {
      if (file.role === "episodes") continue;
      for await (const records of this.#stateOf(file).tail.read(file, this.#options)) {
        yield* records.flatMap((record) => this.#reading.updates.add(record));
      }
    }

    for (const file of files.filter(({ role }) => role === "episodes")) {
      if (this.#options.signal?.aborted) return;
      const { tail, episodes } = this.#stateOf(file);
      const growing = changed.has(file);
      for await (const records of growing ? tail.read(file, this.#options) : []) {
        for (const record of records) for (const found of episodes.add(record)) yield* await this.#offer(found, tail);
      }
      for await (const found of episodes.rest({ growing })) yield* await this.#offer(found, tail);
      if (growing) yield* this.#unsettled.release(Number.NEGATIVE_INFINITY);
    }

    yield* this.#unsettled.release(this.#cutoffMs(files));
    // Only when all is still is it sure that a copy's original is not about to be read.
    if (changed.size === 0) yield* this.#orphans();
  }

  /** What is still waiting, as it stands. */
  async *finish(): AsyncGenerator<ReadItem> {
    for (const { tail, episodes } of this.#files.values()) {
      for await (const found of episodes.rest()) yield* await this.#offer(found, tail);
    }
    yield* this.#unsettled.release(Number.POSITIVE_INFINITY);
  }

  async #offer(found: Found, tail: Tail): Promise<ReadItem[]> {
    if (!Array.isArray(found)) return [found];
    const ids = idsOf(found);
    // A rewrite may also have respelled the lines that it kept.
    if (tail.rewritten && ids.every((id) => this.#seen.has(id))) return [];
    for (const id of ids) this.#seen.add(id);
    return this.#unsettled.offer(found);
  }

  async *#orphans(): AsyncGenerator<ReadItem> {
    for (const [id, updates] of this.#reading.updates.unclaimed()) {
      if (this.#seen.has(id)) for (const update of updates) this.#reading.store.discard(update);
      else yield* await this.#reading.orphans(updates);
      if (updates[0]?.file.role === "effective") this.#seen.add(id);
    }
  }

  /** Episodes that have waited since this time stop waiting. */
  #cutoffMs(files: readonly ListedFile[]): number {
    const { settleMs } = this.#options;
    const trains = this.#config.training || files.some((file) => file.role !== "episodes");
    if (!trains && settleMs === undefined) return Date.now() - UNTRAINED_SETTLE_MS;
    const silent = files.every((file) => Date.now() - file.modifiedMs >= (settleMs ?? SETTLE_MS));
    return silent ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY;
  }

  #stateOf({ name }: ListedFile) {
    const state = this.#files.get(name) ?? { tail: new Tail(), episodes: this.#reading.file() };
    this.#files.set(name, state);
    return state;
  }
}
