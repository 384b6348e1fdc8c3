import { existsSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

/** The folder of the nearest package.json at or above a folder. */
export function packageScope(dir) {
  return existsSync(join(dir, "package.json")) || dirname(dir) === dir ? dir : packageScope(dirname(dir));
}

const manifests = new Map();

/** The manifest of the package that holds a file, with its folder as `dir`. */
export function packageOf(file) {
  const dir = packageScope(dirname(file));
  if (!manifests.has(dir)) manifests.set(dir, { ...JSON.parse(readFileSync(join(dir, "package.json"), "utf8")), dir });
  const manifest = manifests.get(dir);
  // Some packages have a package.json in a subfolder, only to set its module type.
  return manifest.version ? manifest : packageOf(dir);
}

export const isThirdParty = (file) => file.includes(`${sep}node_modules${sep}`);
