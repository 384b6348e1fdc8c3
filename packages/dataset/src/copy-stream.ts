import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SavedRun } from "@episodekit/reader";
import { openFiles } from "@episodekit/reader/internal";

export interface CopiedStream {
  /** The same run, as a file that grows. */
  readonly run: SavedRun;
  /** Resolves at the end of the stream, and rejects if it cannot be read or kept. */
  readonly ended: Promise<void>;
  close(): Promise<void>;
}

/** Copies a stream to a private temporary file, so that it can be read more than once. */
export function copyStream(stream: SavedRun): CopiedStream {
  const folder = mkdtempSync(join(tmpdir(), "episodekit-stream-"));
  const path = join(folder, "stream");
  writeFileSync(path, "");
  const remove = () => rmSync(folder, { recursive: true, force: true });
  process.once("exit", remove);

  const closing = new AbortController();
  const ended = openFiles(stream, closing.signal).then(async ({ chunks = [] }) => {
    for await (const chunk of chunks) await appendFile(path, chunk);
  });
  const settled = ended.catch(() => {});
  return {
    run: { ...stream, path },
    ended,
    async close() {
      closing.abort();
      await settled;
      process.off("exit", remove);
      remove();
    },
  };
}
