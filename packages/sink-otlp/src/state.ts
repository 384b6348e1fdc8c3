import { type Json, SinkError } from "@episodekit/sink";
import type * as z from "zod";

/** A saved state, if there is one. Throws if another release wrote it. */
export function readState<State>(schema: z.ZodType<State>, saved: Json | undefined): State | undefined {
  const result = schema.optional().safeParse(saved);
  if (result.success) return result.data;
  throw new SinkError("fatal", "the saved state is not this release's. Upgrade episodekit, or start over with --fresh");
}
