import { constants, createReadStream } from "node:fs";
import { mkdir, open, stat, truncate } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { SinkError } from "@episodekit/sink";
import type { Span } from "./state.ts";

export async function sizeOf(path: string): Promise<number> {
  try {
    return (await stat(path)).size;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return 0;
    throw error;
  }
}

export async function endsWith(path: string, bytes: Uint8Array): Promise<boolean> {
  const start = (await sizeOf(path)) - bytes.length;
  return start >= 0 && (await buffer(createReadStream(path, { start }))).equals(bytes);
}

/**
 * Makes the file hold `bytes` from `start` on, and flushes it. What an earlier attempt wrote is completed
 * and not written again, so a program that is following the file sees each line once.
 */
export async function appendAt(path: string, start: number, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const file = await open(path, constants.O_RDWR | constants.O_CREAT | constants.O_APPEND);
  try {
    const { size } = await file.stat();
    if (size < start || size > start + bytes.length) throw changedByAnother(path);
    const present = Buffer.alloc(size - start);
    if (present.length > 0) await file.read(present, 0, present.length, start);
    // After a power cut, a file can end in zeros where its data had not reached the disk.
    const intact = present.includes(0) ? present.indexOf(0) : present.length;
    if (!present.subarray(0, intact).equals(bytes.subarray(0, intact))) throw changedByAnother(path);
    if (intact < present.length) await truncate(path, start + intact);
    await file.appendFile(bytes.subarray(intact));
    await file.datasync();
  } finally {
    await file.close();
  }
}

/** Removes what was written of a batch that was never acknowledged and will not come again. */
export async function takeBack(path: string, { start, length }: Span): Promise<void> {
  const size = await sizeOf(path);
  if (size > start + length) throw changedByAnother(path);
  if (size > start) await truncate(path, start);
}

export function changedByAnother(path: string): SinkError {
  return new SinkError("fatal", `another program has changed ${path}. Restore it, or choose another dir`);
}
