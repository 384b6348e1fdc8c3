import { crc32 } from "node:zlib";

const checksum = (json: string | Uint8Array) => crc32(json).toString(16).padStart(8, "0");

/** A value as a line that shows damage: the CRC-32 of its JSON in hex, a space, the JSON and `\n`. */
export function encodeLine(value: unknown): Buffer {
  const json = JSON.stringify(value);
  return Buffer.from(`${checksum(json)} ${json}\n`);
}

/** The value of a line given without its `\n`, or undefined if it is damaged. */
export function decodeLine<T>(line: Buffer): T | undefined {
  const json = line.subarray(9);
  if (json.length === 0 || line.toString("latin1", 0, 8) !== checksum(json)) return undefined;
  return JSON.parse(json.toString());
}
