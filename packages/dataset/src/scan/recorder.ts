import type { RawRecord } from "@episodekit/reader/internal";
import type { FileIndex } from "../cache/file-index.ts";
import { Block, type Item } from "./block.ts";

/** Adds a file's new blocks to its index. A stored block ends only where a later scan could take over. */
export class Recorder {
  readonly #index: FileIndex;
  readonly #label: string;
  #pending: Block<unknown>[] = [];
  #first: RawRecord | undefined;
  #recordBytes = 0;
  #stopped = false;

  constructor(index: FileIndex, label: string) {
    this.#index = index;
    this.#label = label;
  }

  add(block: Block<unknown>, first: RawRecord | undefined, recordBytes: number): void {
    // A failure to read, or a problem with another file, might not happen again. The index ends before it.
    const mayPass = (item: Item<unknown>) =>
      item.type === "problem" && (item.code === "unreadable-file" || item.file !== this.#label);
    this.#stopped ||= block.items.some(mayPass);
    if (this.#stopped) return;
    this.#pending.push(block);
    this.#first ??= first;
    this.#recordBytes += recordBytes;
  }

  /** Stores what has been added since the last cut as one block. */
  cut(): void {
    const [only, ...others] = this.#pending.splice(0);
    if (this.#stopped || !only) return;
    const block =
      others.length === 0 ? only : new Block("", { items: [only, ...others].flatMap(({ items }) => items) });
    const first = this.#index.blocks.length > 0 ? this.#first : undefined;
    this.#index.append(block.bytes, {
      from: first && { offset: first.offset, line: first.line, seekable: first.plain && first.outermost === true },
      recordBytes: this.#recordBytes,
      independent: block.items.every((item) => item.type === "problem" || (!item.updatesKey && !item.derived.length)),
    });
    this.#first = undefined;
    this.#recordBytes = 0;
  }

  finish(): void {
    this.cut();
    if (!this.#stopped) this.#index.finish();
  }
}
