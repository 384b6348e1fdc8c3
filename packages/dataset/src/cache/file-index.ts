import { Checksum } from "./checksum.ts";
import { stampOf } from "./stamp.ts";
import type { BlockPlace, Storage } from "./storage.ts";

/** Where a record ends can depend on the next few kilobytes, so this much of a file that has grown is read again. */
const OVERLAP_BYTES = 16 << 10;

/** Where a record starts, in the decoded text. */
export interface Position {
  readonly offset: number;
  readonly line: number;
  /** The file is plain, and the record is in no array. */
  readonly seekable: boolean;
}

export interface StoredBlock {
  readonly place: BlockPlace;
  /** Its first record. Undefined for a file's first block. */
  readonly from: Position | undefined;
  readonly recordBytes: number;
  /** None of its episodes has updates or derived ids. */
  readonly independent: boolean;
}

/** What a manifest holds for one file. */
export interface FileState {
  readonly stamp: string | undefined;
  readonly checksum: Pick<Checksum, "size" | "crc" | "valid">;
  /** The blocks reach to the end of the file. */
  readonly complete: boolean;
  readonly blocks: readonly StoredBlock[];
}

/** The stored blocks of one file that its present bytes still bear out. */
export class FileIndex {
  readonly blocks: StoredBlock[] = [];
  checksum = new Checksum();
  complete = false;
  /** Where the blocks end, unless they are `complete`. Undefined at the top of the file. */
  resumeAt: Position | undefined;
  /** The file has been changed by more than an append. */
  rewritten = false;
  /** There is something new to save. */
  dirty = false;
  readonly size: number;
  readonly #stamp: string | undefined;
  readonly #storage: Storage;

  private constructor(storage: Storage, size: number, stamp: string | undefined) {
    this.#storage = storage;
    this.size = size;
    this.#stamp = stamp;
  }

  static async open(storage: Storage, path: string, old: FileState | undefined): Promise<FileIndex> {
    const { size, key } = await stampOf(path);
    const index = new FileIndex(storage, size, key);
    if (!old) return index;
    const untouched = key !== undefined && key === old.stamp;
    if (!untouched && !(await startsWith(path, size, old.checksum))) return Object.assign(index, { rewritten: true });

    Object.assign(index.checksum, old.checksum);
    for (const block of old.blocks) index.blocks.push(block);
    index.complete = old.complete && (untouched || size === old.checksum.size);
    index.dirty = index.complete && key !== old.stamp;
    for (let dropped = 0; !index.complete && index.blocks.length > 0 && dropped < OVERLAP_BYTES; ) {
      dropped += index.blocks.at(-1)?.recordBytes ?? 0;
      index.discardFrom(index.blocks.length - 1);
    }
    return index;
  }

  /** A block's bytes. Undefined if they are gone or damaged. */
  read(at: number): Uint8Array | undefined {
    const block = this.blocks[at];
    return block && this.#storage.readBlock(block.place);
  }

  discardFrom(at: number): void {
    this.resumeAt = this.blocks.splice(at)[0]?.from;
    this.complete = false;
  }

  append(bytes: Uint8Array, block: Omit<StoredBlock, "place">): void {
    this.blocks.push({ ...block, place: this.#storage.writeBlock(bytes) });
    this.dirty = true;
  }

  finish(): void {
    this.complete = this.dirty = true;
  }

  get state(): FileState {
    const { blocks, complete, checksum } = this;
    return { stamp: this.#stamp, checksum: { ...checksum }, complete, blocks };
  }
}

async function startsWith(path: string, size: number, old: FileState["checksum"]): Promise<boolean> {
  if (!old.valid || size < old.size) return false;
  const now = await new Checksum().extend(path, old.size);
  return now.valid && now.size === old.size && now.crc === old.crc;
}
