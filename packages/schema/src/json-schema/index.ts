import { episodeSchema } from "../model/episode.ts";
import { generate } from "./generate.ts";
import { SCHEMA_VERSION } from "./version.ts";

export { SCHEMA_VERSION };

const { $schema, ...rules } = generate(episodeSchema);

/**
 * The episode as JSON Schema 2020-12, generated from the zod source. It cannot say that parents form a tree
 * or that a policy span is in order, and it knows no older generation: `parseEpisode` does all three.
 */
export const episodeJsonSchema: Readonly<Record<string, unknown>> = {
  $schema,
  $id: `urn:episodekit:episode:${SCHEMA_VERSION}`,
  ...rules,
};
