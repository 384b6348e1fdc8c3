import type { TUnsafe } from "typebox";
import type * as z from "zod";
import { generate, type JsonSchema } from "./json-schema/generate.ts";
import { episodeSchema } from "./model/episode.ts";
import { message } from "./model/message.ts";
import { task } from "./model/task.ts";
import { trace } from "./model/trace.ts";

/** An episode as a writer may send it, with its defaults still to fill in. `toEpisode` makes an `Episode` of it. */
export interface EpisodeRecord extends z.input<typeof episodeSchema> {}
export interface TraceRecord extends z.input<typeof trace> {}
export interface TaskRecord extends z.input<typeof task> {}
export interface MessageRecord extends z.input<typeof message> {}

/** The TypeBox schemas, generated from the zod source. Each stands alone, so it can be nested in one of yours. */
export const EpisodeType: TUnsafe<EpisodeRecord> = toTypeBox(episodeSchema);
export const TraceType: TUnsafe<TraceRecord> = toTypeBox(trace);
export const TaskType: TUnsafe<TaskRecord> = toTypeBox(task);
export const MessageType: TUnsafe<MessageRecord> = toTypeBox(message);

/** A TypeBox schema is JSON Schema with a static type, so nothing of TypeBox is loaded here. */
function toTypeBox<T>(schema: z.ZodType): TUnsafe<T> {
  const { $schema, $defs = {}, ...root } = generate(schema);
  return flatten(root, $defs) as unknown as TUnsafe<T>;
}

/** A schema with its references written out, and with no choice that a coercing validator would get wrong. */
function flatten(schema: JsonSchema, defs: Record<string, JsonSchema>): JsonSchema {
  const { $ref, anyOf, properties, items, additionalProperties, propertyNames, ...flat } = schema;
  const inner = (child: unknown) => flatten(child as JsonSchema, defs);
  if ($ref) return { ...inner(defs[$ref.replace("#/$defs/", "")]), ...flat };
  if (anyOf) return { ...merge(anyOf.map(inner)), ...flat };

  if (properties) flat.properties = Object.fromEntries(Object.entries(properties).map(([key, p]) => [key, inner(p)]));
  if (items) flat.items = inner(items);
  if (additionalProperties) flat.additionalProperties = inner(additionalProperties);
  return flat;
}

/**
 * Fastify coerces a value to the first option of an `anyOf`, which would turn an unscored metric's null
 * into 0. Our options all differ in type, so they merge into one schema, which matches a value as it is.
 */
function merge(options: JsonSchema[]): JsonSchema {
  return Object.assign({}, ...options, { type: options.flatMap(({ type }) => type ?? []) });
}
