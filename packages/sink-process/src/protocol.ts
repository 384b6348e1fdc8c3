// The messages of docs/reference/sink-protocol.md. Each is a line of JSON, and a member that is null counts as absent.
import * as z from "zod";

export const PROTOCOL_VERSION = 1;

export interface Request {
  readonly type: "hello" | "check" | "open" | "episodes" | "metrics" | "finish" | "read" | "close";
  readonly [member: string]: unknown;
}

const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

export const programMessage = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("ok") }),
  z.object({
    type: z.literal("error"),
    kind: optional(z.enum(["retry", "ambiguous", "rejected", "fatal"])),
    message: z.string(),
    retry_after_ms: optional(z.number()),
  }),
  z.object({ type: z.literal("save"), state: z.string() }),
  z.object({ type: z.literal("warn"), message: z.string() }),
]);

export const helloReply = z.object({
  protocol: z.number(),
  name: z.string(),
  supports: optional(z.array(z.string())),
  max_bytes: optional(z.number()),
  max_episodes: optional(z.number()),
  linger_ms: optional(z.number()),
});

export const checkReply = z.object({
  problems: optional(z.array(z.object({ option: optional(z.string()), message: z.string() }))),
  destination: optional(z.record(z.string(), z.json())),
  secrets: optional(z.array(z.string())),
  ignores_repeats: optional(z.boolean()),
});

export const writeReply = z.object({
  state: optional(z.string()),
  rejected: optional(z.array(z.object({ episode_id: z.string(), reason: z.string() }))),
  skipped: optional(z.array(z.string())),
});

export const finishReply = z.object({ url: optional(z.string()) });

export const readReply = z.object({
  episodes: z.array(z.string()),
  metrics: optional(z.array(z.object({ step: optional(z.number()) }))),
});

export const emptyReply = z.object({});
