import { exactObject, unbox } from "../exact/edit.ts";
import { checkDepth } from "../exact/limits.ts";
import { asFloat, SpelledNumber } from "../exact/spelling.ts";
import { tensorFromWire } from "./tensor.ts";

/**
 * Decodes one msgpack value into plain data, with each array of numpy or torch as a `Tensor`. As after
 * `parseExact`, `1.0` stays a float, a 64-bit integer keeps its digits and any text can be a key: the msgpack
 * libraries lose all three. An integer key becomes text. Throws a `RangeError` for bytes that are not one value.
 */
export function decodeMsgpack(bytes: Uint8Array): unknown {
  const decoder = new Decoder(bytes);
  const value = decoder.value(1);
  if (decoder.remaining > 0) throw new RangeError(`the value is followed by ${decoder.remaining} more bytes`);
  return value instanceof SpelledNumber ? Number(value.token) : value;
}

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

const wideInteger = (value: bigint) =>
  Number.isSafeInteger(Number(value)) ? Number(value) : new SpelledNumber(String(value));

class Decoder {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    // Not `bytes` itself: the `slice` of a Node buffer does not copy.
    this.#bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get remaining(): number {
    return this.#bytes.length - this.#at;
  }

  value(depth: number): unknown {
    const view = this.#view;
    const tag = this.#unsigned(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.#map(tag - 0x80, depth);
    if (tag < 0xa0) return this.#array(tag - 0x90, depth);
    if (tag < 0xc0) return this.#text(tag - 0xa0);
    if (tag >= 0xe0) return tag - 0x100;

    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca) return asFloat(view.getFloat32(this.#take(4)));
    if (tag === 0xcb) return asFloat(view.getFloat64(this.#take(8)));
    if (tag === 0xcf) return wideInteger(view.getBigUint64(this.#take(8)));
    if (tag === 0xd0) return view.getInt8(this.#take(1));
    if (tag === 0xd1) return view.getInt16(this.#take(2));
    if (tag === 0xd2) return view.getInt32(this.#take(4));
    if (tag === 0xd3) return wideInteger(view.getBigInt64(this.#take(8)));

    // In each of these families, the next tag has a field twice as wide.
    if (tag >= 0xde) return this.#map(this.#unsigned(2 << (tag - 0xde)), depth);
    if (tag >= 0xdc) return this.#array(this.#unsigned(2 << (tag - 0xdc)), depth);
    if (tag >= 0xd9) return this.#text(this.#unsigned(1 << (tag - 0xd9)));
    if (tag >= 0xcc && tag <= 0xce) return this.#unsigned(1 << (tag - 0xcc));
    if (tag >= 0xc4 && tag <= 0xc6) return this.#bytes.slice(this.#take(this.#unsigned(1 << (tag - 0xc4))), this.#at);
    throw new RangeError(`unsupported type 0x${tag.toString(16)} at byte ${this.#at - 1}`);
  }

  /** Passes some bytes, and returns where they start. */
  #take(count: number): number {
    if (count > this.remaining) throw new RangeError(`the value is cut off after ${this.#bytes.length} bytes`);
    this.#at += count;
    return this.#at - count;
  }

  #unsigned(width: number): number {
    const at = this.#take(width);
    return width === 1 ? this.#view.getUint8(at) : width === 2 ? this.#view.getUint16(at) : this.#view.getUint32(at);
  }

  #text(length: number): string {
    return utf8.decode(this.#bytes.subarray(this.#take(length), this.#at));
  }

  #array(length: number, depth: number): unknown[] {
    checkDepth(depth);
    const items: unknown[] = [];
    while (items.length < length) items.push(this.value(depth + 1));
    return items.some((item) => item instanceof SpelledNumber) ? unbox(items) : items;
  }

  #map(size: number, depth: number): unknown {
    checkDepth(depth);
    const entries: [string, unknown][] = [];
    while (entries.length < size) {
      const key = this.value(depth + 1);
      entries.push([key instanceof SpelledNumber ? key.token : String(key), this.value(depth + 1)]);
    }
    const map = exactObject(entries);
    return tensorFromWire(map) ?? map;
  }
}
