import { hash, randomUUID } from "node:crypto";
import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, sep } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32, deflateSync, inflateSync } from "node:zlib";
import type { SavedRun } from "@episodekit/reader";
import { readSpan } from "@episodekit/reader/internal";
import { stringifyExact } from "@episodekit/schema";
import { buildId } from "../build-id.ts";
import { maxIndexBytes, noteGrowth } from "./eviction.ts";

const MANIFEST = "manifest";
const OWNER_ONLY = { file: { mode: 0o600 }, folder: { mode: 0o700, recursive: true } };

/** A smaller input is read sooner than its index is. */
const MIN_INPUT_BYTES = 16 << 10;

/** Where a block's bytes are kept. */
export interface BlockPlace {
  readonly pack: string;
  readonly offset: number;
  readonly length: number;
  readonly crc: number;
}

/** A short name for JSON data. */
export const keyOf = (value: unknown): string => hash("sha256", stringifyExact(value)).slice(0, 32);

/** The cache's folder for what `name` stands for about this run. Undefined if the run goes without an index. */
export function openStorage(run: SavedRun, name: unknown): Storage | undefined {
  if (run.path === "-" || run.size < MIN_INPUT_BYTES) return undefined;
  return attempt(() => {
    const { XDG_CACHE_HOME = "" } = process.env;
    const root = join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "episodekit", "index");
    const real = futureRealPath(root);
    if (!isAbsolute(root) || real.startsWith(run.path + sep)) return undefined;
    const folder = join(root, keyOf([run.path, name]));
    mkdirSync(folder, OWNER_ONLY.folder);
    accessSync(folder, constants.W_OK);
    // Eviction goes by the folder's time.
    utimesSync(folder, new Date(), new Date());
    return new Storage(folder);
  });
}

function futureRealPath(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync(path);
  return futureRealPath(dirname(path)) + path.slice(dirname(path).length);
}

/**
 * A manifest and packs of blocks. Each writer appends to a pack of its own, and a manifest appears whole, by a rename.
 * So no locks are needed: at worst a block is missing or fails its checksum, and is then made again. Nothing here
 * throws: what cannot be kept is lost.
 */
export class Storage {
  readonly #folder: string;
  readonly #pack = `${randomUUID()}.pack`;
  #written = 0;
  #failed = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  readManifest(): unknown {
    const stored = attempt(() => deserialize(inflateSync(readFileSync(join(this.#folder, MANIFEST)))));
    return stored?.build === buildId() ? stored.manifest : undefined;
  }

  readBlock({ pack, offset, length, crc }: BlockPlace): Uint8Array | undefined {
    const bytes = attempt(() => readSpan(join(this.#folder, pack), offset, length));
    return bytes && crc32(bytes) === crc ? bytes : undefined;
  }

  writeBlock(bytes: Uint8Array): BlockPlace {
    const place = { pack: this.#pack, offset: this.#written, length: bytes.length, crc: crc32(bytes) };
    this.#written += bytes.length;
    const append = () => {
      appendFileSync(join(this.#folder, this.#pack), bytes, OWNER_ONLY.file);
      return true;
    };
    this.#failed ||= this.#written > maxIndexBytes() || !attempt(append);
    return place;
  }

  /** Replaces the manifest, and lets go of every block but these. */
  commit(manifest: unknown, places: readonly BlockPlace[]): void {
    const [folder, pack] = [this.#folder, join(this.#folder, this.#pack)];
    attempt(() => {
      // Another writer that finished first has removed our pack, and its index stands.
      const size = statSync(pack, { throwIfNoEntry: false })?.size ?? 0;
      if (this.#failed || size !== this.#written) return rmSync(pack, { force: true });
      const draft = join(folder, `${randomUUID()}.tmp`);
      writeFileSync(draft, deflateSync(serialize({ build: buildId(), manifest }), { level: 1 }), OWNER_ONLY.file);
      renameSync(draft, join(folder, MANIFEST));
      const kept = new Set([MANIFEST, ...places.map((place) => place.pack)]);
      for (const name of readdirSync(folder)) if (!kept.has(name)) rmSync(join(folder, name), { force: true });
      if (this.#written > 0) noteGrowth(dirname(folder));
    });
  }
}

/** The index is only a cache, so no failure of it is an error. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
