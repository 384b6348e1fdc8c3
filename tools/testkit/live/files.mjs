// How upstream's writers touch the disk. Each generator yields after every system call that a reader could see.
import { appendFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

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

/** prime-rl's numbered chunks. A full one is compressed beside itself, and then removed. */
export class Chunks {
  #folder;
  #random;
  #number;
  #lines = 0;

  constructor(folder, random) {
    mkdirSync(folder, { recursive: true });
    const last = readdirSync(folder).sort().at(-1) ?? "0.jsonl";
    this.#folder = folder;
    this.#random = random;
    this.#number = Number.parseInt(last, 10) + (last.endsWith(".jsonl") ? 0 : 1);
  }

  get #path() {
    return join(this.#folder, `${String(this.#number).padStart(5, "0")}.jsonl`);
  }

  *append(value) {
    if (this.#lines >= 9) yield* this.seal();
    this.#lines++;
    yield* appendLine(this.#path, value, this.#random);
  }

  *seal() {
    if (this.#lines === 0) return;
    const path = this.#path;
    this.#number++;
    this.#lines = 0;
    writeFileSync(`${path}.zst.tmp`, zstdFrame(readFileSync(path)));
    yield;
    renameSync(`${path}.zst.tmp`, `${path}.zst`);
    yield;
    rmSync(path);
    yield;
  }
}
