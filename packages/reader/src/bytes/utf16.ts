import type { Chunks } from "./chunks.ts";

const LONE_SURROGATE = /\p{Surrogate}/u;
/** Stands for what was not valid UTF-16. It is never valid UTF-8, so its line is refused and not altered. */
const INVALID = Buffer.of(0xff);

export async function* utf16ToUtf8(chunks: Chunks, order: "LE" | "BE"): Chunks {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    let end = bytes.length & ~1;
    const startsPair = end > 0 && (bytes[`readUInt16${order}`](end - 2) & 0xfc00) === 0xd800;
    if (startsPair) end -= 2;
    rest = bytes.subarray(end);

    const units = bytes.subarray(0, end);
    const text = (order === "BE" ? units.swap16() : units).toString("utf16le");
    const parts = text.isWellFormed() ? [text] : text.split(LONE_SURROGATE);
    for (const [index, part] of parts.entries()) {
      if (index > 0) yield INVALID;
      yield Buffer.from(part);
    }
  }
  if (rest.length > 0) yield INVALID;
}
