import { statSync } from "node:fs";
import { fileChunks } from "./chunks.ts";
import { readSpan } from "./spans.ts";
import type { PackedFile } from "./unpacked-file.ts";
import { unzstd } from "./zstd.ts";

const FOOTER_BYTES = 9;
const SKIPPABLE_HEADER_BYTES = 8;
const SEEKABLE_MAGIC = 0x8f92eab1;
const HAS_CHECKSUMS = 0x80;

/** A zstd file. With a seek table, as prime-rl writes one, decoding can begin at any frame, and else only at the first. */
export function seekableZstd(path: string): PackedFile {
  const frames = readSeekTable(path);
  const starts = [...frames.keys()];
  return {
    startFor: (offset) => starts.findLast((start) => start <= offset) ?? 0,
    decodeFrom: (start) => unzstd(fileChunks(path, frames.get(start))),
  };
}

/** Where each frame is in the file, by the offset of its plain bytes. Empty unless a table accounts for the whole file. */
function readSeekTable(path: string): Map<number, number> {
  const { size } = statSync(path);
  const frames = new Map<number, number>();
  const footer = readSpan(path, Math.max(0, size - FOOTER_BYTES), FOOTER_BYTES);
  if (footer.length < FOOTER_BYTES || footer.readUInt32LE(5) !== SEEKABLE_MAGIC) return frames;
  const entryBytes = footer.readUInt8(4) & HAS_CHECKSUMS ? 12 : 8;
  const tableBytes = footer.readUInt32LE(0) * entryBytes;
  const tableStart = size - FOOTER_BYTES - tableBytes;
  if (tableStart < SKIPPABLE_HEADER_BYTES) return frames;

  const table = readSpan(path, tableStart, tableBytes);
  let [stored, plain] = [0, 0];
  for (let entry = 0; entry < tableBytes; entry += entryBytes) {
    frames.set(plain, stored);
    stored += table.readUInt32LE(entry);
    plain += table.readUInt32LE(entry + 4);
  }
  return stored === tableStart - SKIPPABLE_HEADER_BYTES ? frames : new Map();
}
