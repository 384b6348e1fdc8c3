import * as z from "zod";

/** `T`, read-only at every depth. */
export type Frozen<T> = T extends string | number | boolean | null | undefined
  ? T
  : unknown extends T
    ? T
    : { readonly [K in keyof T]: Frozen<T[K]> };

/** A JSON value. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json | undefined };

/** An object that keeps unknown fields. Its type lists only the known ones, so that a typo does not compile. */
export function model<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}

/** One of the values known today, or one that a newer writer has added. */
export function openEnum<const Known extends string>(...known: Known[]) {
  return z.string().meta({ examples: known }) as z.ZodType<Known | (string & {}), string>;
}

type Holder = Readonly<Record<string, unknown>>;

const retirements = new WeakMap<z.core.$ZodType, (holder: Holder) => boolean>();

/** A field with a default, which an object does not get if it has the newer field that replaces this one. */
export function retired<Field extends z.ZodType>(field: Field, isReplaced: (holder: Holder) => boolean): Field {
  retirements.set(field, isReplaced);
  return field;
}

/** For a `retired` field, the test of whether an object goes without its default. */
export const replacementTest = (field: z.core.$ZodType) => retirements.get(field);

/** Free-form data, kept as it was written. */
export const freeForm = z.record(z.string(), z.unknown());

/** A list that is empty when absent. */
export function list<Item extends z.ZodType>(item: Item) {
  return z.array(item).default(() => []);
}

/** A string-keyed map that is empty when absent. */
export function map<Value extends z.ZodType>(value: Value) {
  return z.record(z.string(), value).default(() => ({}));
}

/** A test of a schema's own refinements, if it has any. */
export function refinementTest(schema: z.core.$ZodType): ((value: unknown) => boolean) | undefined {
  const checks = (schema._zod.def.checks ?? []) as z.core.$ZodCheck<unknown>[];
  if (checks.length === 0) return undefined;
  return (value) => {
    const payload = { value, issues: [] };
    for (const { _zod } of checks) void _zod.check(payload);
    return payload.issues.length === 0;
  };
}
