import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publishedPackages, step } from "@episodekit/bootstrap";

const ours = new Map(publishedPackages().map((manifest) => [manifest.name, manifest]));

/**
 * Fills a folder with a library as it would be published, and with those of our packages that it needs. Other projects'
 * packages are left to the user's registry.
 *
 * Ours go in `dist/node_modules`, where imports find them, and no manifest names them. As `bundleDependencies` they
 * would be asked of the registry whenever a user's package bundles this one in turn.
 */
export function stageLibrary(library, dir) {
  const manifest = unpack(library, dir);
  const siblings = siblingsOf(library);
  for (const name of siblings) {
    const folder = join(dir, "dist/node_modules", name);
    // npm installs nothing on behalf of an inner package, so the outer one takes over what each needs.
    const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta, ...inner } = unpack(
      ours.get(name),
      folder,
    );
    const needs = { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta };
    for (const [field, entries] of Object.entries(needs)) {
      if (entries) manifest[field] = { ...entries, ...manifest[field] };
    }
    writeManifest(folder, inner);
  }
  for (const name of siblings) delete manifest.dependencies[name];
  writeManifest(dir, manifest);
}

function siblingsOf({ dependencies = {} }) {
  const direct = Object.keys(dependencies).filter((name) => ours.has(name));
  return new Set(direct.flatMap((name) => [name, ...siblingsOf(ours.get(name))]));
}

/** pnpm picks the files, and turns `workspace:` and `catalog:` into ranges. */
function unpack({ name }, dir) {
  const tarball = `${dir}.tgz`;
  mkdirSync(dir, { recursive: true });
  step("", "pnpm", ["--filter", name, "pack", "--out", tarball]);
  step("", "tar", ["-xzf", tarball, "-C", dir, "--strip-components=1"]);
  rmSync(tarball);
  const { devDependencies, scripts, ...manifest } = JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
  return manifest;
}

function writeManifest(dir, manifest) {
  writeFileSync(join(dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}
