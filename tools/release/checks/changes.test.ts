import { parseEpisode } from "@episodekit/schema";
import { episodeJsonSchema, SCHEMA_VERSION } from "@episodekit/schema/json-schema";
import { describe, expect, test } from "vitest";
import { apiChange, apiProblems } from "./api-change.mjs";
import { fullRecord, schemaChange, schemaProblems } from "./schema-change.mjs";
import { schemaReleases } from "./schema-releases.mjs";

const changeset = (name, type, summary = "") => [{ summary, releases: [{ name, type }] }];

describe("the schema", () => {
  const edited = (edit) => {
    const copy = structuredClone(episodeJsonSchema);
    edit(copy.$defs);
    return copy;
  };
  const addField = ({ Usage }) => Object.assign(Usage.properties, { audio_tokens: { type: "integer" } });

  test.each([
    ["a new description", "none", ({ Usage }) => Object.assign(Usage, { description: "Tokens." })],
    ["a new optional field", "additive", addField],
    ["a new field with a default", "breaking", ({ Call }) => Object.assign(Call.properties, { n: { default: 1 } })],
    ["a field made required", "breaking", ({ Usage }) => Usage.required.push("cost")],
    ["a removed field", "breaking", ({ Message }) => delete Message.properties.name],
    ["a wider type", "breaking", ({ Reward }) => Object.assign(Reward.properties.score, { type: ["number", "null"] })],
    ["another default", "breaking", ({ Reward }) => Object.assign(Reward.properties.weight, { default: 0 })],
  ])("%s is %s", (_, kind, edit) => {
    expect(schemaChange(episodeJsonSchema, edited(edit)).kind).toBe(kind);
  });

  const problems = (released, working, type) =>
    schemaProblems({ released, working, changesets: changeset("@episodekit/schema", type), parseEpisode });

  test("an addition needs a minor bump", () => {
    const working = edited(addField);
    expect(problems(episodeJsonSchema, working, "patch")).toEqual([
      expect.stringMatching(/audio_tokens is new.*minor/s),
    ]);
    expect(problems(episodeJsonSchema, working, "minor")).toEqual([]);
  });

  /** A past release, in which the agent's span had another name. */
  const agentSpanAs = (name) =>
    edited(({ Timing: { properties } }) => {
      properties[name] = properties.agent;
      delete properties.agent;
    });

  test("a break needs a major bump and an adapter", () => {
    expect(problems(agentSpanAs("generation"), episodeJsonSchema, "major")).toEqual([]);
    expect(problems(agentSpanAs("generation"), episodeJsonSchema, "minor")).toEqual([expect.stringContaining("major")]);
    expect(problems(agentSpanAs("acting"), episodeJsonSchema, "major")).toEqual([expect.stringContaining("adapter")]);
  });

  test.each(schemaReleases())("a record with every field of release $version still opens", ({ schema }) => {
    expect(parseEpisode(fullRecord(schema))).toMatchObject({ ok: true });
  });

  test("the exported version is the last release", () => {
    expect(schemaReleases().at(-1)).toMatchObject({ version: SCHEMA_VERSION, schema: { $id: episodeJsonSchema.$id } });
  });
});

describe("an API", () => {
  const released = `// @public
export interface A {
    readonly id: string;
}

export interface B {
    readonly id: string;
}

export function f(a: A): B;
`;
  const widened = released.replace("a: A", "a: A, b?: B");

  test.each([
    ["a comment", "none", released.replace("@public", "@public (undocumented)")],
    ["a new export", "additive", `${released}export const n: number;`],
    ["a member gone from one interface of two", "breaking", released.replace("    readonly id: string;\n", "")],
    ["an edited signature", "breaking", widened],
  ])("%s is %s", (_, kind, working) => {
    expect(apiChange(released, working).kind).toBe(kind);
  });

  test("an edit needs a major bump, or a minor one that vouches for it", () => {
    const problems = (changesets) =>
      apiProblems({ name: "p", report: "p.api.md", released, working: widened, changesets });
    expect(problems(changeset("p", "minor"))).toHaveLength(1);
    expect(problems(changeset("other", "major"))).toHaveLength(1);
    expect(problems(changeset("p", "patch", "<!-- compatible -->"))).toHaveLength(1);
    expect(problems(changeset("p", "minor", "<!-- compatible -->"))).toEqual([]);
    expect(problems(changeset("p", "major"))).toEqual([]);
  });
});
