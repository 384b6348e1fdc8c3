import { parseEpisode } from "@episodekit/schema";
import { episodeJsonSchema, SCHEMA_VERSION } from "@episodekit/schema/json-schema";
import { describe, expect, test } from "vitest";
import { apiChange, apiProblems, namesShown } from "./api-change.mjs";
import { majorBumpProblems, pinProblems } from "./dependents.mjs";
import { schemaChange } from "./schema-change.mjs";
import { schemaReleases } from "./schema-releases.mjs";
import { schemaProblems } from "./schema-rules.mjs";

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

  const rootWith = (document, read = (record) => parseEpisode(record).episode) => ({ major: 1, document, read });
  const released = [{ version: "1.0", major: 1, schema: episodeJsonSchema }];
  const problems = (schemas, type = "minor", releases = released) =>
    schemaProblems({ schemas, releases, changesets: changeset("@episodekit/schema", type) }).join("\n");

  test("an addition needs a minor bump", () => {
    const schemas = [rootWith(edited(addField))];
    expect(problems(schemas, "patch")).toMatch(/audio_tokens is new.*minor/s);
    expect(problems(schemas, "minor")).toBe("");
  });

  const withoutName = edited(({ Message }) => delete Message.properties.name);

  test.each(["minor", "major"])("a break at the root is refused under a %s bump", (type) => {
    expect(problems([rootWith(withoutName)], type)).toMatch(/name was removed.*@episodekit\/schema\/v2/s);
  });

  test("a break is refused even if a later file has frozen it", () => {
    const releases = [...released, { version: "1.1", major: 1, schema: withoutName }];
    expect(problems([rootWith(withoutName)], "minor", releases)).toContain("name was removed");
  });

  test("a reader that reshapes a released record is refused", () => {
    const reshaping = (record) => ({ ...parseEpisode(record).episode, env: record.env.id });
    expect(problems([rootWith(episodeJsonSchema, reshaping)])).toContain("no longer reads back");
  });

  describe("beside the root", () => {
    const { ok, ...others } = episodeJsonSchema.properties;
    const second = {
      major: 2,
      document: { ...episodeJsonSchema, properties: { ...others, passed: ok } },
      read: (record) => (typeof record.passed === "string" ? undefined : record),
      upgrade: ({ ok, ...rest }) => ({ ...rest, passed: ok }),
      downgrade: ({ passed, ...rest }) => ({ ...rest, ok: passed }),
    };
    const same = (episode) => episode;

    test.each([
      ["both conversions", {}, /^$/],
      ["no upgrade", { upgrade: undefined }, /must export upgrade/],
      ["no downgrade", { downgrade: undefined }, /must export downgrade/],
      ["conversions that do nothing", { upgrade: same, downgrade: same }, /change nothing/],
      ["an upgrade to another shape", { upgrade: (episode) => ({ ...episode, passed: "yes" }) }, /upgrade gives/],
      ["a downgrade to another shape", { downgrade: (episode) => ({ ...episode, traces: 1 }) }, /downgrade gives/],
      ["a downgrade that loses a field", { downgrade: ({ passed, ...rest }) => rest }, /give back/],
      ["a gap in the numbers", { major: 3 }, /no schema 2/],
    ])("a schema with %s", (_, changes, verdict) => {
      expect(problems([rootWith(episodeJsonSchema), { ...second, ...changes }])).toMatch(verdict);
    });

    test("a released one can be neither broken nor taken away", () => {
      const releases = [...released, { version: "2.0", major: 2, schema: episodeJsonSchema }];
      expect(problems([rootWith(episodeJsonSchema), second], "minor", releases)).toMatch(/ok was removed.*v3/s);
      expect(problems([rootWith(episodeJsonSchema)], "minor", releases)).toContain("Schema 2 is released");
    });
  });

  test("the exported version is the last release of schema 1", () => {
    const last = schemaReleases().findLast(({ major }) => major === 1);
    expect(last).toMatchObject({ version: SCHEMA_VERSION, schema: { $id: episodeJsonSchema.$id } });
  });
});

describe("dependents", () => {
  const manifests = [{ name: "base" }, { name: "user", dependencies: { base: "workspace:^" } }];

  test("a major bump does not reach them as a patch", () => {
    const major = changeset("base", "major");
    expect(majorBumpProblems(manifests, major)).toEqual([expect.stringContaining("user")]);
    expect(majorBumpProblems(manifests, [...major, ...changeset("user", "major")])).toEqual([]);
    expect(majorBumpProblems([], changeset("@episodekit/schema", "major"))).toHaveLength(1);
  });

  test("the first release of a package breaks none", () => {
    expect(majorBumpProblems([{ name: "base", version: "0.0.0" }, manifests[1]], changeset("base", "major"))).toEqual(
      [],
    );
  });

  test("one that uses an internal entry point pins its package", () => {
    expect(pinProblems(manifests[1], ["base"])).toEqual([expect.stringContaining("workspace:*")]);
    expect(pinProblems({ name: "user", dependencies: { base: "workspace:*" } }, ["base"])).toEqual([]);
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
  const shown = namesShown(["Call `f`, and B is what you get:\n```ts\nresult.id;\n```"]);
  const widened = released.replace("a: A", "a: A, b?: B");

  test.each([
    ["a comment", "none", released.replace("@public", "@public (undocumented)")],
    ["a new export", "additive", `${released}export const n: number;`],
    ["a member gone from one interface of two", "breaking", released.replace("    readonly id: string;\n", "")],
    ["an edited signature", "breaking", widened],
  ])("%s is %s", (_, kind, working) => {
    expect(apiChange(released, working, shown).kind).toBe(kind);
  });

  test("an edit needs a major bump, or a minor one that vouches for it", () => {
    const problems = (changesets) =>
      apiProblems({ name: "p", report: "p.api.md", released, working: widened, shown, changesets });
    expect(problems(changeset("p", "minor"))).toHaveLength(1);
    expect(problems(changeset("other", "major"))).toHaveLength(1);
    expect(problems(changeset("p", "patch", "<!-- compatible -->"))).toHaveLength(1);
    expect(problems(changeset("p", "minor", "<!-- compatible -->"))).toEqual([]);
    expect(problems(changeset("p", "major"))).toEqual([]);
  });

  const vouching = changeset("p", "minor", "<!-- compatible -->");

  test.each([
    ["a removed export", released, released.replace(/export function.*/, ""), "f is in the user docs"],
    [
      "a type that now comes from a newer schema",
      `import { Episode } from '@episodekit/schema';\n${released}`,
      `import { Episode } from '@episodekit/schema/v2';\n${released}`,
      "keep to schema 1",
    ],
  ])("no changeset can vouch for %s", (_, released, working, problem) => {
    const found = apiProblems({ name: "p", report: "p.api.md", released, working, shown, changesets: vouching });
    expect(found).toEqual([expect.stringContaining(problem)]);
  });

  test("what the docs do not show may go, with no changeset", () => {
    const hidden = `${released.replace("interface B {", "interface B {\n    readonly spare: 1;")}export const g: 1;`;
    expect(apiProblems({ name: "p", released: hidden, working: released, shown, changesets: [] })).toEqual([]);
  });

  test("a documented export may go with a major bump and an upgrade step that names it", () => {
    const working = released.replace(/export function.*/, "");
    const problems = (...set) =>
      apiProblems({ name: "p", released, working, shown, changesets: changeset("p", ...set) });
    expect(problems("major", "`f` is gone.")).toHaveLength(1);
    expect(problems("minor", "**To upgrade:** call `g` for `f`.")).toHaveLength(1);
    expect(problems("major", "**To upgrade:** call `g` for `f`.")).toEqual([]);
  });

  test("a new entry point is an addition", () => {
    const added = { name: "p", report: "p.more.api.md", released: "", working: released, shown };
    expect(apiProblems({ ...added, changesets: changeset("p", "patch") })).toHaveLength(1);
    expect(apiProblems({ ...added, changesets: changeset("p", "minor") })).toEqual([]);
  });
});
