import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { isRawObject, type RawObject } from "../exact/raw.ts";
import { type Episode, episodeSchema } from "../model/episode.ts";
import { replacementTest } from "../model/fields.ts";
import { trace } from "../model/trace.ts";

/** Why a record is not an episode. */
export interface RecordProblem {
  /**
   * What kind of problem it is, for a program to branch on. Every problem that episodekit reports has one.
   * `parseEpisode` gives the first four, and the reader also the rest.
   */
  readonly code?:
    | "invalid-json"
    | "not-an-episode"
    | "invalid-field"
    | "unreadable"
    | "invalid-encoding"
    | "cut-short"
    | "unreadable-file"
    | "wrong-file"
    | "invalid-config"
    | "missing-trace"
    | "ambiguous-tasks";
  /** What a record that is no episode seems to be, such as "a row of metrics". */
  readonly looksLike?: string;
  /** The field at fault, such as `traces[0].nodes[2].parent`, or "" for the record as a whole. */
  readonly path: string;
  readonly message: string;
}

/** The schema of the values that `normalize` would leave as they are: no default is missing and no field is null. */
function normalForm(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) return normalForm(schema.def.innerType);
  if (schema instanceof z.ZodOptional) {
    const inner = schema.unwrap();
    return z.optional(normalForm(inner instanceof z.ZodNullable ? inner.unwrap() : inner));
  }
  if (schema instanceof z.ZodNullable) return z.nullable(normalForm(schema.unwrap()));
  if (schema instanceof z.ZodUnion) return z.union(schema.options.map(normalForm));
  if (schema instanceof z.ZodRecord) return wholeRecord(normalForm(schema.valueType));
  if (schema instanceof z.ZodArray) {
    const list = schema.clone({ ...schema.def, element: normalForm(schema.element) });
    return isScalar(schema.element) ? checkedApart(list) : list;
  }
  return schema instanceof z.ZodObject ? normalObject(schema) : schema;
}

function isScalar(schema: z.core.$ZodType): boolean {
  if (schema instanceof z.ZodNullable) return isScalar(schema.unwrap());
  return schema instanceof z.ZodNumber || schema instanceof z.ZodBoolean;
}

/**
 * Gives a list of tokens a compiled function of its own. Inlined below a refinement, which needs the parsed value,
 * it would be copied item by item.
 */
function checkedApart(list: z.ZodType): z.core.$ZodType {
  const takesEmpty = z.validate(list, []);
  let compiledList: z.ZodType | undefined;
  const isValid = (value: unknown) => {
    // An evaluation's lists are empty, so it never pays for compiling.
    if (Array.isArray(value) && value.length === 0) return takesEmpty;
    compiledList ??= z.compile(list);
    return z.validate(compiledList, value);
  };
  return z.custom(isValid, { params: { list } });
}

function normalObject(schema: z.ZodObject): z.core.$ZodType {
  const fields = Object.entries<z.core.$ZodType>(schema.shape);
  const shape = fields.map(([key, field]) => [
    key,
    replacementTest(field) ? z.optional(normalForm(field)) : normalForm(field),
  ]);
  // Nothing reads the parser's output, so it need not visit unknown fields.
  let normal = schema.clone({ ...schema.def, shape: Object.fromEntries(shape), catchall: undefined });
  for (const [key, field] of fields) {
    const isReplaced = replacementTest(field);
    if (isReplaced) normal = normal.refine((object) => object[key] !== undefined || isReplaced(object));
  }
  return normal;
}

/** `z.record` passes over a key named `__proto__`, which to Python is a key like any other. */
function wholeRecord(member: z.core.$ZodType): z.core.$ZodType {
  const record = z.record(z.string(), member);
  if (member instanceof z.ZodUnknown) return record;
  const isSound = (map: unknown) => {
    const skipped = map == null ? undefined : Object.getOwnPropertyDescriptor(map, "__proto__");
    return skipped === undefined || z.validate(member, skipped.value);
  };
  return z
    .unknown()
    .refine(isSound, { path: ["__proto__"], error: "not a valid value for this map" })
    .pipe(record);
}

let compiled: z.core.$ZodType | undefined;

/** Where code generation is forbidden, `z.compile` hands back the schema, which then runs interpreted. */
function validator(): z.core.$ZodType {
  compiled ??= z.compile(normalForm(episodeSchema));
  return compiled;
}

const TRACE_DEFAULTS = Object.entries(trace.shape).flatMap(([key, field]) =>
  field instanceof z.ZodDefault ? key : [],
);

/** Whether a value is a valid episode that needs no default and no coercion. */
export function isNormalEpisode(value: RawObject): value is Episode & RawObject {
  // Zod is slow to refuse, and a writer that leaves out defaults shows it in the first trace.
  const first: unknown = Array.isArray(value.traces) ? value.traces[0] : undefined;
  if (isRawObject(first) && TRACE_DEFAULTS.some((key) => first[key] === undefined)) return false;
  return z.validate(validator(), value);
}

/** The first thing wrong with a value that `normalize` found invalid. */
export function explain(value: unknown): RecordProblem {
  return firstProblem(validator(), value, []);
}

function firstProblem(schema: z.core.$ZodType, value: unknown, within: readonly PropertyKey[]): RecordProblem {
  const [issue] = z.safeParse(schema, value, { reportInput: true }).error?.issues ?? [];
  return issue ? toProblem(issue, within) : { path: "", message: "not an episode" };
}

function toProblem(issue: z.core.$ZodIssue, within: readonly PropertyKey[]): RecordProblem {
  const path = [...within, ...issue.path];
  if (issue.code === "custom" && issue.params?.list) return firstProblem(issue.params.list, issue.input, path);
  if (issue.code === "invalid_union") {
    // The option that got past its own type is the one that the writer meant.
    const inner = issue.errors.flat().find((candidate) => candidate.path.length > 0);
    if (inner) return toProblem(inner, path);
    return { path: toDotPath(path), message: "expected text or a list" };
  }
  const missing = issue.code === "invalid_type" && issue.input === undefined;
  return { path: toDotPath(path), message: missing ? "missing" : issue.message.replace("Invalid input: ", "") };
}
