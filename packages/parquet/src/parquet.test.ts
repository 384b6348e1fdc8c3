import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readParquet, writeParquet } from "./index.ts";

const MIB = 1024 * 1024;
const columns = { id: "int64", name: "string", body: "text", score: "float64", ok: "boolean", at: "timestamp" };
const encode = (rows) => buffer(writeParquet(rows, columns));
const large = (id) => ({ id, name: "n", body: `${id}`.repeat(MIB).slice(0, MIB), score: 1, ok: true, at: null });

async function decode(source, wanted = columns) {
  const rows = [];
  for await (const row of readParquet(source, wanted)) rows.push(row);
  return rows;
}

test("any rows come back as they were, none too", async () => {
  const text = fc.option(fc.string({ unit: "binary" }));
  const row = fc.record({
    id: fc.option(fc.oneof(fc.maxSafeInteger(), fc.constantFrom(2n ** 63n - 1n, -(2n ** 63n), 2n ** 53n + 1n))),
    name: text,
    body: text,
    score: fc.option(fc.double()),
    ok: fc.option(fc.boolean()),
    at: fc.option(fc.date({ min: new Date(0), max: new Date("2200-01-01"), noInvalidDate: true })),
  });
  const roundTrip = async (rows) => {
    expect(await decode(await encode(rows))).toEqual(rows);
  };
  await fc.assert(fc.asyncProperty(fc.array(row, { maxLength: 80, size: "max" }), roundTrip), {
    numRuns: 30,
    examples: [[[]]],
  });
});

test("text that starts with a byte order mark keeps it", async () => {
  expect(await decode(await encode([{ name: "\ufeffa" }]), { name: "string" })).toEqual([{ name: "\ufeffa" }]);
});

test("a file of many row groups is compressed every time, and read in order from its path", async () => {
  const rows = Array.from({ length: 20 }, (_, id) => large(id));
  const path = join(scratch(), "rows.parquet");
  for (const bytes of [await encode(rows), await encode(rows)]) {
    expect(bytes.length).toBeLessThan(2 * MIB);
    await writeFile(path, bytes);
  }
  expect(await decode(path, { id: "int64" })).toEqual(rows.map(({ id }) => ({ id })));
});

test("pieces come before the rows end, and a reader that leaves closes the source", async () => {
  let closed = false;
  function* endless() {
    try {
      for (let id = 0; ; id++) yield large(id);
    } finally {
      closed = true;
    }
  }
  let bytes = 0;
  for await (const piece of writeParquet(endless(), columns)) {
    bytes += piece.length;
    if (bytes > 10_000) break;
  }
  expect(closed).toBe(true);
});

test.each([0, 10])("a source that fails after %d rows fails the write, with no footer", async (count) => {
  const failure = new Error("the disk went away");
  function* failing() {
    for (let id = 0; id < count; id++) yield large(id);
    throw failure;
  }
  const pieces = [];
  const write = async () => {
    for await (const piece of writeParquet(failing(), columns)) pieces.push(piece);
  };
  await expect(write()).rejects.toBe(failure);
  await expect(decode(Buffer.concat(pieces))).rejects.toThrow();
});

test.each([
  ["id", 1.5],
  ["id", 2n ** 63n],
  ["name", 1],
  ["score", "1"],
  ["ok", 1],
  ["at", new Date(Number.NaN)],
])("the column %s refuses %s by name, and the next write works", async (name, value) => {
  await expect(encode([{ [name]: value }])).rejects.toThrow(`column ${name}: it cannot hold`);
  expect(await decode(await encode([{ id: 1 }]))).toMatchObject([{ id: 1, name: null }]);
});

test("reading says what is wrong with a file", async () => {
  await expect(decode(await encode([{ id: 1 }]), { id: "int64", info: "text" })).rejects.toThrow(
    "no column named info",
  );
  await expect(decode(Buffer.from("not a table, only text"))).rejects.toThrow("Invalid Parquet file");
  await expect(decode(join(scratch(), "absent"))).rejects.toThrow("ENOENT");
});
