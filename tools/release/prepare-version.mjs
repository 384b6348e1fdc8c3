// Runs before `changeset version`. Freezes each schema that is new or has changed, and adds the command to the release.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import readChangesets from "@changesets/read";
import { COMPATIBLE } from "./checks/api-change.mjs";
import { schemaChange } from "./checks/schema-change.mjs";
import { releasesDir, schemaReleases, workingSchemas } from "./checks/schema-releases.mjs";
import { schemaProblems } from "./checks/schema-rules.mjs";
import { root } from "./checks/workspace.mjs";

const changesets = await readChangesets(root);
const schemas = await workingSchemas();
const releases = schemaReleases();

const problems = schemaProblems({ schemas, releases, changesets });
if (problems.length > 0) {
  console.error(problems.join("\n\n"));
  process.exit(1);
}

for (const { major, document } of schemas) {
  const earlier = releases.filter((release) => release.major === major);
  const last = earlier.at(-1);
  if (last && schemaChange(last.schema, document).kind === "none") continue;

  const version = `${major}.${earlier.length}`;
  const frozen = { ...document, $id: `urn:episodekit:episode:${version}` };
  writeFileSync(join(releasesDir, `episode-${version}.json`), `${JSON.stringify(frozen, null, 2)}\n`, { flag: "wx" });
  if (major === 1) {
    const constant = join(root, "packages/schema/src/json-schema/version.ts");
    writeFileSync(constant, readFileSync(constant, "utf8").replace(`"${last.version}"`, `"${version}"`));
  }
  console.error(`Froze schema ${version}.`);
}

// The mark is for the API check, and does not belong in a changelog.
for (const { id } of changesets) {
  const path = join(root, `.changeset/${id}.md`);
  writeFileSync(path, readFileSync(path, "utf8").replace(COMPATIBLE, ""));
}

// The command bundles the libraries, so their changes reach its users only in a release of its own.
const released = changesets.flatMap((changeset) => changeset.releases.map(({ name }) => name));
if (released.length > 0 && !released.includes("episodekit")) {
  const changeset = '---\n"episodekit": patch\n---\n\nIncludes the latest libraries.\n';
  writeFileSync(join(root, ".changeset/latest-libraries.md"), changeset);
}
