import { hash } from "node:crypto";
import { inspect } from "node:util";

/** Where a block's bytes are kept. */
export interface BlockPlace {
  readonly pack: string;
  readonly offset: number;
  readonly length: number;
  readonly crc: number;
}

/** Holds one manifest and the blocks that it names. Nothing here throws: what cannot be kept is lost. */
export interface Storage {
  readManifest(): unknown;
  readBlock(place: BlockPlace): Uint8Array | undefined;
  writeBlock(bytes: Uint8Array): BlockPlace;
  /** Replaces the manifest, and lets go of every block but these. */
  commit(manifest: unknown, places: readonly BlockPlace[]): void;
}

/** A short name for plain data. Unlike JSON, it tells the infinities apart, and ignores the order of keys. */
export function keyOf(value: unknown): string {
  const text = inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, sorted: true });
  return hash("sha256", text).slice(0, 32);
}

/** An index that lasts as long as this object. */
export class MemoryStorage implements Storage {
  #manifest: unknown;
  #blocks = new Map<BlockPlace, Uint8Array | undefined>();

  readManifest(): unknown {
    return this.#manifest;
  }

  readBlock(place: BlockPlace): Uint8Array | undefined {
    return this.#blocks.get(place);
  }

  writeBlock(bytes: Uint8Array): BlockPlace {
    const place = { pack: "", offset: 0, length: bytes.length, crc: 0 };
    this.#blocks.set(place, bytes);
    return place;
  }

  commit(manifest: unknown, places: readonly BlockPlace[]): void {
    this.#manifest = manifest;
    this.#blocks = new Map(places.map((place) => [place, this.#blocks.get(place)]));
  }
}
