import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Opens a temporary file. With no name, it goes when the process does, however that ends. */
export function namelessFile(): number {
  const path = join(tmpdir(), `episodekit-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  return descriptor;
}

/** Up to `length` bytes of a file, from `offset` on. */
export function readSpan(path: string, offset: number, length: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    return readFrom(descriptor, offset, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readFrom(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}
