import * as z from "zod";
import { isRawObject, mapMembers, withoutNulls } from "../exact/raw.ts";
import { episodeSchema } from "../model/episode.ts";

/**
 * A raw episode as upstream's `to_record` has it. The wire spells out each null field of a model, known to us
 * or not, and a record leaves it out. A null inside free-form data stays.
 */
export function withoutNullFields(value: unknown, schema: z.core.$ZodType = episodeSchema): unknown {
  if ("innerType" in schema._zod.def) return withoutNullFields(value, schema._zod.def.innerType as z.core.$ZodType);
  if (schema instanceof z.ZodUnion)
    return schema.options.reduce((item, option) => withoutNullFields(item, option), value);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    const { element } = schema;
    return element instanceof z.ZodObject ? value.map((item) => withoutNullFields(item, element)) : value;
  }
  if (!(schema instanceof z.ZodObject) || !isRawObject(value)) return value;
  const isAgent = "trainable" in schema.shape;
  return mapMembers(withoutNulls(value), (member, key) => {
    if (isAgent) return withoutNullSettings(member);
    return Object.hasOwn(schema.shape, key) ? withoutNullFields(member, schema.shape[key]) : member;
  });
}

/** We leave an agent's config and runtime open, but to Python they are models, and so are these parts of them. */
const SETTINGS = new Set(["harness", "runtime", "client", "renderer", "sampling", "timeout", "retries", "compaction"]);

function withoutNullSettings(value: unknown): unknown {
  if (!isRawObject(value)) return value;
  return mapMembers(withoutNulls(value), (member, key) => (SETTINGS.has(key) ? withoutNullSettings(member) : member));
}
