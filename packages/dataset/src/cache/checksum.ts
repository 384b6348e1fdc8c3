import { type FileHandle, open } from "node:fs/promises";
import { crc32 } from "node:zlib";

const READ_BYTES = 1 << 20;

/** The CRC-32 of a file's first `size` bytes. It tells a file that was only appended to from one that was also edited. */
export class Checksum {
  size = 0;
  crc = 0;
  /** False if the index rests on bytes that this has not seen. */
  valid = true;

  /** Returns what takes the file's chunks from `position` on. Bytes that are already counted are passed over. */
  follow(position: number): (chunk: Buffer) => void {
    let start = position;
    return (chunk) => {
      if (start > this.size) this.forfeit();
      const unseen = chunk.subarray(Math.max(0, this.size - start));
      if (unseen.length > 0) this.crc = crc32(unseen, this.crc);
      this.size += unseen.length;
      start += chunk.length;
    };
  }

  forfeit(): void {
    this.valid = false;
  }

  /** Reads on, up to byte `end` of the file. */
  async extend(path: string, end: number): Promise<this> {
    if (end <= this.size) return this;
    let file: FileHandle | undefined;
    try {
      file = await open(path);
      const buffer = Buffer.allocUnsafe(READ_BYTES);
      while (this.size < end) {
        const { bytesRead } = await file.read(buffer, 0, Math.min(READ_BYTES, end - this.size), this.size);
        if (bytesRead === 0) break;
        this.follow(this.size)(buffer.subarray(0, bytesRead));
      }
    } catch {
      this.forfeit();
    }
    await file?.close();
    return this;
  }
}
