// If the schema has changed since its last release, gives it the next version and freezes it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { episodeJsonSchema } from "@episodekit/schema/json-schema";
import { schemaChange } from "./checks/schema-change.mjs";
import { releasesDir, schemaReleases } from "./checks/schema-releases.mjs";
import { root } from "./checks/workspace.mjs";

const last = schemaReleases().at(-1);
const { kind } = schemaChange(last.schema, episodeJsonSchema);

if (kind !== "none") {
  const [major, minor] = last.version.split(".").map(Number);
  const version = kind === "breaking" ? `${major + 1}.0` : `${major}.${minor + 1}`;
  const renumber = (text) => text.replace(last.version, version);

  const frozen = { ...episodeJsonSchema, $id: renumber(last.schema.$id) };
  writeFileSync(join(releasesDir, `episode-${version}.json`), `${JSON.stringify(frozen, null, 2)}\n`, { flag: "wx" });
  const constant = join(root, "packages/schema/src/json-schema/version.ts");
  writeFileSync(constant, renumber(readFileSync(constant, "utf8")));
  console.error(`Froze schema ${version} (${kind}).`);
}
