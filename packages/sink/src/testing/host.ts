import { RunTally } from "@episodekit/aggregates";
import type { Episode, Json } from "@episodekit/schema";
import type { Batch, EpisodeBatch, MetricsBatch, Run, Sink, Writer } from "../contract.ts";
import { ENVIRONMENT, MODEL, makeBatch } from "./episodes.ts";
import { sameJson } from "./same-json.ts";

/** Stands for the death of the process, in the middle of a `save`. */
export class Killed extends Error {}

const NEVER = new AbortController().signal;

/** Plays the monitor's part towards one sink, one step at a time, and remembers what was acknowledged. */
export class Host {
  readonly run: Run;
  readonly acknowledged = new Map<string, Episode>();
  /** The process dies in the `save` with this number, counted from 0, once that state is stored. */
  killAtSave = Number.POSITIVE_INFINITY;
  saves = 0;

  readonly #sink: Sink;
  readonly #options: unknown;
  #writer: Writer | undefined;
  #state: string | undefined;
  #finished = false;
  #step = 0;

  constructor(sink: Sink, options: unknown, kind: Run["kind"]) {
    this.#sink = sink;
    this.#options = options;
    const id = crypto.randomUUID();
    this.run = { id, kind, name: `contract-${id.slice(0, 8)}`, model: MODEL, environments: [ENVIRONMENT] };
  }

  /** In a training run, each batch is of a new step. */
  batch(episodes: readonly Episode[]): EpisodeBatch {
    return makeBatch(episodes, this.run.kind, this.run.kind === "train" ? ++this.#step : undefined);
  }

  async open(): Promise<Writer> {
    this.#writer ??= await this.#sink.open({
      run: this.run,
      options: this.#options,
      state: this.#state === undefined ? undefined : JSON.parse(this.#state),
      finished: this.#finished,
      signal: NEVER,
      save: async (state) => {
        if (this.saves <= this.killAtSave) this.#store(state);
        if (this.saves++ >= this.killAtSave) throw new Killed("the process was killed");
      },
    });
    return this.#writer;
  }

  /** With `lost`, the sink's answer goes unheard, as when the process dies before it can record it. */
  async write(
    batch: Batch,
    { signal = NEVER, lost = false }: { signal?: AbortSignal; lost?: boolean } = {},
  ): Promise<void> {
    const receipt = await (await this.open()).write(batch, signal);
    if (lost) return;
    const [refusal] = receipt?.rejected ?? [];
    if (refusal) throw new Error(`the sink rejected a valid episode: ${refusal.reason}`);
    if (receipt?.state !== undefined) this.#store(receipt.state);
    for (const episode of batch.type === "episodes" ? batch.episodes : []) {
      if (!receipt?.skipped?.includes(episode.id)) this.acknowledged.set(episode.id, episode);
    }
    this.#finished = false;
  }

  /** Hands over rows of metrics in one call, or, to a sink that has no `writeMetrics`, the first alone. Gives those sent. */
  async writeRows(rows: readonly MetricsBatch[], { lost = false } = {}): Promise<readonly MetricsBatch[]> {
    const writer = await this.open();
    if (!writer.writeMetrics) {
      for (const row of rows.slice(0, 1)) await this.write(row, { lost });
      return rows.slice(0, 1);
    }
    const receipt = await writer.writeMetrics(rows, NEVER);
    if (!lost && receipt?.state !== undefined) this.#store(receipt.state);
    return rows;
  }

  resend(batch: Batch): Promise<void> {
    return this.write({ ...batch, maybeDelivered: true });
  }

  async finish({ maybeDelivered = false, lost = false } = {}): Promise<void> {
    const tally = new RunTally();
    for (const episode of this.acknowledged.values()) tally.add(episode);
    const account = { delivered: this.acknowledged.size, pending: 0, set_aside: 0, skipped: 0, dropped: 0 };
    const writer = await this.open();
    await writer.finish?.({ status: "completed", maybeDelivered, summary: tally.summary(), account }, NEVER);
    this.#finished = !lost;
  }

  /** The next call opens the sink again, with nothing but its stored state. */
  async close(): Promise<void> {
    const writer = this.#writer;
    this.#writer = undefined;
    await writer?.close?.();
  }

  #store(state: Json): void {
    const text = JSON.stringify(state);
    if (!sameJson(state, JSON.parse(text)))
      throw new Error("the sink's state is not plain JSON, so a restart changes it");
    this.#state = text;
  }
}
