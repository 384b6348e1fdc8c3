import { StringDecoder } from "node:string_decoder";
import type { Chunks } from "./chunks.ts";
import { Unreadable } from "./unreadable.ts";

/** `TextDecoder` would either replace half of a surrogate pair, or give up the file. */
export async function* utf16ToUtf8(chunks: Chunks, encoding: "utf16le" | "utf16be"): Chunks {
  const decoder = (await import("iconv-lite")).default.getDecoder(encoding);
  // Keeps a pair whole where a chunk ends inside it.
  const pairs = new StringDecoder("utf16le");
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    yield toUtf8(pairs.write(Buffer.from(decoder.write(chunk), "utf16le")));
  }
  yield toUtf8(pairs.end(Buffer.from(decoder.end() ?? "", "utf16le")));
  if (size % 2 === 1) throw new Unreadable("the UTF-16 text ends in half a character", { cut: true });
}

/** UTF-8 cannot hold half of a pair. As a JSON escape it keeps its value. */
const toUtf8 = (text: string) =>
  Buffer.from(text.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1)));
