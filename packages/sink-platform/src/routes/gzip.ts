import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { constants, crc32, deflateRaw, deflateRawSync } from "node:zlib";

const HEADER = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff]);
const LAST_BLOCK = deflateRawSync("");

/** The caller keeps a core, and half of Node's thread pool for its own file I/O. */
const THREADS = availableParallelism() > 2 ? 2 : 1;

const deflate = promisify(deflateRaw);

/** One ordinary gzip member, whose parts are compressed side by side while the next is being made. */
export class ParallelGzip {
  readonly #parts: Promise<Buffer>[] = [];
  #crc = 0;
  #length = 0;

  /** Resolves once a thread has taken the part. */
  async add(bytes: Buffer): Promise<void> {
    await this.#parts.at(-THREADS);
    // A flushed block ends on a byte boundary and does not end the stream, so any other can follow it.
    const part = deflate(bytes, { level: 1, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 2 ** 19 });
    // A failure is thrown by whichever method waits for it first.
    part.catch(() => {});
    this.#parts.push(part);
    this.#crc = crc32(bytes, this.#crc);
    this.#length += bytes.length;
  }

  async end(): Promise<Buffer[]> {
    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(this.#crc);
    trailer.writeUInt32LE(this.#length >>> 0, 4);
    return [HEADER, ...(await Promise.all(this.#parts)), LAST_BLOCK, trailer];
  }
}
