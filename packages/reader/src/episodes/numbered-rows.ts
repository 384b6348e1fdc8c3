import { type NumberedRow, numberedRow, tasksOfRows } from "@episodekit/schema/internal";
import { problemAt, type RawRecord } from "../records.ts";
import type { ProblemItem } from "../types.ts";
import { tryParse } from "../values.ts";
import type { ParsedRecord } from "./parser.ts";
import type { RecordStore, StoredRecord } from "./record-store.ts";
import { splitLine } from "./split-line.ts";

/** Whether a record is a classic row with an `id` in place of an `example_id`. That may not be the number of its task. */
export function isNumberedRow({ generation, episode, record }: ParsedRecord): boolean {
  if (!generation.startsWith("v0") || episode.task.data.idx == null) return false;
  // Later writers put `example_id` first, which spares parsing their rows again.
  return !record.bytes.subarray(0, 32).includes('"example_id"') && numberedRow(tryParse(record.bytes)) !== undefined;
}

const AMBIGUOUS_TASKS = {
  code: "ambiguous-tasks",
  path: "id",
  message:
    "it is unclear which rows are attempts at one task, since verifiers wrote wrong ids in late 2025 and these rows " +
    "do not show whether theirs are. All are read, but figures by task may be wrong. If the ids are right, rename `id` to `example_id`",
} as const;

/** Holds back the records of a file of such rows, since only all of them together tell each one's task. */
export class NumberedRows {
  readonly #store: RecordStore;
  readonly #examples: number | undefined;
  /** Every line so far, those already given back included. */
  readonly #rows: (NumberedRow | undefined)[] = [];
  #warned = false;
  #held: StoredRecord[] = [];

  /** `examples` is the `num_examples` of the run's metadata. */
  constructor(store: RecordStore, examples: number | undefined) {
    this.#store = store;
    this.#examples = examples;
  }

  /** Whether the file has turned out to hold such rows. */
  get found(): boolean {
    return this.#rows.length > 0;
  }

  add(record: RawRecord): void {
    const value = tryParse(record.bytes);
    const pieces = value === undefined ? splitLine(record) : undefined;
    if (pieces) {
      for (const piece of pieces) this.add(piece);
    } else {
      this.#rows.push(numberedRow(value));
      this.#held.push(this.#store.put(record));
    }
  }

  /** The records that are held, each with its true task if its `id` is not that, after a problem if that is a guess. */
  async *take(): AsyncGenerator<RawRecord | ProblemItem> {
    const held = this.#held;
    if (held.length === 0) return;
    this.#held = [];
    const first = this.#rows.length - held.length;
    const { tasks, guessed } = tasksOfRows(this.#rows, this.#examples);
    if (guessed && !this.#warned) {
      this.#warned = true;
      yield problemAt({ ...(held[0] as StoredRecord), bytes: Buffer.alloc(0) }, AMBIGUOUS_TASKS);
    }
    for (const [at, stored] of held.entries()) {
      const taskIndex = this.#rows[first + at] && tasks?.[first + at];
      yield* await this.#store.take([{ ...stored, taskIndex }]);
    }
  }
}
