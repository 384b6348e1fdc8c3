import { crc32 } from "node:zlib";
import type {
  Committed,
  EpisodeRecord,
  Lines,
  NewRecord,
  Position,
  RejectedEpisode,
  Spool,
  SpoolRecord,
} from "@episodekit/monitor/unstable";
import type { Account, Run } from "@episodekit/sink";
import { sleep } from "@episodekit/utils";
import { Bodies } from "./bodies.ts";
import { type EpisodeEntry, Log, type LogEntry, type Positioned, WINDOW } from "./log.ts";
import { type Names, namesOf } from "./names.ts";
import { Objects } from "./objects.ts";
import { Records, type SinkRecord } from "./records.ts";
import { putSetAside } from "./set-aside.ts";
import type { Store } from "./store.ts";

const POLL_MS = 250;
const BODIES_AT_ONCE = 8;

/** One run on JetStream. All sinks read the same log, so a producer need not know of them. */
export class JetStreamSpool implements Spool {
  readonly run: Run;
  readonly names: Names;
  readonly log: Log;
  readonly bodies: Bodies;
  readonly objects: Objects;
  readonly records: Records;
  readonly #losses = new Map<string, { committed: number; readonly ahead: Set<Position> }>();

  /** The run must exist. */
  constructor(store: Store, run: Run) {
    this.run = run;
    this.names = namesOf(run.id);
    this.log = new Log(store, this.names);
    this.objects = new Objects(store, this.names);
    this.bodies = new Bodies(store, this.names, this.objects);
    this.records = new Records(store, this.names);
  }

  async append(records: readonly NewRecord[]): Promise<(Position | undefined)[]> {
    const entries = await this.#storeLines(records);
    const positions: (Position | undefined)[] = [];
    for (const group of groups(entries, WINDOW)) {
      positions.push(...(await Promise.all(group.map((entry) => this.log.append(entry)))));
    }
    return positions;
  }

  /** The lines go first, so that the log never names what is not there. */
  async #storeLines(records: readonly NewRecord[]): Promise<LogEntry[]> {
    const lines = records.flatMap((record) => (record.type === "episode" ? [record.line] : []));
    const body = lines.length > 0 ? await this.bodies.put(Buffer.concat(lines)) : 0;
    let end = 0;
    return records.map((record) => {
      if (record.type !== "episode") return record;
      const { line, ...header } = record;
      end += line.length;
      return { ...header, body, offset: end - line.length, bytes: line.length, checksum: crc32(line) };
    });
  }

  read(_sink: string, after: Position, limit: number): Promise<SpoolRecord[]> {
    return this.log.read(after, limit);
  }

  async wait(_sink: string, after: Position, signal: AbortSignal): Promise<void> {
    while (!signal.aborted && (await this.log.last()) <= after) await sleep({ ms: POLL_MS, signal });
  }

  async lines(sink: string, records: readonly EpisodeRecord[]): Promise<Lines> {
    // They came from `read`.
    const entries = records as readonly Positioned<EpisodeEntry>[];
    const byBody = new Map<number, Positioned<EpisodeEntry>[]>();
    for (const entry of entries) {
      const members = byBody.get(entry.body) ?? [];
      members.push(entry);
      byBody.set(entry.body, members);
    }

    const found = new Map<Position, Uint8Array>();
    const fetch = async (body: number, members: readonly Positioned<EpisodeEntry>[]) => {
      const lines = await this.bodies.get(body);
      for (const { position, offset, bytes, checksum } of members) {
        const line = lines?.subarray(offset, offset + bytes);
        if (line && crc32(line) === checksum) found.set(position, line);
        else this.#lossesOf(sink).ahead.add(position);
      }
    };
    for (const group of groups([...byBody], BODIES_AT_ONCE)) await Promise.all(group.map((one) => fetch(...one)));
    return {
      records: entries.filter(({ position }) => found.has(position)),
      jsonl: Buffer.concat(entries.flatMap(({ position }) => found.get(position) ?? [])),
    };
  }

  async progress(sink: string): Promise<Committed> {
    const { revision, progress, dropped } = await this.records.get(sink);
    this.#lossesOf(sink).committed = dropped;
    this.log.noteReached(progress.open.at(-1)?.through ?? progress.cursor);
    return { revision, progress };
  }

  async commit(sink: string, change: Committed, refused: readonly RejectedEpisode[] = []): Promise<number | undefined> {
    // If the commit below fails, these objects are ahead of the cursor, so `status` ignores them.
    for (const { record, reason } of refused) {
      await putSetAside(this.objects, sink, { ...record, reason }, (await this.lines(sink, [record])).jsonl);
    }
    const losses = this.#lossesOf(sink);
    const passed = [...losses.ahead].filter((position) => position <= change.progress.cursor);
    const revision = await this.records.put({ ...change, sink, dropped: losses.committed + passed.length });
    if (revision === undefined) return undefined;
    losses.committed += passed.length;
    for (const position of passed) losses.ahead.delete(position);
    return revision;
  }

  async account(sink: string): Promise<Account> {
    // In this order, so that no cursor is ahead of the count.
    const record = await this.records.get(sink);
    return accountOf(record, (await this.log.count()).episodes);
  }

  /**
   * Frees the lines that every sink has passed. Those stored up to `keepMs` before the oldest unsettled record stay,
   * since a body is older than its records, and a sink that joins late may still want them.
   */
  async trim(keepMs: number): Promise<void> {
    const now = Date.now();
    if ((await this.bodies.oldest()) >= now - keepMs) return;
    const cursors = (await this.records.all()).map(({ progress }) => progress.cursor);
    if (cursors.length === 0) return;
    const settled = Math.min(...cursors);
    const unsettledSince = settled < (await this.log.last()) ? await this.log.timeOf(settled + 1) : now;
    await this.bodies.free(Math.min(now, unsettledSince) - keepMs);
  }

  #lossesOf(sink: string) {
    const losses = this.#losses.get(sink) ?? { committed: 0, ahead: new Set<Position>() };
    this.#losses.set(sink, losses);
    return losses;
  }
}

export function accountOf({ progress, dropped }: SinkRecord, episodes: number): Account {
  const { delivered, set_aside, skipped } = progress.settled;
  return { delivered, pending: episodes - delivered - set_aside - skipped - dropped, set_aside, skipped, dropped };
}

function* groups<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
