import * as z from "zod";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** What a writer may send: fields with a default are optional. Named models go under `$defs`. */
export function generate(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input", target: "draft-2020-12" });
}
