import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorCode, errorMessage } from "@episodekit/utils";
import { seekableZstd } from "../bytes/seekable-zstd.ts";
import { readSpan } from "../bytes/spans.ts";
import { UnpackedFile } from "../bytes/unpacked-file.ts";
import type { RawRecord } from "../records.ts";
import { type ArrayReference, parseAnnotation, referencesIn, type StoredArrays } from "./annotations.ts";

const BIN_KEY = Buffer.from('"bin"');
const FLOAT_BYTES = 4;
/** More tokens than any branch has. A damaged count must not be allocated. */
const MAX_COUNT = 2 ** 26;
/** A sealed chunk can be 5 GiB, so only so much of each, and of only so many, is kept unpacked. */
const KEPT_BYTES = 128 << 20;
const OPEN_CHUNKS = 6;

/** A record that adds to an episode. An annotation comes with the arrays that it keeps in a `.bin` chunk. */
export interface UpdateRecord extends RawRecord {
  readonly arrays?: StoredArrays;
}

/** Reads the float32 arrays that prime-rl stores in `NNNNN.bin[.zst]`, beside the annotations that name them. */
export class AnnotationArrays {
  /** The one that was used longest ago comes first. */
  readonly #sealed = new Map<string, UnpackedFile>();

  async attach(records: readonly RawRecord[]): Promise<UpdateRecord[]> {
    const updates: UpdateRecord[] = [];
    for (const record of records) {
      const refers = record.file.role === "annotations" && record.bytes.includes(BIN_KEY);
      updates.push(refers ? { ...record, arrays: await this.#arraysOf(record) } : record);
    }
    return updates;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sealed.values()].map((chunk) => chunk.close()));
    this.#sealed.clear();
  }

  async #arraysOf({ bytes, file }: RawRecord): Promise<StoredArrays> {
    const arrays = new Map<string, Float32Array | string>();
    const parsed = parseAnnotation(bytes, { exact: false });
    for (const [field, reference] of "problem" in parsed ? [] : referencesIn(parsed.annotation)) {
      const name = `${String(reference.bin).padStart(5, "0")}.bin`;
      const read = this.#read(join(dirname(file.path), name), reference);
      arrays.set(field, await read.catch((error) => `cannot be read from ${name}: ${errorMessage(error)}`));
    }
    return arrays;
  }

  async #read(path: string, { offset, count }: ArrayReference): Promise<Float32Array> {
    const length = Math.min(count, MAX_COUNT) * FLOAT_BYTES;
    const bytes = await this.#span(path, offset, length);
    if (bytes.length < count * FLOAT_BYTES) throw new Error(`it ends before byte ${offset + count * FLOAT_BYTES}`);
    // The copy is aligned.
    return new Float32Array(new Uint8Array(bytes).buffer);
  }

  async #span(path: string, offset: number, length: number): Promise<Buffer> {
    if (!this.#sealed.has(path)) {
      try {
        return readSpan(path, offset, length);
      } catch (error) {
        if (errorCode(error) !== "ENOENT") throw error;
      }
    }
    const chunk = this.#sealed.get(path) ?? openSealed(path);
    this.#sealed.delete(path);
    this.#sealed.set(path, chunk);
    for (const [oldest, unused] of [...this.#sealed].slice(0, -OPEN_CHUNKS)) {
      this.#sealed.delete(oldest);
      await unused.close();
    }
    return chunk.read(offset, length);
  }
}

function openSealed(path: string): UnpackedFile {
  if (!existsSync(`${path}.zst`)) throw new Error("there is no such file");
  return new UnpackedFile(seekableZstd(`${path}.zst`), KEPT_BYTES);
}
