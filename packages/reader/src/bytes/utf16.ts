import { StringDecoder } from "node:string_decoder";
import type { Chunks } from "./chunks.ts";

/** UTF-16 of either byte order. `TextDecoder` would either replace half of a surrogate pair, or give up the file. */
export async function* utf16ToUtf8(chunks: Chunks): Chunks {
  const decoder = (await import("iconv-lite")).default.getDecoder("utf16");
  // Keeps a pair whole where a chunk ends inside it.
  const pairs = new StringDecoder("utf16le");
  for await (const chunk of chunks) yield toUtf8(pairs.write(Buffer.from(decoder.write(chunk), "utf16le")));
  yield toUtf8(pairs.end(Buffer.from(decoder.end() ?? "", "utf16le")));
}

/** UTF-8 cannot hold half of a pair. As a JSON escape it keeps its value. */
const toUtf8 = (text: string) =>
  Buffer.from(text.replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1)));
