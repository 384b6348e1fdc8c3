import { createReadStream } from "node:fs";
import { crc32 } from "node:zlib";

const READ_BYTES = 4 << 20;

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
    const add = this.follow(this.size);
    try {
      for await (const chunk of createReadStream(path, { start: this.size, end: end - 1, highWaterMark: READ_BYTES }))
        add(chunk);
    } catch {
      this.forfeit();
    }
    return this;
  }
}
