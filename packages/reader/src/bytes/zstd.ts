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
      const { done, value } = step();
      if (done) return;
      if (value.length > 0) yield asBuffer(value);
      // On damage the decoder steps for ever and gives nothing. Otherwise an idle step uses up a frame or the piece.
      else if (++idleSteps > PIECE_BYTES / SMALLEST_FRAME_BYTES + 2) throw new Unreadable("the zstd data is damaged");
    }
  } finally {
    ready = undefined;
    drain(steps);
    await pieces.return?.();
  }
}

/** The decoder frees its memory only when it has run to the end of its input. */
function drain(steps: Iterator<Uint8Array>): void {
  try {
    for (let count = 0; count < 1024 && !steps.next().done; count++);
  } catch {
    // It complains that the input stopped early, as we meant it to.
  }
}
