import { open } from "node:fs/promises";
import { errorCode } from "@episodekit/utils";

export type Chunks = AsyncIterable<Buffer>;

const READ_BYTES = 1 << 20;

export const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** A file's bytes from `start` on, or else from the beginning, which a named pipe allows too. */
export async function* fileChunks(path: string, start?: number): Chunks {
  const file = await open(path).catch((error) => {
    // prime-rl replaces a full chunk with its compressed form, perhaps just after we listed it.
    if (errorCode(error) !== "ENOENT" || start) throw error;
    return open(`${path}.zst`).catch(() => Promise.reject(error));
  });
  yield* file.createReadStream({ start, highWaterMark: READ_BYTES });
}

/** The first `length` bytes, or all if there are fewer, and the same chunks again from their beginning. */
export async function peek(source: Chunks, length: number): Promise<{ head: Buffer; chunks: Chunks }> {
  const iterator = source[Symbol.asyncIterator]();
  const taken: Buffer[] = [];
  let size = 0;
  while (size < length) {
    const { done, value } = await iterator.next();
    if (done) break;
    taken.push(value);
    size += value.length;
  }
  const head = Buffer.concat(taken, Math.min(size, length));
  const rest: AsyncIterator<Buffer> = {
    next: async () => (taken.length > 0 ? { value: taken.shift() as Buffer } : iterator.next()),
    return: async () => (await iterator.return?.()) ?? { done: true, value: undefined },
  };
  return { head, chunks: { [Symbol.asyncIterator]: () => rest } };
}

/** The same bytes, in pieces of at most `length`, none of them empty. */
export async function* inPieces(chunks: Chunks, length: number): Chunks {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += length) yield chunk.subarray(start, start + length);
  }
}

/** The same chunks, each shown to `observe` first. */
export async function* tap(chunks: Chunks, observe: (chunk: Buffer) => void): Chunks {
  for await (const chunk of chunks) {
    observe(chunk);
    yield chunk;
  }
}
