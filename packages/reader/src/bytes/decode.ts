import { MAX_EXPANSION, MIN_DECOMPRESSED_LIMIT } from "../limits.ts";
import { otherToolOfBytes } from "../other-tools.ts";
import { type Chunks, peek, tap } from "./chunks.ts";
import { gunzip } from "./gzip.ts";
import { Unreadable } from "./unreadable.ts";
import { utf16ToUtf8 } from "./utf16.ts";
import { unzstd } from "./zstd.ts";

export interface Decoded {
  readonly format: "text" | "parquet";
  /** Text is UTF-8, not yet checked. */
  readonly chunks: Chunks;
  /** Nothing had to be decoded, so a place in these bytes is the same place in the file. */
  readonly plain: boolean;
}

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these match a file's first bytes, read as Latin-1
const GZIP = /^\x1f\x8b/;
const ZSTD = /^(\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/;
const UTF16_MARK = /^(\xff\xfe|\xfe\xff)/;
const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/^PK\x03\x04/, "a zip archive: unpack it first"],
  [/^.{257}ustar(\0| {2}\0)/s, "a tar archive: unpack it first"],
  [/^BZh\d1AY/, "compressed with bzip2: decompress it first"],
  [/^\xfd7zXZ\0/, "compressed with xz: decompress it first"],
  [/^(\xff\xfe\0\0|\0\0\xfe\xff)/, "UTF-32 text: save it as UTF-8"],
  [/^\0?([\t-~]\0){3}/, "UTF-16 text with no byte order mark: save it as UTF-8"],
];
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

const MAX_LAYERS = 3;

/** Undoes compression and UTF-16. The first bytes decide, never a name. */
export async function decode(source: Chunks, maxDecompressedBytes?: number): Promise<Decoded> {
  let stored = 0;
  const limited = (chunks: Chunks) => {
    let size = 0;
    return tap(chunks, ({ length }) => {
      size += length;
      const limit = maxDecompressedBytes ?? Math.max(MIN_DECOMPRESSED_LIMIT, stored * MAX_EXPANSION);
      if (size <= limit) return;
      throw new Unreadable(`expands past the limit of ${limit} bytes: if you trust it, decompress it first`);
    });
  };

  let layer = tap(source, ({ length }) => {
    stored += length;
  });
  for (let depth = 0; ; depth++) {
    const { magic, chunks } = await firstBytes(layer);
    const decompress = GZIP.test(magic) ? gunzip : ZSTD.test(magic) ? unzstd : undefined;
    const refusal =
      decompress && depth === MAX_LAYERS ? `compressed more than ${MAX_LAYERS} times over` : refusalOf(magic);
    if (refusal) {
      await chunks[Symbol.asyncIterator]().return?.();
      throw new Unreadable(`this file is ${refusal}`);
    }
    if (decompress) {
      layer = limited(decompress(chunks));
      continue;
    }
    if (UTF16_MARK.test(magic)) {
      return { format: "text", chunks: utf16ToUtf8(chunks, magic.startsWith("\xfe")), plain: false };
    }
    return { format: magic.startsWith("PAR1") ? "parquet" : "text", chunks, plain: depth === 0 };
  }
}

function refusalOf(magic: string): string | undefined {
  return otherToolOfBytes(magic) ?? REFUSED.find(([pattern]) => pattern.test(magic))?.[1];
}

/** Waits for no more bytes than it needs: a live stream may have written one short record so far. */
async function firstBytes(source: Chunks): Promise<{ magic: string; chunks: Chunks }> {
  const first = await peek(source, 8);
  const { head, chunks } = /^[\w.]/.test(first.head.toString("latin1")) ? await peek(first.chunks, 265) : first;
  return { magic: head.toString("latin1"), chunks };
}
