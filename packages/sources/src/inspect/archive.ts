import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import {
  MAX_EXPANSION,
  MAX_RECORD_BYTES,
  MIN_DECOMPRESSED_LIMIT,
  parseLogJson,
  unzstd,
} from "@episodekit/reader/source";
import { errorMessage } from "@episodekit/utils";
import yauzl from "yauzl";

const [STORED, DEFLATE, ZSTD] = [0, 8, 93];

/** Reads at once, since a trip to the I/O pool for each of an archive's small headers costs more than the read. */
class FileReader extends yauzl.RandomAccessReader {
  readonly descriptor: number;

  constructor(path: string) {
    super();
    this.descriptor = openSync(path, "r");
  }

  override read(buffer: Buffer, offset: number, length: number, position: number, done: (error: Error | null) => void) {
    let error: Error | null = null;
    try {
      if (readSync(this.descriptor, buffer, offset, length, position) < length) error = new Error("it is cut short");
    } catch (cause) {
      error = cause as Error;
    }
    process.nextTick(done, error);
  }
}

/** A zip archive of JSON files. Nothing in it is ever written to disk. */
export class Archive {
  /** Inspect appends to an archive, so of two entries with one name the later counts. */
  readonly entries = new Map<string, yauzl.Entry>();
  readonly #reader: FileReader;
  readonly #zip: yauzl.ZipFile;

  private constructor(reader: FileReader, zip: yauzl.ZipFile) {
    [this.#reader, this.#zip] = [reader, zip];
  }

  static async open(path: string): Promise<Archive> {
    const reader = new FileReader(path);
    try {
      const { size } = fstatSync(reader.descriptor);
      // A sample's id is part of its entry's name, and may hold what the library would refuse in a path.
      const options = { autoClose: false, decodeStrings: false };
      const archive = new Archive(reader, await yauzl.fromRandomAccessReaderPromise(reader, size, options));
      const limit = Math.max(MIN_DECOMPRESSED_LIMIT, size * MAX_EXPANSION);
      let expanded = 0;
      for await (const entry of archive.#zip.eachEntry()) {
        archive.entries.set(entry.fileNameRaw.toString(), entry);
        expanded += entry.uncompressedSize;
      }
      if (expanded > limit) throw new Error(`it expands past the limit of ${limit} bytes`);
      return archive;
    } catch (cause) {
      closeSync(reader.descriptor);
      throw new Error(`this Inspect log cannot be read as a zip archive: ${errorMessage(cause)}`, { cause });
    }
  }

  /** Throws, with the entry's name, if it is missing, damaged or past the limit. */
  async json(name: string): Promise<unknown> {
    try {
      const entry = this.entries.get(name);
      if (!entry) throw new Error("the archive has no such entry");
      const bytes = await this.#bytes(entry);
      if (crc32(bytes) !== entry.crc32) throw new Error("it is damaged: its checksum is wrong");
      if (!isUtf8(bytes)) throw new Error("not valid UTF-8");
      return parseLogJson(bytes.toString().trimStart());
    } catch (cause) {
      throw new Error(`${name}: ${errorMessage(cause)}`, { cause });
    }
  }

  async #bytes(entry: yauzl.Entry): Promise<Buffer> {
    const { compressionMethod, compressedSize, uncompressedSize } = entry;
    if (Math.max(compressedSize, uncompressedSize) > MAX_RECORD_BYTES) {
      throw new Error(`longer than the limit of ${MAX_RECORD_BYTES} bytes`);
    }
    const { fileDataStart } = await this.#zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = Buffer.alloc(compressedSize);
    readSync(this.#reader.descriptor, stored, 0, compressedSize, fileDataStart);
    if (compressionMethod === STORED) return stored;
    if (compressionMethod === DEFLATE) return inflateRawSync(stored, { maxOutputLength: uncompressedSize + 1 });
    if (compressionMethod !== ZSTD) throw new Error(`its compression (method ${compressionMethod}) is not supported`);

    const bytes = Buffer.alloc(uncompressedSize);
    let length = 0;
    for await (const chunk of unzstd(once(stored))) {
      if (length + chunk.length > uncompressedSize) throw new Error("it is damaged: it is longer than it says");
      length += chunk.copy(bytes, length);
    }
    return bytes;
  }

  close(): void {
    closeSync(this.#reader.descriptor);
  }
}

async function* once(bytes: Buffer): AsyncGenerator<Buffer> {
  yield bytes;
}
