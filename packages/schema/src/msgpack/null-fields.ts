import * as z from "zod";
import { isRawObject, mapMembers, withoutNulls } from "../exact/raw.ts";
import { episodeSchema } from "../model/episode.ts";
import { hasNetworkPolicy, taskData } from "../model/task.ts";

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
    // An older task's `scoring` is its own data.
    if (schema === taskData && key === "scoring" && hasNetworkPolicy(value))
      return withoutNullSettings(member, SCORING);
    return Object.hasOwn(schema.shape, key) ? withoutNullFields(member, schema.shape[key]) : member;
  });
}

/** We leave an agent's config and runtime open, but to Python they are models, and so are these parts of them. */
const SETTINGS = new Set([
  "harness",
  "runtime",
  "client",
  "renderer",
  "sampling",
  "timeout",
  "retries",
  "rules",
  "compaction",
]);

/** The models in a task's `scoring`. Its `runtime` is written as a dictionary, which keeps its nulls. */
const SCORING = new Set(["retries", "rules"]);

function withoutNullSettings(value: unknown, models = SETTINGS): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNullSettings(item, models));
  if (!isRawObject(value)) return value;
  return mapMembers(withoutNulls(value), (member, key) =>
    models.has(key) ? withoutNullSettings(member, models) : member,
  );
}
