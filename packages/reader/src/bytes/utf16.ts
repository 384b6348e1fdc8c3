import { StringDecoder } from "node:string_decoder";
import type { Chunks } from "./chunks.ts";
import { Unreadable } from "./unreadable.ts";

/** `TextDecoder` would either replace half of a surrogate pair, or give up the file. */
export async function* utf16ToUtf8(chunks: Chunks, bigEndian: boolean): Chunks {
  const decoder = new StringDecoder("utf16le");
  let oddByte = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([oddByte, chunk]);
    const units = bytes.subarray(0, bytes.length - (bytes.length % 2));
    oddByte = bytes.subarray(units.length);
    yield toUtf8(decoder.write(bigEndian ? units.swap16() : units));
  }
  yield toUtf8(decoder.end());
  if (oddByte.length > 0) throw new Unreadable("the UTF-16 text ends in half a character", { cut: true });
}

/** UTF-8 cannot hold half of a pair. As a JSON escape it keeps its value. */
const toUtf8 = (text: string) =>
  Buffer.from(text.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1)));
