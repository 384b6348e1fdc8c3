import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEpisode } from "@episodekit/schema";
import { episodeJsonSchema } from "@episodekit/schema/json-schema";
import { publishedPackages, root } from "./workspace.mjs";

export const releasesDir = join(root, "packages/schema/releases");

/** The frozen schemas, oldest first. */
export function schemaReleases() {
  return readdirSync(releasesDir)
    .toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((file) => ({
      file: join(releasesDir, file),
      version: file.match(/\d+\.\d+/)[0],
      major: Number(file.match(/\d+/)[0]),
      schema: JSON.parse(readFileSync(join(releasesDir, file), "utf8")),
    }));
}

/**
 * The schemas in the tree: the root's, then each `/vN`'s. One has its `major` number, its JSON Schema as `document`,
 * and `read`, which gives a record as that schema's users get it, or nothing. A later one has `upgrade` and `downgrade`.
 */
export async function workingSchemas() {
  const schemas = [{ major: 1, document: episodeJsonSchema, read: (record) => parseEpisode(record).episode }];
  const { exports } = publishedPackages().find(({ name }) => name === "@episodekit/schema");
  for (const subpath of Object.keys(exports).filter((key) => /^\.\/v\d+$/.test(key))) {
    const { episodeSchema, upgrade, downgrade } = await import(`@episodekit/schema${subpath.slice(1)}`);
    if (!episodeSchema) throw new Error(`${subpath} of @episodekit/schema must export episodeSchema.`);
    schemas.push({
      major: Number(subpath.slice("./v".length)),
      document: episodeSchema.toJSONSchema({ io: "input", target: "draft-2020-12" }),
      read: (record) => episodeSchema.safeParse(record).data,
      upgrade,
      downgrade,
    });
  }
  return schemas;
}
