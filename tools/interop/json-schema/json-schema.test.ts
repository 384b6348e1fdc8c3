import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodeJsonSchema } from "@episodekit/schema/json-schema";
import { fixture, readLines, scratch } from "@episodekit/testkit";
import { expect, test } from "vitest";
import { python } from "../python.ts";

test("Python's jsonschema accepts what verifiers writes, and refuses a bad record", async () => {
  const written = [
    "conformance/episode-0.3.1/episodes.jsonl",
    "conformance/episode-0.4.0/episodes.jsonl",
    "sample-run/single-a/traces.jsonl",
    "sample-run/multi/traces.jsonl",
  ].flatMap((file) => readLines(fixture(file)));
  const bad = written[0].replace('"ok":true', '"ok":"yes"');

  const dir = scratch();
  const [schema, records] = [join(dir, "schema.json"), join(dir, "records.jsonl")];
  writeFileSync(schema, JSON.stringify(episodeJsonSchema));
  writeFileSync(records, [...written, bad].join("\n"));

  const faults = JSON.parse(await python("json-schema/validate.py", [schema, records]));
  expect(faults).toEqual([...written.map(() => []), ["$.ok"]]);
});
