// Compares the schema, and what the user docs show of each package's API, with their last release, and fails unless
// the changesets say what changed. `--update` first rewrites the committed API reports.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import readChangesets from "@changesets/read";
import { apiProblems, namesShown } from "./checks/api-change.mjs";
import { INTERNAL, writeApiReports } from "./checks/api-reports.mjs";
import { majorBumpProblems, pinProblems, UNRELEASED } from "./checks/dependents.mjs";
import { releasesDir, schemaReleases, workingSchemas } from "./checks/schema-releases.mjs";
import { schemaProblems } from "./checks/schema-rules.mjs";
import { publishedPackages, root } from "./checks/workspace.mjs";

const USER_DOCS = ["*README.md", "docs/*.md", ":!docs/maintainers", ":!**/fixtures/**"];

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();

if (git(root, "rev-parse", "--is-shallow-repository") === "true") {
  throw new Error("The last release is found in the history. Run `git fetch --unshallow`.");
}

const changesets = await readChangesets(root);
const manifests = publishedPackages();
const releases = schemaReleases();
const problems = [
  ...editedReleases(),
  ...schemaProblems({ schemas: await workingSchemas(), releases, changesets }),
  ...majorBumpProblems(manifests, changesets),
  ...manifests.flatMap((manifest) => pinProblems(manifest, internalImports(manifest))),
];
// The reports are slow to write, and say nothing useful about a schema that is refused.
if (problems.length === 0) problems.push(...manifests.flatMap(checkApi));
console.error(problems.length > 0 ? problems.join("\n\n") : "The schema and the APIs match their changesets.");
process.exitCode = problems.length > 0 ? 1 : 0;

function editedReleases() {
  const added = git(releasesDir, "log", "--format=%H", "--diff-filter=A", "--", ".").split("\n").filter(Boolean);
  const edited = added.flatMap((commit) =>
    git(releasesDir, "diff", "--name-only", "--no-renames", "--diff-filter=MD", commit, "--", ".").split("\n"),
  );
  return [...new Set(edited)].filter(Boolean).map((file) => `${file} is released, and must never change.`);
}

/** The packages whose internal entry points a package's built code imports. */
function internalImports({ dir }) {
  const files = readdirSync(join(dir, "dist"), { recursive: true }).filter((file) => file.endsWith(".js"));
  const code = files.map((file) => readFileSync(join(dir, "dist", file), "utf8")).join("\n");
  const internals = (code.match(/(?<=")@episodekit\/[\w/-]+(?=")/g) ?? []).filter((entry) => INTERNAL.test(entry));
  return [...new Set(internals.map((entry) => entry.split("/", 2).join("/")))];
}

function reportsIn(folder) {
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return new Map(files.map((file) => [file, readFileSync(join(folder, file), "utf8")]));
}

/** A package's reports, and the names in all user docs, at the commit that set its version. A new package has none. */
function lastRelease({ dir, version }) {
  const commit = git(dir, "log", "-1", "--format=%H", "-S", `"version": "${version}"`, "--", "package.json");
  if (!commit || version === UNRELEASED) return undefined;
  const files = git(dir, "ls-tree", "--name-only", commit, "etc/").split("\n").filter(Boolean);
  const docs = git(root, "grep", "-h", "", commit, "--", ...USER_DOCS);
  return {
    reports: new Map(files.map((file) => [basename(file), git(dir, "show", `${commit}:./${file}`)])),
    shown: namesShown([docs]),
  };
}

function checkApi(manifest) {
  const etc = join(manifest.dir, "etc");
  const updating = process.argv.includes("--update");
  const folder = updating ? etc : mkdtempSync(join(tmpdir(), "episodekit-api-"));
  if (updating) rmSync(etc, { recursive: true, force: true });
  writeApiReports(manifest, folder);
  const working = reportsIn(folder);
  if (!updating) rmSync(folder, { recursive: true });

  if (!isDeepStrictEqual(working, reportsIn(etc))) {
    return [`The API report of ${manifest.name} is out of date. Run \`npm run check:api -- --update\`.`];
  }
  const release = lastRelease(manifest);
  if (!release) return [];
  const reports = [...new Set([...release.reports.keys(), ...working.keys()])].filter((name) => !INTERNAL.test(name));
  return reports.flatMap((report) =>
    apiProblems({
      name: manifest.name,
      report,
      released: release.reports.get(report) ?? "",
      working: working.get(report) ?? "",
      shown: release.shown,
      changesets,
    }),
  );
}
