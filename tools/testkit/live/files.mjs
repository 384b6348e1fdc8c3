// How upstream's writers touch the disk. Each generator yields after every system call that a reader could see.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

const ZSTD_HEADER_BYTES = 9;

/** A zstd frame that stores up to 128 KiB as it is, since Node 20 cannot compress to zstd. */
export function zstdFrame(content) {
  const bytes = Buffer.from(content);
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

export function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

/** Appends a line, now and then in two pieces. */
export function* appendLine(path, value, random) {
  const line = `${JSON.stringify(value)}\n`;
  const cut = random() < 0.2 ? Math.floor(random() * line.length) : 0;
  mkdirSync(dirname(path), { recursive: true });
  for (const piece of [line.slice(0, cut), line.slice(cut)].filter(Boolean)) {
    appendFileSync(path, piece);
    yield;
  }
}

/** The whole records of a plain file, or of one that `zstdFrame` made. */
export const recordsIn = (path) =>
  (existsSync(path) ? readFileSync(path).toString("utf8", path.endsWith(".zst") ? ZSTD_HEADER_BYTES : 0) : "")
    .split("\n")
    .flatMap((line) => {
      try {
        return JSON.parse(line);
      } catch {
        return [];
      }
    });

const LINES_IN_CHUNK = 9;

/** prime-rl's numbered chunks. A relaunch appends to the last if that is plain, even to a line that a kill has torn. */
export class Chunks {
  #folder;
  #random;
  #number;
  #lines = 0;

  constructor(folder, random) {
    mkdirSync(folder, { recursive: true });
    this.#folder = folder;
    this.#random = random;
    this.#number = Math.max(-1, ...readdirSync(folder).map((name) => Number.parseInt(name, 10)));
    if (!existsSync(this.#path("jsonl"))) this.#number++;
  }

  #path(extension, number = this.#number) {
    return join(this.#folder, `${String(number).padStart(5, "0")}.${extension}`);
  }

  /** Appends a record. With `arrays`, its lists of numbers under those names go to a binary chunk first. */
  *append(value, arrays = []) {
    if (this.#lines >= LINES_IN_CHUNK) {
      [this.#number, this.#lines] = [this.#number + 1, 0];
      appendFileSync(this.#path("jsonl"), "");
      yield* this.#sealBelow(this.#number);
    }
    this.#lines++;
    const stored = (branch) => arrays.flatMap((name) => (branch[name] ? [[name, this.#store(branch[name])]] : []));
    const branches = value.branches?.map((branch) => ({ ...branch, ...Object.fromEntries(stored(branch)) }));
    yield* appendLine(this.#path("jsonl"), branches ? { ...value, branches } : value, this.#random);
  }

  close() {
    return this.#sealBelow(this.#number + 1);
  }

  #store(numbers) {
    const offset = statSync(this.#path("bin"), { throwIfNoEntry: false })?.size ?? 0;
    appendFileSync(this.#path("bin"), new Uint8Array(Float32Array.from(numbers).buffer));
    return { bin: this.#number, offset, count: numbers.length };
  }

  /** A full chunk is compressed beside itself, and then removed. */
  *#sealBelow(number) {
    const plain = readdirSync(this.#folder).filter((name) => /\.(jsonl|bin)$/.test(name));
    for (const name of plain.filter((one) => Number.parseInt(one, 10) < number)) {
      const path = join(this.#folder, name);
      writeFileSync(`${path}.zst.tmp`, zstdFrame(readFileSync(path)));
      yield;
      renameSync(`${path}.zst.tmp`, `${path}.zst`);
      yield;
      rmSync(path);
      yield;
    }
  }
}
