import { checkDepth } from "../exact/limits.ts";
import { exactMember, SpelledNumber, writtenKeys } from "../exact/spelling.ts";
import { Tensor, tensorToWire } from "./tensor.ts";

/**
 * Encodes a value as Python's msgpack does. A number that was read as `1.0`, or marked with `asFloat`, is a
 * float, and an integer keeps its digits. A member that is `undefined` is left out, and a `Map` may have integer
 * keys. Throws a `RangeError` for a circular value, and for an integer that needs more than 64 bits.
 */
export function encodeMsgpack(value: unknown): Uint8Array {
  const encoder = new Encoder();
  encoder.value(value, 1);
  return encoder.bytes();
}

const utf8 = new TextEncoder();

class Encoder {
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  bytes(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }

  value(value: unknown, depth: number): void {
    if (value == null) this.#field(0xc0);
    else if (typeof value === "boolean") this.#field(value ? 0xc3 : 0xc2);
    else if (typeof value === "bigint") this.#integer(value);
    else if (typeof value === "number") this.#number(value);
    else if (typeof value === "string") this.#text(utf8.encode(value));
    else if (value instanceof SpelledNumber) this.#spelled(value.token);
    else if (value instanceof Uint8Array) this.#raw(0xc4, value);
    else this.#container(value instanceof Tensor ? tensorToWire(value) : value, depth);
  }

  #container(value: object, depth: number): void {
    checkDepth(depth);
    if (Array.isArray(value)) {
      this.#count(0x90, 0xdc, value.length);
      for (let index = 0; index < value.length; index++) this.value(exactMember(value, index), depth + 1);
      return;
    }
    const entries = value instanceof Map ? [...value] : writtenKeys(value).map((key) => [key, exactMember(value, key)]);
    const present = entries.filter(([, member]) => member !== undefined);
    this.#count(0x80, 0xde, present.length);
    for (const item of present.flat()) this.value(item, depth + 1);
  }

  #number(value: number): void {
    if (Number.isSafeInteger(value) && !Object.is(value, -0)) this.#integer(BigInt(value));
    else this.#float(value);
  }

  #spelled(token: string): void {
    if (/[.e]/i.test(token)) this.#float(Number(token));
    else this.#integer(BigInt(token));
  }

  #float(value: number): void {
    this.#field(0xcb);
    const at = this.#reserve(8);
    this.#view.setFloat64(at, value);
  }

  #integer(value: bigint): void {
    if (value >= -32n && value < 128n) {
      this.#field(Number(value) & 0xff);
      return;
    }
    const [firstTag, truncate] = value < 0n ? [0xd0, BigInt.asIntN] : [0xcc, BigInt.asUintN];
    const size = [8, 16, 32, 64].findIndex((bits) => truncate(bits, value) === value);
    if (size < 0) throw new RangeError(`msgpack cannot hold the integer ${value}`);
    this.#field(firstTag + size, 1 << size, value);
  }

  #text(bytes: Uint8Array): void {
    if (bytes.length >= 32) {
      this.#raw(0xd9, bytes);
    } else {
      this.#field(0xa0 + bytes.length);
      this.#append(bytes);
    }
  }

  #raw(firstTag: number, bytes: Uint8Array): void {
    const size = bytes.length < 0x100 ? 0 : bytes.length < 0x10000 ? 1 : 2;
    this.#field(firstTag + size, 1 << size, BigInt(bytes.length));
    this.#append(bytes);
  }

  #count(shortTag: number, firstTag: number, count: number): void {
    if (count < 16) this.#field(shortTag + count);
    else if (count < 0x10000) this.#field(firstTag, 2, BigInt(count));
    else this.#field(firstTag + 1, 4, BigInt(count));
  }

  /** A tag, then an integer in `width` bytes, the highest first. */
  #field(tag: number, width = 0, value = 0n): void {
    const at = this.#reserve(1 + width);
    this.#bytes[at] = tag;
    for (let i = 1; i <= width; i++) this.#bytes[at + i] = Number((value >> BigInt(8 * (width - i))) & 0xffn);
  }

  #append(bytes: Uint8Array): void {
    const at = this.#reserve(bytes.length);
    this.#bytes.set(bytes, at);
  }

  /** Makes room, which may replace the buffer, and returns where it starts. */
  #reserve(count: number): number {
    this.#length += count;
    if (this.#length > this.#bytes.length) {
      const grown = new Uint8Array(this.#length * 2);
      grown.set(this.#bytes);
      this.#bytes = grown;
      this.#view = new DataView(grown.buffer);
    }
    return this.#length - count;
  }
}
