import type { Account, Run } from "@episodekit/sink";
import pLimit, { type LimitFunction } from "p-limit";
import type {
  Committed,
  EpisodeRecord,
  Lines,
  NewMetrics,
  NewRecord,
  Position,
  RejectedEpisode,
  Spool,
  SpoolRecord,
} from "../spool/contract.ts";
import { Notifier } from "../waiting.ts";
import { ifPresent } from "./files.ts";
import { FolderGuard, type OpenFolder } from "./folder-guard.ts";
import type { JournalEntry, RecordEntry } from "./journal.ts";
import { type Ledger, rowId } from "./ledger.ts";
import { writeProgress } from "./progress-file.ts";
import type { LineLocation } from "./segments.ts";
import { SetAsideFolder } from "./set-aside.ts";
import type { SinkLedger } from "./sink-ledger.ts";

interface Dependencies extends OpenFolder {
  readonly sinks: readonly string[];
  readonly release: () => Promise<void>;
}

/** The sinks that an append leaves out. */
export interface Exclusions {
  /** Sinks for which each episode is counted as dropped. */
  readonly dropping?: readonly string[];
  /** Sinks that get nothing and count nothing. */
  readonly absent?: readonly string[];
}

type LocatedRecord = EpisodeRecord & { readonly place: LineLocation };

/** How many drops are kept for the journal while the disk is full. Past that, only this process knows of them. */
const MAX_UNSAVED = 10_000;

/** The spool of one process, in a folder. An episode's line is written first, and exists once the journal names it. */
export class DiskSpool implements Spool {
  readonly run: Run;
  readonly ledger: Ledger;
  readonly #deps: Dependencies;
  readonly #guard: FolderGuard;
  readonly #writes = pLimit(1);
  readonly #commits = new Map<string, LimitFunction>();
  readonly #appended = new Notifier();
  /** Damage up to here was reported on opening. */
  readonly #replayed: Position;
  #unsaved: JournalEntry[] = [];

  constructor(parts: Dependencies) {
    this.#deps = parts;
    this.#guard = new FolderGuard(parts, (sink) => this.#commitMutex(sink));
    this.run = parts.run;
    this.ledger = parts.ledger;
    this.#replayed = parts.journal.length;
  }

  forSink(sink: string): SinkLedger {
    return this.ledger.forSink(sink);
  }

  /** The position of the last record. */
  get last(): Position {
    return this.#deps.journal.length;
  }

  freeBytes(): Promise<number> {
    return this.#deps.segments.freeBytes();
  }

  /** The bytes on disk that this sink keeps from being trimmed. */
  backlog(sink: string): number {
    return this.forSink(sink).segments.reduce((sum, segment) => sum + this.#deps.segments.size(segment), 0);
  }

  append(records: readonly NewRecord[], { dropping = [], absent = [] }: Exclusions = {}) {
    return this.#writes(async () => {
      const sinks = this.#deps.sinks.filter((sink) => !absent.includes(sink));
      const logged = Date.now();
      const seen = new Set<string>();
      const seenRows = new Set<string>();
      const planned = records.map((record): Planned | undefined => {
        if (record.type === "end") return { entry: { ...record, to: sinks } };
        if (record.type === "metrics") {
          const id = rowId(record);
          const to = seenRows.has(id) ? [] : this.ledger.lackingRow(id, sinks);
          seenRows.add(id);
          return to.length > 0 ? { entry: { ...record, to, logged } } : undefined;
        }
        const { line, ...header } = record;
        const lacking = this.ledger.lacking(record.id, sinks);
        if (seen.has(record.id)) return undefined;
        seen.add(record.id);
        if (lacking.length === 0 && this.ledger.knows(record.id)) {
          // An episode that release 1.0 or 1.1 stored gets its digest when it is logged again.
          const { type, id, kind, digest } = record;
          const isUpgrade = digest !== undefined && !this.ledger.hasDigest(id);
          return isUpgrade ? { entry: { type, id, kind, digest, to: [] }, isRepeat: true } : undefined;
        }
        const to = lacking.filter((sink) => !dropping.includes(sink));
        const dropped = lacking.filter((sink) => dropping.includes(sink));
        const entry = { ...header, to, logged, ...(dropped.length > 0 && { dropped }) };
        return to.length > 0 ? { entry, line } : { entry };
      });
      const positions = await this.#write(planned.filter((plan) => plan !== undefined));
      let next = 0;
      return planned.map((plan) => {
        const position = plan && positions[next++];
        return plan?.isRepeat ? undefined : position;
      });
    });
  }

  /** Counts rows of metrics as dropped for those of the sinks that lack them. Gives those sinks. */
  dropRows(rows: readonly NewMetrics[], sinks: readonly string[]): Promise<string[]> {
    return this.#writes(async () => {
      const entries = rows
        .map(rowId)
        .map((id) => ({ type: "dropped-row", to: [], id, dropped: this.ledger.lackingRow(id, sinks) }) as const)
        .filter(({ dropped }) => dropped.length > 0);
      if (entries.length > 0) await this.#write(entries.map((entry) => ({ entry })));
      return entries.flatMap(({ dropped }) => dropped);
    });
  }

  async #write(planned: readonly Planned[]): Promise<Position[]> {
    const { segments, journal, lock } = this.#deps;
    const lines = planned.flatMap(({ line }) => (line ? [line] : []));
    const isQueued = planned.some(({ entry }) => entry.to.length > 0);
    if (isQueued) await this.#guard.restoreIfNeeded();
    const places = (
      await this.#orRestore(
        () => segments.append(lines, journal.length),
        () => this.#guard.restore(),
      )
    ).values();
    const entries = planned.map(({ entry, line }) => (line ? { ...entry, place: places.next().value } : entry));
    let positions: Position[] = [];
    try {
      if (!isQueued && !(await lock.isHeld())) throw new Error("the folder is not locked");
      positions = (await journal.append([...this.#unsaved, ...entries])).slice(this.#unsaved.length);
      this.#unsaved = [];
    } catch (error) {
      // An entry that is queued for no sink needs no position, so count it now and write it when the disk has room.
      if (isQueued) throw error;
      this.#unsaved.push(...entries.slice(0, MAX_UNSAVED - this.#unsaved.length));
    }
    for (const [index, entry] of entries.entries()) this.ledger.apply(entry, positions[index] ?? 0);
    this.#appended.notify();
    return positions;
  }

  async read(sink: string, after: Position, limit: number): Promise<SpoolRecord[]> {
    const records: SpoolRecord[] = [];
    const { last } = this.forSink(sink);
    if (after >= last) return records;
    for await (const lines of this.#deps.journal.scan(after)) {
      for (const { entry, position } of lines) {
        if (!entry && position > this.#replayed) throw this.#changed();
        if (!entry || entry.type === "lost" || entry.type === "dropped-row" || !entry.to.includes(sink)) continue;
        const summary = entry.type === "end" && (await this.ledger.partialSummary(sink, this.#deps.journal, position));
        records.push(recordOf(summary ? { ...entry, summary } : entry, position));
        if (records.length >= limit || position >= last) return records;
      }
    }
    throw this.#changed();
  }

  #changed(): Error {
    return new Error(`${this.#deps.layout.journal} was damaged while in use. Open the folder again to recover.`);
  }

  async wait(sink: string, after: Position, signal: AbortSignal): Promise<void> {
    while (this.forSink(sink).last <= after && !signal.aborted) await this.#appended.wait({ signal });
  }

  async lines(sink: string, wanted: readonly EpisodeRecord[]): Promise<Lines> {
    const { segments, warn } = this.#deps;
    await this.#checkFolder();
    const records = (wanted as readonly LocatedRecord[]).filter(
      ({ position }) => !this.forSink(sink).lost.has(position),
    );
    const read = () => segments.read(records.map(({ place }) => place));
    let { jsonl, intact } = await read();
    if (intact.includes(false)) {
      await this.#writes(async () =>
        (await segments.isDeleted()) ? this.#guard.restore() : this.#guard.restoreIfNeeded(),
      );
      ({ jsonl, intact } = await read());
    }
    const lost = records.filter((_, index) => !intact[index]);
    if (lost.length > 0) {
      const entries = lost.map(({ id, position }): JournalEntry => ({ type: "lost", to: [sink], id, at: position }));
      await this.#writes(() => this.#write(entries.map((entry) => ({ entry }))));
    }
    for (const { id, place } of lost) {
      const message = `${segments.path(place[0])} is damaged at byte ${place[1]}: episode ${id} is dropped for ${sink}, until it is logged again.`;
      warn({ code: "damaged", sink, episode: id, message });
    }
    return { records: records.filter((_, index) => intact[index]), jsonl };
  }

  async progress(sink: string): Promise<Committed> {
    this.#guard.throwIfLost();
    return this.forSink(sink).committed;
  }

  async account(sink: string): Promise<Account> {
    return this.forSink(sink).account;
  }

  async commit(sink: string, change: Committed, refused: readonly RejectedEpisode[] = []) {
    await this.#checkFolder();
    const before = this.forSink(sink).cursor;
    const commit = () => this.#commitMutex(sink)(() => this.#commit(sink, change, refused));
    const revision = await this.#orRestore(commit, () => this.#writes(() => this.#guard.restore()));
    if (this.forSink(sink).cursor > before) await this.trim();
    return revision;
  }

  async #commit(sink: string, { revision, progress }: Committed, refused: readonly RejectedEpisode[]) {
    const { layout, segments } = this.#deps;
    const sinkLedger = this.forSink(sink);
    if (revision !== sinkLedger.committed.revision) return undefined;
    for (const refusal of refused) {
      const { jsonl } = await segments.read([(refusal.record as LocatedRecord).place]);
      await new SetAsideFolder(layout.sink(sink)).keep(refusal, jsonl);
    }
    const committed = { revision: revision + 1, progress };
    await writeProgress(layout.sink(sink), committed);
    sinkLedger.committed = committed;
    return committed.revision;
  }

  /** Whoever holds `#writes` may wait for this mutex, so never the other way round. */
  #commitMutex(sink: string): LimitFunction {
    const mutex = this.#commits.get(sink) ?? pLimit(1);
    this.#commits.set(sink, mutex);
    return mutex;
  }

  /** A folder can also go missing a part at a time, while `rm -r` is at work. */
  async #orRestore<T>(write: () => Promise<T>, restore: () => Promise<void>): Promise<T> {
    const written = await ifPresent(write().then((value) => ({ value })));
    if (written) return written.value;
    await restore();
    return write();
  }

  /** Throws unless this process may use the folder. */
  async #checkFolder(): Promise<void> {
    if (!(await this.#guard.isIntact())) await this.#writes(() => this.#guard.restoreIfNeeded());
  }

  /** Deletes the segments that no sink needs. One that cannot be deleted now is tried again next time. */
  async trim(): Promise<void> {
    const trim = async () => {
      if (!(await this.#deps.lock.isHeld())) return;
      const needed = new Set([...this.ledger.sinks.values()].flatMap((sinkLedger) => sinkLedger.segments));
      return this.#deps.segments.trim((segment) => needed.has(segment));
    };
    await this.#writes(trim).catch(() => {});
  }

  /** Queues again what a sink has set aside. */
  async retry(sink: string): Promise<void> {
    const folder = new SetAsideFolder(this.#deps.layout.sink(sink));
    const warn = (id: string, message: string, cause: Error) =>
      this.#deps.warn({ code: "set_aside", sink, episode: id, message, cause });
    for await (const { position, line, ...header } of folder.readAll(warn)) {
      const entry = { type: "episode", ...header, to: [sink], retries: position, logged: Date.now() } as const;
      await this.#writes(() => this.#write([{ entry, line }]));
      await folder.remove(position);
    }
  }

  /** Queues for a sink whatever it lacks of the episodes that wait for another. Their lines are shared. */
  async shareBacklog(from: string, sink: string): Promise<void> {
    const { cursor, lost } = this.forSink(from);
    for await (const lines of this.#deps.journal.scan(cursor)) {
      const shared = [...lines].flatMap(({ entry, position }) => {
        if (entry?.type !== "episode" || !entry.to.includes(from) || lost.has(position)) return [];
        const to = this.ledger.lacking(entry.id, [sink]);
        return to.length > 0 ? { entry: { ...entry, to, dropped: undefined, retries: undefined } } : [];
      });
      if (shared.length > 0) await this.#writes(() => this.#write(shared));
    }
  }

  /** Waits for the writes that have begun, and unlocks the folder. */
  async close(): Promise<void> {
    for (const mutex of this.#commits.values()) await mutex(() => {});
    await this.#writes(() => this.#write([])).catch(() => {});
    await this.#deps.release();
  }
}

interface Planned {
  readonly entry: JournalEntry;
  readonly line?: Uint8Array;
  readonly isRepeat?: boolean;
}

function recordOf(entry: RecordEntry, position: Position): SpoolRecord {
  if (entry.type !== "episode") {
    const { to: _to, logged: _logged, ...record } = entry;
    return { ...record, position };
  }
  const { type, id, kind, step, hook } = entry;
  const place = entry.place as LineLocation;
  const record: LocatedRecord = { type, id, kind, step, hook, position, bytes: place[2], place };
  return record;
}
