import { checkWebAssembly } from "@episodekit/utils";
import { asBuffer, type Chunks, inPieces } from "./chunks.ts";
import { Unreadable } from "./unreadable.ts";

const PIECE_BYTES = 32 << 10;
const SMALLEST_FRAME_BYTES = 8;

let library: ReturnType<typeof importLibrary> | undefined;

async function importLibrary() {
  checkWebAssembly("zstd");
  return import("zstddec/stream");
}

/** Decodes every frame, and passes over the skippable ones, such as a seek table. */
export async function* unzstd(compressed: Chunks): Chunks {
  library ??= importLibrary();
  const { ZSTDDecoder } = await library;
  const decoder = new ZSTDDecoder();
  await decoder.init();

  // The decoder pulls its input synchronously, at most one piece a step, so one piece is always kept ready.
  const pieces = inPieces(compressed, PIECE_BYTES)[Symbol.asyncIterator]();
  let ready: Buffer | undefined;
  let header: Buffer | undefined;
  let idleSteps = 0;
  function* input() {
    while (ready) {
      const piece = ready;
      ready = undefined;
      idleSteps = 0;
      yield piece;
    }
  }
  const steps = decoder.decodeStreaming(input());
  const step = () => {
    try {
      return steps.next();
    } catch {
      throw new Unreadable("the zstd data is cut short", { cut: true });
    }
  };

  try {
    for (;;) {
      ready ??= (await pieces.next()).value;
      header ??= ready;
      const { done, value } = step();
      if (done) return;
      if (value.length > 0) yield asBuffer(value);
      // On damage the decoder steps for ever and gives nothing. Otherwise an idle step uses up a frame or the piece.
      else if (++idleSteps > PIECE_BYTES / SMALLEST_FRAME_BYTES + 2) throw whyStuck(header);
    }
  } finally {
    ready = undefined;
    drain(steps);
    await pieces.return?.();
  }
}

/** The decoder refuses a frame that needs a longer window, as `zstd -d` does by default. */
const MAX_WINDOW_BYTES = 2 ** 27;

function whyStuck(header: Buffer | undefined): Unreadable {
  if (!header || windowBytes(header) <= MAX_WINDOW_BYTES) return new Unreadable("the zstd data is damaged");
  const remedy = "decompress it first, with `zstd -d --long=31`";
  return new Unreadable(`the zstd data needs a window longer than the limit of 128 MiB: ${remedy}`);
}

/** The window that a frame's header asks for (RFC 8878, 3.1.1.1). That of a single segment is its whole content. */
function windowBytes(header: Buffer): number {
  if (header.length < 18 || header.readUInt32LE(0) !== 0xfd2fb528) return 0;
  const [flags, window] = [header.readUInt8(4), header.readUInt8(5)];
  if (!(flags & 0x20)) return 2 ** (10 + (window >> 3)) * (1 + (window & 7) / 8);
  const sizeAt = 5 + ((1 << (flags & 3)) >> 1);
  return flags >> 6 < 2 ? 0 : header.readUIntLE(sizeAt, flags >> 6 === 2 ? 4 : 6);
}

/** The decoder frees its memory only when it has run to the end of its input. */
function drain(steps: Iterator<Uint8Array>): void {
  try {
    for (let count = 0; count < 1024 && !steps.next().done; count++);
  } catch {
    // It complains that the input stopped early, as we meant it to.
  }
}
