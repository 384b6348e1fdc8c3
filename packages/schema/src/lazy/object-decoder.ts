import * as z from "zod";
import { replacementTest } from "../model/fields.ts";
import { objectBuilder } from "../model/object-builder.ts";
import { normalize } from "../normalize/normalize.ts";
import { CLOSE_ARRAY, CLOSE_OBJECT, LETTER_N, OPEN_OBJECT, SURPRISE } from "./cursor.ts";
import type { Decoder } from "./decoder.ts";
import { deferredProperty, sources } from "./deferred.ts";
import { Pattern } from "./pattern.ts";

/** A declared field, as `objectDecoder` is given it. */
export interface FieldPlan {
  readonly key: string;
  readonly schema: z.core.$ZodType;
  readonly decode: Decoder;
  /** Whether to build its value only when that is read. */
  readonly deferred: boolean;
}

interface Field {
  readonly key: string;
  readonly index: number;
  /** The key as writers spell it, with its quotes and its colon. */
  readonly written: Pattern;
  readonly decode: Decoder;
  readonly property: PropertyDescriptor | undefined;
  readonly isReplaced: ReturnType<typeof replacementTest>;
  /** The field that came after it last time. Writers keep to one order, so this is nearly always the next. */
  next: Field | undefined;
}

type Members = Record<string, unknown>;

/**
 * Decodes an object with declared fields, in any order. As in normal form, a null field counts as absent. Sets of fields
 * are integers, with a bit for each.
 */
export function objectDecoder(plans: readonly FieldPlan[], decodeUnknown: Decoder): Decoder {
  const fields = plans.map(toField);
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const fieldsIn = (set: number) => fields.filter(({ index }) => set & (1 << index));
  const setOf = (test: (schema: z.core.$ZodType, index: number) => boolean) =>
    plans.reduce((set, { schema }, index) => (test(schema, index) ? set | (1 << index) : set), 0);

  const defaults = plans.map(({ schema }) => normalize(schema, undefined).value);
  const defaulted = setOf((_, index) => defaults[index] !== undefined);
  const retired = setOf((schema) => replacementTest(schema) !== undefined);
  const required = setOf((schema) => schema._zod.optin === undefined);
  const anyType = setOf((schema) => schema instanceof z.ZodOptional && schema.unwrap() instanceof z.ZodUnknown);

  const build = objectBuilder(plans.map(({ key }) => key));
  const first: Pick<Field, "next"> = { next: undefined };

  const fillDefaults = (object: Members, absent: number) => () => {
    for (const { key, index } of fieldsIn(absent)) object[key] = defaults[index];
  };

  return (pass) => {
    const { cursor } = pass;
    const slots = pass.build ? defaults.slice() : undefined;
    let unknown: Members | undefined;
    let present = 0;
    let deferred = 0;
    let previous = first;
    for (let more = cursor.enter(OPEN_OBJECT, CLOSE_OBJECT); more; more = cursor.next(CLOSE_OBJECT)) {
      let field = previous.next;
      if (field === undefined || !field.written.skip(cursor)) {
        const key = cursor.readKey();
        field = byKey.get(key);
        if (field === undefined) {
          pass.mayBeOlder = true;
          unknown ??= {};
          unknown[key] = decodeUnknown(pass);
          continue;
        }
        previous.next = field;
      }
      previous = field;

      const bit = 1 << field.index;
      if (present & bit) throw SURPRISE;
      if (cursor.peek() === LETTER_N) {
        // What such a null means depends on the rest of the record: a reward with a null weight is unscored.
        if ((anyType | defaulted) & bit) throw SURPRISE;
        cursor.skipNull();
        continue;
      }
      present |= bit;
      if (!slots) {
        field.decode(pass);
      } else if (field.property === undefined || cursor.bytes[cursor.at + 1] === CLOSE_ARRAY) {
        // An empty list costs less than a getter.
        slots[field.index] = field.decode(pass);
      } else {
        deferred |= bit;
        slots[field.index] = cursor.at;
        pass.build = false;
        field.decode(pass);
        pass.build = true;
      }
    }
    if (required & ~present) throw SURPRISE;
    if (!slots) return undefined;

    const filled = pass.mayBeOlder ? present : present | (defaulted & ~retired);
    const object = build(slots, filled & ~deferred);
    if (unknown) Object.assign(object, unknown);
    if (deferred !== 0) {
      sources.set(object, { cursor, slots });
      for (const { key, index, property } of fields) {
        if (property && deferred & (1 << index)) Object.defineProperty(object, key, property);
      }
    }
    let absent = defaulted & ~filled;
    if (absent !== 0) for (const { index, isReplaced } of fields) if (isReplaced?.(object)) absent &= ~(1 << index);
    if (absent !== 0) pass.finishers.push(fillDefaults(object, absent));
    return object;
  };
}

function toField({ key, schema, decode, deferred }: FieldPlan, index: number): Field {
  const written = Pattern.of(`"${key}":`);
  const property = deferred ? deferredProperty(index, decode) : undefined;
  return { key, index, written, decode, property, isReplaced: replacementTest(schema), next: undefined };
}
