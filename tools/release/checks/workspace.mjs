import { join } from "node:path";

export { publishedPackages, root } from "@episodekit/bootstrap";

/** A package's code entry points: the name that imports each, and its declaration file. */
export function entryPoints({ name, exports = {}, dir }) {
  return Object.entries(exports)
    .filter(([, target]) => target.types)
    .map(([subpath, target]) => ({ specifier: name + subpath.slice(1), types: join(dir, target.types) }));
}
