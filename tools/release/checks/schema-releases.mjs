import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./workspace.mjs";

export const releasesDir = join(root, "packages/schema/releases");

/** The frozen schemas, oldest first. */
export function schemaReleases() {
  return readdirSync(releasesDir)
    .toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((file) => ({
      file: join(releasesDir, file),
      version: file.match(/\d+\.\d+/)[0],
      schema: JSON.parse(readFileSync(join(releasesDir, file), "utf8")),
    }));
}
