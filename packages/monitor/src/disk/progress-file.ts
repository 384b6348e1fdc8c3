import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Committed, NO_PROGRESS } from "../spool/contract.ts";
import { decodeLine, encodeLine } from "./checked-line.ts";
import { ifPresent, makeFolder, openInPlace, syncFolder, writeAll } from "./files.ts";

// A sink's progress is kept twice, in files that are overwritten in place, one after the other. Whichever a kill
// tears, the other is whole. And unlike a rename this needs no free space, so a full disk can still be drained.

const BLOCK_BYTES = 4096;

const slot = (folder: string, revision: number) => join(folder, `progress-${revision % 2}`);

export async function createProgress(folder: string, name: string): Promise<void> {
  await makeFolder(folder);
  await writeProgress(folder, { revision: 0, progress: { ...NO_PROGRESS.progress, name } });
  await Promise.all([folder, dirname(folder)].map(syncFolder));
}

export async function writeProgress(folder: string, committed: Committed): Promise<void> {
  const line = encodeLine(committed);
  const padded = Buffer.alloc(Math.ceil(line.length / BLOCK_BYTES) * BLOCK_BYTES, " ");
  line.copy(padded);
  await overwrite(slot(folder, committed.revision), padded, { flush: true });
  // The next commit starts with this copy, so the one that was flushed stands until another is.
  await overwrite(slot(folder, committed.revision + 1), padded, { flush: false }).catch(() => {});
}

async function overwrite(path: string, bytes: Uint8Array, { flush }: { flush: boolean }): Promise<void> {
  const file = await openInPlace(path);
  try {
    await writeAll(file, bytes, 0);
    if (flush) await file.datasync();
  } finally {
    await file.close();
  }
}

/** The last whole commit. Undefined if a kill came before the first. */
export async function readProgress(folder: string): Promise<Committed | undefined> {
  const files = await Promise.all([0, 1].map((revision) => ifPresent(readFile(slot(folder, revision)))));
  const [last] = files
    .flatMap((bytes) => (bytes && decodeLine<Committed>(bytes.subarray(0, bytes.indexOf("\n")))) ?? [])
    .sort((a, b) => b.revision - a.revision);
  if (last || !files[1]) return last;
  throw new Error(`${folder} is damaged, so what this sink has received is unknown. Start over with --fresh.`);
}
