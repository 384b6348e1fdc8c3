import { createGunzip } from "node:zlib";
import { errorCode, errorMessage } from "@episodekit/utils";
import { type Chunks, inPieces } from "./chunks.ts";
import { Unreadable } from "./unreadable.ts";

/** Gzip expands at most about a thousandfold, so this bounds what one piece can become. */
const PIECE_BYTES = 32 << 10;

/** Decodes every member. A pipeline would not do: on an error it discards what it had already decoded. */
export async function* gunzip(compressed: Chunks): Chunks {
  const stream = createGunzip({ chunkSize: 128 << 10 });
  const decoded: Buffer[] = [];
  let failure: unknown;
  let wake = () => {};
  stream.on("data", (chunk) => decoded.push(chunk));
  stream.on("error", (error) => {
    failure = error;
  });
  stream.on("close", () => wake());

  async function* after(step: () => void): Chunks {
    if (!stream.closed) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        step();
      });
    }
    yield* decoded.splice(0);
    if (errorCode(failure) === "Z_BUF_ERROR") throw new Unreadable("the gzip data is cut short", { cut: true });
    if (failure) throw new Unreadable(`the gzip data is damaged: ${errorMessage(failure)}`);
  }

  try {
    for await (const piece of inPieces(compressed, PIECE_BYTES)) yield* after(() => stream.write(piece, () => wake()));
    yield* after(() => stream.end());
  } finally {
    stream.destroy();
  }
}
