// A released schema only gains optional fields. A break ships beside it, with an upgrade and a downgrade.
import { isDeepStrictEqual } from "node:util";
import { missingBump } from "./bump.mjs";
import { fullRecord, schemaChange } from "./schema-change.mjs";

/** What stands between the schemas in the tree, as `workingSchemas` gives them, and a release. */
export function schemaProblems({ schemas, releases, changesets }) {
  const byMajor = new Map(schemas.map((schema) => [schema.major, schema]));
  const lost = [...new Set(releases.map(({ major }) => major))].filter((major) => !byMajor.has(major));
  return [
    ...lost.map((major) => `Schema ${major} is released, so @episodekit/schema/v${major} must stay.`),
    ...schemas.flatMap((schema) => {
      const own = releases.filter(({ major }) => major === schema.major);
      return changeProblems(schema, own, changesets);
    }),
    ...schemas.flatMap((schema) => (schema.major > 1 ? conversionProblems(byMajor.get(schema.major - 1), schema) : [])),
  ];
}

function changeProblems({ major, document, read }, releases, changesets) {
  if (releases.length === 0) return [];
  for (const { version, schema } of releases) {
    const { kind, details } = schemaChange(schema, document);
    const record = fullRecord(schema);
    const breaks = kind === "breaking" ? details : [];
    if (breaks.length === 0 && !isSame(read(record), record)) {
      breaks.push("a record with every field no longer reads back as it was written");
    }
    if (breaks.length > 0) {
      const remedy = `No bump allows that. Ship it as @episodekit/schema/v${major + 1}, with an upgrade and a downgrade.`;
      return [[`This breaks schema ${version}:`, ...breaks.map((line) => `  ${line}`), remedy].join("\n")];
    }
  }
  const { version, schema } = releases.at(-1);
  return missingBump("@episodekit/schema", `the schema since ${version}`, schemaChange(schema, document), changesets);
}

function conversionProblems(older, newer) {
  const name = `@episodekit/schema/v${newer.major}`;
  if (!older) return [`There is ${name}, but no schema ${newer.major - 1}.`];
  const missing = ["upgrade", "downgrade"].filter((conversion) => typeof newer[conversion] !== "function");
  if (missing.length > 0) return missing.map((conversion) => `${name} must export ${conversion}(episode).`);

  const [before, after] = [older, newer].map(({ document, read }) => read(fullRecord(document)));
  if (!after) return [`${name} refuses a record that has every field of its own JSON Schema.`];
  const [upgraded, downgraded] = [newer.upgrade(before), newer.downgrade(after)];
  const rules = [
    [newer.read(upgraded), `upgrade gives a record that schema ${newer.major} refuses`],
    [older.read(downgraded), `downgrade gives a record that schema ${older.major} refuses`],
    [isSame(newer.downgrade(upgraded), before), "downgrade does not give back the episode that was upgraded"],
    [!isSame(upgraded, before) || !isSame(downgraded, after), "upgrade and downgrade change nothing"],
  ];
  return rules.filter(([holds]) => !holds).map(([, problem]) => `${name}: ${problem}.`);
}

/** Equal as episodes are, where a null field is an absent one. */
function isSame(a, b) {
  const plain = (value) => JSON.parse(JSON.stringify([value], (_, member) => member ?? undefined));
  return isDeepStrictEqual(plain(a), plain(b));
}
