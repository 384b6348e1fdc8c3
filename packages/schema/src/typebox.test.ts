import { fixture, readJsonl } from "@episodekit/testkit";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { Type } from "typebox";
import { Compile } from "typebox/compile";
import { expect, test } from "vitest";
import { episodeSchema } from "./index.ts";
import { episodeJsonSchema } from "./json-schema/index.ts";
import { EpisodeType, MessageType } from "./typebox.ts";

// Zod does not look under a key named `__proto__`, so that vector cannot be compared.
const records = readJsonl(fixture("conformance/episode-0.3.1/episodes.jsonl")).filter(
  (record) => !JSON.stringify(record).includes("__proto__"),
);

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
    : [];

const replacement = fc.constantFrom(undefined, null, true, 0, -1, 1.5, 2 ** 60, "", "text", [], [null], [{}], {});

const mutated = fc.constantFrom(...records).chain((record) =>
  fc.tuple(fc.constantFrom(...pathsIn(record)), replacement).map(([path, value]) => {
    const copy = structuredClone(record);
    path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
    return JSON.parse(JSON.stringify(copy));
  }),
);

test("zod, TypeBox and JSON Schema agree on mutated records", () => {
  const typebox = Compile(EpisodeType);
  const jsonSchema = new Ajv2020({ strictTypes: false }).compile(episodeJsonSchema);
  // Only zod can relate one field to another.
  const relatesFields = (issue) => issue.code === "custom" && ["parent", "end"].includes(issue.path.at(-1));
  const verdicts = new Set();

  fc.assert(
    fc.property(mutated, (record) => {
      const valid = (episodeSchema.safeParse(record).error?.issues ?? []).every(relatesFields);
      expect({ typebox: typebox.Check(record), jsonSchema: jsonSchema(record) }).toEqual({
        typebox: valid,
        jsonSchema: valid,
      });
      verdicts.add(valid);
    }),
    { numRuns: 3000 },
  );
  expect(verdicts.size).toBe(2);
});

test("a TypeBox schema nests in another", () => {
  const body = Compile(Type.Object({ episodes: Type.Array(EpisodeType), note: Type.Optional(MessageType) }));
  expect(body.Check({ episodes: records })).toBe(true);
  expect(body.Check({ episodes: records, note: { role: 1 } })).toBe(false);
});
