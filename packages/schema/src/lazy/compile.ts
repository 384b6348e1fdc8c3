import * as z from "zod";
import { refinementTest } from "../model/fields.ts";
import { task } from "../model/task.ts";
import { CLOSE_ARRAY, CLOSE_OBJECT, type Cursor, OPEN_ARRAY, OPEN_OBJECT, QUOTE, SURPRISE } from "./cursor.ts";
import type { Decoder } from "./decoder.ts";
import { withTaskSpelling } from "./exact-task.ts";
import { objectDecoder } from "./object-decoder.ts";
import { remembering } from "./repeated.ts";

type Schema = z.core.$ZodType;

/** Fields, by name, that are worth special handling. Each holds an array or an object. They affect only speed. */
export interface Hints {
  /** Large and seldom read: built only when they are. */
  readonly deferred: ReadonlySet<string>;
  /** Often the same as the last of their kind, and then not decoded again. */
  readonly repeated: ReadonlySet<string>;
}

const NO_HINTS: Hints = { deferred: new Set(), repeated: new Set() };

/**
 * Builds the decoder of a zod schema, which gives the schema's normal form and coerces nothing. A kind of schema that is
 * not handled here always surprises.
 */
export function compile(root: Schema, { deferred, repeated }: Hints): Decoder {
  const decoderOf = (schema: Schema): Decoder =>
    withChecks(schema, schema === task ? withTaskSpelling(unchecked(schema)) : unchecked(schema));

  /** Fields of one schema share a memory: a trace's task is nearly always its episode's. */
  const memories = new Map<Schema, Decoder>();
  function repeatedDecoder(schema: Schema): Decoder {
    const decode = memories.get(schema) ?? remembering(compile(schema, NO_HINTS));
    memories.set(schema, decode);
    return decode;
  }

  /** A field's absence, null and default are its object's concern. */
  function fieldDecoder(schema: Schema): Decoder {
    const isWrapper = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault].some(
      (type) => schema instanceof type,
    );
    return isWrapper ? withChecks(schema, fieldDecoder((schema as z.ZodOptional).unwrap())) : decoderOf(schema);
  }

  function unchecked(schema: Schema): Decoder {
    if (schema instanceof z.ZodString) return decodeString;
    if (schema instanceof z.ZodBoolean) return ({ cursor }) => cursor.readBoolean();
    if (schema instanceof z.ZodNumber) return schema.isInt ? ({ cursor }) => cursor.readInteger() : decodeNumber;
    if (schema instanceof z.ZodUnknown) return decodeUnknown;
    if (schema instanceof z.ZodArray) return listDecoder(schema.element, decoderOf(schema.element));
    if (schema instanceof z.ZodRecord) {
      return schema.valueType instanceof z.ZodUnknown ? decodeFreeForm : mapDecoder(decoderOf(schema.valueType));
    }
    if (schema instanceof z.ZodNullable) {
      const inner = decoderOf(schema.unwrap());
      return (pass) => (pass.cursor.skipNull() ? null : inner(pass));
    }
    if (schema instanceof z.ZodUnion && schema.options.length === 2 && schema.options[0] instanceof z.ZodString) {
      const [text, other] = schema.options.map(decoderOf) as [Decoder, Decoder];
      return (pass) => (pass.cursor.peek() === QUOTE ? text(pass) : other(pass));
    }
    if (schema instanceof z.ZodObject) {
      const fields = Object.entries<Schema>(schema.shape).map(([key, field]) => ({
        key,
        schema: field,
        decode: repeated.has(key) ? repeatedDecoder(field) : fieldDecoder(field),
        deferred: deferred.has(key),
      }));
      return objectDecoder(fields, decodeUnknown);
    }
    return () => {
      throw SURPRISE;
    };
  }

  return fieldDecoder(root);
}

/** Runs a schema's own refinements. They need the value, so it is built even where the pass only checks. */
function withChecks(schema: Schema, decode: Decoder): Decoder {
  const passes = refinementTest(schema);
  if (!passes) return decode;
  const check = (value: unknown) => {
    if (!passes(value)) throw SURPRISE;
  };
  return (pass) => {
    const { build } = pass;
    pass.build = true;
    const value = decode(pass);
    pass.build = build;
    if (typeof value === "object") pass.finishers.push(() => check(value));
    else check(value);
    return value;
  };
}

const decodeString: Decoder = ({ cursor, build }) => (build ? cursor.readString() : cursor.skipString());

const decodeNumber: Decoder = ({ cursor, build }) => (build ? cursor.readNumber() : cursor.skipNumber());

const decodeUnknown: Decoder = ({ cursor, build }) => {
  if (!build) return cursor.skipValue();
  if (cursor.peek() === QUOTE) return cursor.readString();
  const start = cursor.at;
  cursor.skipValue();
  return JSON.parse(cursor.textFrom(start));
};

const decodeFreeForm: Decoder = (pass) => {
  const { cursor } = pass;
  const start = cursor.at;
  if (!cursor.enter(OPEN_OBJECT, CLOSE_OBJECT)) return {};
  cursor.at = start;
  return decodeUnknown(pass);
};

function mapDecoder(decodeMember: Decoder): Decoder {
  return (pass) => {
    const { cursor } = pass;
    const map: Record<string, unknown> = {};
    for (let more = cursor.enter(OPEN_OBJECT, CLOSE_OBJECT); more; more = cursor.next(CLOSE_OBJECT)) {
      const key = cursor.readKey();
      map[key] = decodeMember(pass);
    }
    return map;
  };
}

function listDecoder(element: Schema, decodeItem: Decoder): Decoder {
  const skipItems = tokenListSkipper(element);
  return (pass) => {
    const { cursor, build } = pass;
    const list: unknown[] = [];
    if (!cursor.enter(OPEN_ARRAY, CLOSE_ARRAY)) return list;
    if (!build && skipItems) return skipItems(cursor);
    do {
      const item = decodeItem(pass);
      if (build) list.push(item);
    } while (cursor.next(CLOSE_ARRAY));
    return list;
  };
}

/** Token lists are most of a training episode. A loop of its own for each type lets V8 inline the item's check. */
function tokenListSkipper(element: Schema): ((cursor: Cursor) => void) | undefined {
  const item = element instanceof z.ZodNullable ? element.unwrap() : element;
  if (element._zod.def.checks?.length || item._zod.def.checks?.length) return undefined;
  if (item instanceof z.ZodNumber && !item.isInt && item !== element) return skipNumbersOrNulls;
  if (element instanceof z.ZodNumber && element.isInt) return skipIntegers;
  return element instanceof z.ZodBoolean ? skipBooleans : undefined;
}

function skipIntegers(cursor: Cursor): void {
  do cursor.readInteger();
  while (cursor.next(CLOSE_ARRAY));
}

function skipBooleans(cursor: Cursor): void {
  do cursor.readBoolean();
  while (cursor.next(CLOSE_ARRAY));
}

function skipNumbersOrNulls(cursor: Cursor): void {
  do if (!cursor.skipNull()) cursor.skipNumber();
  while (cursor.next(CLOSE_ARRAY));
}
