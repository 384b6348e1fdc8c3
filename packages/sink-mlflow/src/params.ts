import { stringifyExact } from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";
import type { Run } from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";

/** A run's config as text under dotted names, with its model if the config has none at the top. */
export function flatParams({ config, model }: Run): Map<string, string> {
  const params = new Map<string, string>();

  function add(holder: object, prefix: string) {
    for (const key of Object.keys(holder)) {
      const value = exactMember(holder, key);
      const plain: unknown = Reflect.get(holder, key);
      const nested = Array.isArray(plain) ? plain.some(isRecord) : isRecord(plain) && Object.keys(plain).length > 0;
      if (nested) add(plain as object, `${prefix}${key}.`);
      else if (plain !== undefined) {
        // A key with a dot in it may spell the path of another.
        const name = params.has(prefix + key) ? `${prefix}${key}.${params.size}` : prefix + key;
        params.set(name, typeof plain === "string" ? plain : stringifyExact(value));
      }
    }
  }

  add(isRecord(config) ? config : { config: config ?? undefined }, "");
  if (model && !params.has("model")) params.set("model", model);
  return params;
}
