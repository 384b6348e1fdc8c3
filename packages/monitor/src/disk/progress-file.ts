import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Committed, NO_PROGRESS } from "../spool/contract.ts";
import { decodeLine, encodeLine } from "./checked-line.ts";
import { ifPresent, makeFolder, openInPlace, writeAll } from "./files.ts";

// A sink's progress alternates between two files, each overwritten in place. A write that a kill tears leaves
// the one before it whole. And unlike a rename it needs no free space, so a full disk can still be drained.

const BLOCK_BYTES = 4096;

const slot = (folder: string, revision: number) => join(folder, `progress-${revision % 2}`);

export async function createProgress(folder: string, name: string): Promise<Committed> {
  await makeFolder(folder);
  const first = { revision: 0, progress: { ...NO_PROGRESS.progress, name } };
  await writeSlot(slot(folder, 0), first);
  await writeSlot(slot(folder, 1), first);
  return first;
}

export const writeProgress = (folder: string, committed: Committed) =>
  writeSlot(slot(folder, committed.revision), committed);

async function writeSlot(path: string, committed: Committed): Promise<void> {
  const line = encodeLine(committed);
  const padded = Buffer.alloc(Math.ceil(line.length / BLOCK_BYTES) * BLOCK_BYTES, " ");
  line.copy(padded);
  const file = await openInPlace(path);
  try {
    await writeAll(file, padded, 0);
    await file.datasync();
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
