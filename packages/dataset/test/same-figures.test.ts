// `RUNS=N SEED=S npm test -- same-figures` is the long form.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, readLines, scratch } from "@episodekit/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openDataset } from "../src/index.ts";
import { expected, freshCache, lines, ON_WORKERS, scanned } from "./helpers.ts";

const RECORDS = readdirSync(fixture("conformance")).flatMap((generation) =>
  readdirSync(fixture(`conformance/${generation}`))
    .filter((name) => name.endsWith(".jsonl") && name !== "expected.jsonl")
    .flatMap((name) => readLines(fixture(`conformance/${generation}/${name}`))),
);

/** Pairs that are equal as JavaScript's numbers and not as Python's, and numbers that only Python writes. */
const number = fc.constantFrom("2", "2.0", "2e0", "0", "-0.0", "9007199254740992", "9007199254740993", "NaN");

/** A record of the current generation, whose task may be known only by the hash of its data. */
const spelled = fc
  .record({ id: fc.nat(50), key: fc.constantFrom("", '"key":"k",'), idx: fc.nat(1), level: number, score: number })
  .map(({ id, key, idx, level, score }) => {
    const task = `{"type":"T",${key}"data":{"idx":${idx},"prompt":"Why?","level":${level}}}`;
    const rewards = `{"9":{"score":${score},"weight":1.0},"1":{"score":0.1,"weight":3}}`;
    const trace = `{"id":"t${id}","task":${task},"agent":{"config":{}},"nodes":[],"ok":true,"rewards":${rewards}}`;
    return `{"id":"s${id}","env":{"id":"quiz"},"task":${task},"ok":true,"traces":[${trace}]}`;
  });

const records = fc.array(fc.oneof(fc.constantFrom(...RECORDS), spelled), { minLength: 30, maxLength: 60 });

/** Options that leave out no episode and change no counting rule. */
const HARMLESS = [{ by: ["task"] }, { by: ["env", "step"] }, { text: "" }];

test("no figure depends on `exact`, threads, the index, or flags that leave nothing out", async () => {
  let run = 0;
  const property = fc.asyncProperty(records, async (chosen) => {
    freshCache();
    const path = join(scratch(), "run.jsonl");
    writeFileSync(path, `${lines(0, 40)}${chosen.join("\n")}\n`);
    const serial = await expected(path, { exact: true });
    expect(await expected(path, { exact: false })).toEqual(serial);
    // Workers are slow to start. The first scan writes the index, and the second reads it.
    expect(await scanned(path, run++ % 8 === 0 ? ON_WORKERS : {})).toEqual(serial);
    expect(await scanned(path)).toEqual(serial);

    const {
      groups: _groups,
      warnings: _warnings,
      ...plain
    } = await (await openDataset(path, { index: false })).stats();
    expect(plain.episodes + plain.duplicates + plain.superseded).toBe(serial.filter((item) => item.digest).length);
    const dataset = await openDataset(path);
    for (const question of HARMLESS) expect(await dataset.stats(question)).toMatchObject(plain);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 4), endOnFailure: true });
}, 3_600_000);
