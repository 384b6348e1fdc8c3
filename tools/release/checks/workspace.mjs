import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** The manifests of the packages that are published, each with its folder as `dir`. */
export function publishedPackages(workspace = root) {
  return ["packages", "apps"]
    .flatMap((group) => readdirSync(join(workspace, group)).map((name) => join(workspace, group, name)))
    .filter((dir) => existsSync(join(dir, "package.json")))
    .map((dir) => ({ ...JSON.parse(readFileSync(join(dir, "package.json"), "utf8")), dir }))
    .filter((manifest) => !manifest.private);
}

/** A package's code entry points: the name that imports each, and its declaration file. */
export function entryPoints({ name, exports = {}, dir }) {
  return Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([subpath, target]) => ({ specifier: name + subpath.slice(1), types: join(dir, target.types) }));
}
