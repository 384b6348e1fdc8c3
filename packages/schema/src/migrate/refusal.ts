import * as z from "zod";

/** A release of verifiers that `migrateEpisode` can write for. */
export type MigrationTarget = "0.4.0" | "0.4.1.dev86";

export type Path = readonly PropertyKey[];

/** Something in an episode that the target's reader refuses. */
export interface Refusal {
  readonly path: Path;
  readonly reason: string;
  /** What goes in its place, where the field is required. */
  readonly replacement?: unknown;
}

/** What a schema refuses. A bad item takes its list along, since the places in a list have meaning. */
export function refusedBy(schema: z.ZodType, value: unknown): Refusal[] {
  return (z.safeParse(schema, value, { reportInput: true }).error?.issues ?? []).flatMap((issue): Refusal[] => {
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => ({ path: [...issue.path, key], reason: "unknown field" }));
    }
    if (issue.code === "invalid_type" && issue.input === undefined) {
      return [{ path: issue.path.slice(0, -1), reason: `it has no ${String(issue.path.at(-1))}` }];
    }
    // No option has this `type`, so the object is refused as a whole.
    if (issue.code === "invalid_union" && "discriminator" in issue) {
      return [{ path: issue.path.slice(0, -1), reason: "unknown type" }];
    }
    const path = issue.path.slice(0, issue.path.findLastIndex((key) => typeof key !== "number") + 1);
    return [{ path, reason: issue.code === "custom" ? issue.message : "unsupported value" }];
  });
}

/** An optional field that is accepted or refused in one piece. */
export function whole(schema: z.ZodType, reason = "unsupported value"): z.ZodType {
  return z
    .unknown()
    .refine((value) => value === undefined || z.validate(schema, value), reason)
    .optional();
}

/** pydantic's `extra="allow"`: any further key that UTF-8 can hold. */
export function open(shape: z.ZodRawShape): z.ZodType {
  return z
    .looseObject(shape)
    .partial()
    .check(({ value, issues }) => {
      for (const key of Object.keys(value)) {
        if (!key.isWellFormed()) issues.push({ code: "custom", input: value, path: [key], message: "lone surrogate" });
      }
    });
}

/** pydantic's `extra="forbid"`, with a default for each field. */
export const closed = (shape: z.ZodRawShape) => z.strictObject(shape).partial();

/** A closed object that is told apart from its siblings by its `type`. */
export const tagged = (type: string, shape: z.ZodRawShape) => closed(shape).extend({ type: z.literal(type) });

export const texts = z.array(z.string());

/** Python's integers have no limit. */
export const integer = z.number().refine(Number.isInteger, "not an integer");
