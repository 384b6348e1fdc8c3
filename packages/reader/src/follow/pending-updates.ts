import { crc32 } from "node:zlib";
import { readSpan } from "../bytes/spans.ts";
import { annotationIn } from "../episodes/assemble.ts";
import type { Reading } from "../episodes/reading.ts";
import { splitLine } from "../episodes/split-line.ts";
import type { Update } from "../episodes/updates.ts";
import type { RawRecord } from "../records.ts";
import { inOrder } from "../runs/layout.ts";
import type { ProblemItem } from "../types.ts";
import { member } from "../values.ts";

/** A copy in `effective` or an annotation, with what it says of its trace's progress. */
export interface PendingUpdate {
  readonly record: Update;
  /** The folder of an annotation, such as `trainer`. */
  readonly producer?: string;
  /** Set on the annotation that puts a trace into a batch. Batches are numbered in the order of writing. */
  readonly ship?: { readonly batch: number; readonly step?: number };
  readonly branches: readonly unknown[];
}

/** The updates of a live run whose episodes have not been given yet, and how far each producer has come. */
export class PendingUpdates {
  /** For each producer that annotates traces after they have shipped, the latest batch that it has begun. */
  readonly producers = new Map<string, number>();
  /** One of those writes values for tokens. */
  trainerSeen = false;

  readonly #reading: Reading;
  readonly #byId = new Map<string, PendingUpdate[]>();
  readonly #shippers = new Set<string>();
  #lastShip: PendingUpdate["ship"];

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** Returns the ids of the episodes or traces that the record adds to, and its problems. */
  add(record: RawRecord): { ids: string[]; problems: ProblemItem[] } {
    const parsed = record.file.role === "annotations" ? annotationIn(record) : undefined;
    if (parsed && "problem" in parsed) {
      // A line that a kill tore says nothing of its trace's progress, but a relaunch may have added a whole one to it.
      const pieces = splitLine(record)?.map((piece) => this.add(piece)) ?? [{ ids: [], problems: [parsed.problem] }];
      return { ids: pieces.flatMap(({ ids }) => ids), problems: pieces.flatMap(({ problems }) => problems) };
    }
    const problems = this.#reading.updates.add(record);
    const ids = [];
    for (const [id, stored] of this.#reading.updates.unclaimed()) {
      const updates = [...this.of(id), ...stored.map((one) => this.#describe(one, record, parsed?.annotation))];
      this.#byId.set(id, updates);
      this.#advanceProducers(updates);
      ids.push(id);
    }
    return { ids, problems };
  }

  of(id: string): readonly PendingUpdate[] {
    return this.#byId.get(id) ?? [];
  }

  get ids(): string[] {
    return [...this.#byId.keys()];
  }

  /** Removes and returns the updates for these ids, in the order in which a plain reading applies them. */
  take(ids: readonly string[]): PendingUpdate[] {
    return ids.flatMap((id) => {
      const updates = this.of(id);
      this.#byId.delete(id);
      return updates.toSorted((a, b) => inOrder(a.record.file.name, b.record.file.name));
    });
  }

  #describe(stored: Update, { file }: RawRecord, annotation: unknown): PendingUpdate {
    if (file.role === "effective") return { record: stored, branches: [] };
    const producer = /annotations\/([^/]+?)(\/|\.jsonl$)/.exec(file.name)?.[1] ?? "";
    const branches = [member(annotation, "branches") ?? []].flat().map((branch) => member(branch, "index"));
    if (member(annotation, "info", "effective") === undefined) {
      if (!this.#shippers.has(producer)) {
        this.producers.set(producer, this.producers.get(producer) ?? 0);
        this.trainerSeen ||= branches.length > 0;
      }
      return { record: stored, producer, branches };
    }

    this.#shippers.add(producer);
    this.producers.delete(producer);
    const marked = member(annotation, "info", "ship", "step");
    const step = typeof marked === "number" ? marked : undefined;
    if (!this.#lastShip || step !== this.#lastShip.step) {
      this.#lastShip = { batch: (this.#lastShip?.batch ?? 0) + 1, step };
    }
    return { record: stored, producer, branches, ship: this.#lastShip };
  }

  #advanceProducers(updates: readonly PendingUpdate[]): void {
    const batch = updates.find(({ ship }) => ship)?.ship?.batch ?? 0;
    for (const { producer = "" } of updates) {
      if (batch > (this.producers.get(producer) ?? Number.POSITIVE_INFINITY)) this.producers.set(producer, batch);
    }
  }
}

/** The bytes of an update that was left in its file, which a resume can delete, if they are still there. */
export function bytesInPlace({ record }: PendingUpdate): Buffer | undefined {
  try {
    const bytes = readSpan(record.file.path, record.offset, record.length);
    return crc32(bytes) === record.checksum ? bytes : undefined;
  } catch {
    return undefined;
  }
}
