import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, zstdFrame } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { seekableZstd } from "./seekable-zstd.ts";
import { UnpackedFile } from "./unpacked-file.ts";

const plain = Buffer.from(Array.from({ length: 2000 }, (_, at) => (at * 7) % 251));
const frames = Array.from({ length: 20 }, (_, at) => zstdFrame(plain.subarray(at * 100, at * 100 + 100)));
const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
const seekTable = Buffer.concat([
  words(0x184d2a5e, frames.length * 8 + 9, ...frames.flatMap(({ length }) => [length, 100]), frames.length),
  Buffer.from([0]),
  words(0x8f92eab1),
]);

function open(content) {
  const path = join(scratch(), "00000.bin.zst");
  writeFileSync(path, Buffer.concat(content));
  return new UnpackedFile(seekableZstd(path), 250);
}

test.each([
  ["with", [...frames, seekTable]],
  ["without", frames],
])("%s a seek table, any span is read although little of the file is kept", async (_, content) => {
  const file = open(content);
  for (const [offset, length] of fc.sample(fc.tuple(fc.noBias(fc.nat(2100)), fc.nat(600)), { seed: 1, numRuns: 40 })) {
    expect(await file.read(offset, length)).toEqual(plain.subarray(offset, offset + length));
  }
  await file.close();
});

test("with a seek table, the frames before a span are not decoded", async () => {
  const file = open([Buffer.alloc(frames[0].length, 0xff), ...frames.slice(1), seekTable]);
  expect(await file.read(1550, 100)).toEqual(plain.subarray(1550, 1650));
  await file.close();
});
