import { hash } from "node:crypto";
import { crc32 } from "node:zlib";
import { type RunSummary, RunTally, type RunTallyJson } from "@episodekit/aggregates";
import { type NewEnd, type NewEpisode, type NewMetrics, NO_PROGRESS, type Position } from "../spool/contract.ts";
import { GrowableArray, IdIndex } from "./id-index.ts";
import type { Journal, JournalEntry } from "./journal.ts";
import type { Layout } from "./layout.ts";
import { readProgress } from "./progress-file.ts";
import { SinkLedger } from "./sink-ledger.ts";

/** A row of metrics has no id, and is known by all that it says. */
export const rowId = ({ id, step, time, values }: NewMetrics) =>
  id ?? hash("sha256", JSON.stringify([step, time, values]), "base64");

/** A digest of whether an episode failed, and of its reward. No redaction rule changes either. */
const outcomeDigest = ({ failed, trainable, fixed }: RunTallyJson) =>
  crc32(`${failed} ${trainable.reward[0]} ${fixed.reward[0]}`);

/** What the journal and the sinks' progress add up to. It is never stored, so it cannot disagree with them. */
export class Ledger {
  readonly sinks = new Map<string, SinkLedger>();
  readonly tally = new RunTally();
  readonly #ids = new IdIndex();
  readonly #cores = new GrowableArray(Uint32Array);
  readonly #annotations = new GrowableArray(Uint32Array);
  /** Kept only for episodes of training. */
  readonly #annotationValues = new GrowableArray(Uint32Array);
  /** Releases 1.0 and 1.1 stored no digest of an episode, so theirs are told from others by their outcomes. */
  readonly #outcomes = new GrowableArray(Uint32Array);
  readonly #rows = new IdIndex();
  /** The intended end, if nothing has been logged since. */
  end: (NewEnd & { readonly to: readonly string[] }) | undefined;

  /** Knows the sinks' progress. `replay` must come next. */
  static async open(layout: Layout): Promise<Ledger> {
    const ledger = new Ledger();
    for (const sink of await layout.sinks()) {
      const committed = await readProgress(layout.sink(sink));
      if (committed) ledger.sinks.set(sink, new SinkLedger(committed));
    }
    return ledger;
  }

  /** Gives where the journal's last whole line ends, and how many lines are damaged. */
  async replay(journal: Journal): Promise<{ length: number; damaged: number }> {
    let length = 0;
    let damaged = 0;
    for await (const lines of journal.scan(0)) {
      for (const { entry, position } of lines) {
        if (entry) this.apply(entry, position);
        else damaged++;
        length = position;
      }
    }
    return { length, damaged };
  }

  forSink(sink: string): SinkLedger {
    const sinkLedger = this.sinks.get(sink) ?? new SinkLedger(NO_PROGRESS);
    this.sinks.set(sink, sinkLedger);
    return sinkLedger;
  }

  /** Those of the sinks that have not accepted an episode, or have dropped it. */
  lacking(id: string, sinks: readonly string[]): readonly string[] {
    const episode = this.#ids.find(id);
    return episode === undefined ? sinks : sinks.filter((sink) => !this.forSink(sink).has(episode));
  }

  /** Those of the sinks that have not accepted a row of metrics. */
  lackingRow(id: string, sinks: readonly string[]): readonly string[] {
    const row = this.#rows.find(id);
    return row === undefined ? sinks : sinks.filter((sink) => !this.forSink(sink).hasRow(row));
  }

  knows(id: string): boolean {
    return this.#ids.find(id) !== undefined;
  }

  get episodes(): number {
    return this.#ids.size;
  }

  hasDigest(id: string): boolean {
    return this.#cores.get(this.#ids.find(id) ?? -1) !== 0;
  }

  /** How an episode stands to the one that was first logged with its id. */
  compare({ id, digest, tally }: Required<Pick<NewEpisode, "id" | "digest" | "tally">>): "new" | "same" | "different" {
    const episode = this.#ids.find(id);
    if (episode === undefined) return "new";
    if (this.#cores.get(episode) !== 0) {
      const [core, annotations, annotationValues] = digest;
      // A resume deletes the steps after its checkpoint, and with them annotations of episodes that it keeps.
      const hasLostSome = annotationValues < this.#annotationValues.get(episode);
      const isSame =
        core === this.#cores.get(episode) && (hasLostSome || annotations === this.#annotations.get(episode));
      return isSame ? "same" : "different";
    }
    // Release 1.0 counted the rewards of dropped traces, so such an episode's outcome shows nothing.
    const hasDropped = tally.trainable.dropped !== undefined || tally.fixed.dropped !== undefined;
    return hasDropped || this.#outcomes.get(episode) === outcomeDigest(tally) ? "same" : "different";
  }

  /** The summary of the episodes that one sink was given up to a position. Undefined if it has all of the run's. */
  async partialSummary(sink: string, journal: Journal, through: Position): Promise<RunSummary | undefined> {
    const sinkLedger = this.forSink(sink);
    if (sinkLedger.accepted === this.episodes) return undefined;
    const tally = new RunTally();
    const counted = new GrowableArray(Uint8Array);
    for await (const lines of journal.scan(0)) {
      for (const { entry, position } of lines) {
        if (position > through || entry?.type !== "episode" || !entry.tally || !entry.to.includes(sink)) continue;
        const episode = this.#ids.add(entry.id);
        if (!sinkLedger.has(episode) || counted.get(episode)) continue;
        counted.set(episode, 1);
        tally.merge(RunTally.from(entry.tally));
      }
    }
    return tally.summary();
  }

  apply(entry: JournalEntry, position: Position): void {
    const sinkLedgers = entry.to.map((sink) => this.forSink(sink));
    if (entry.type === "lost") {
      for (const sinkLedger of sinkLedgers) sinkLedger.lose(this.#ids.add(entry.id), entry.at);
      return;
    }
    if (entry.type === "dropped-row") {
      for (const sink of entry.dropped) this.forSink(sink).dropRow(this.#rows.add(entry.id));
      return;
    }
    for (const sinkLedger of sinkLedgers) {
      sinkLedger.last = position;
      if (entry.type !== "end") sinkLedger.lastData = position;
    }
    if (entry.type === "end") this.end = entry;
    if (entry.type === "metrics") {
      const known = this.#rows.size;
      const row = this.#rows.add(rowId(entry));
      if (row === known) this.end = undefined;
      for (const sinkLedger of sinkLedgers) sinkLedger.queueRow(row, position, entry.logged);
    }
    if (entry.type !== "episode") return;

    const known = this.#ids.size;
    const episode = this.#ids.add(entry.id);
    if (episode === known && entry.tally) {
      this.tally.merge(RunTally.from(entry.tally));
      this.end = undefined;
      if (!entry.digest) this.#outcomes.set(episode, outcomeDigest(entry.tally));
    }
    if (entry.digest && this.#cores.get(episode) === 0) {
      const [core, annotations, annotationValues] = entry.digest;
      this.#cores.set(episode, core);
      this.#annotations.set(episode, annotations);
      if (entry.kind === "train") this.#annotationValues.set(episode, annotationValues);
    }
    for (const sinkLedger of sinkLedgers) sinkLedger.queue(episode, entry, position);
    for (const sink of entry.dropped ?? []) this.forSink(sink).drop(episode);
  }
}
