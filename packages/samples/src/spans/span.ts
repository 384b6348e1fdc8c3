import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { shorten } from "./content.ts";
import { ATTR, INTEGERS } from "./names.ts";

type Value = string | number | bigint | boolean | string[];

export type Attributes = Readonly<Record<string, Value>>;

/** An OpenTelemetry span as plain data. Times are epoch seconds, and all text is well formed. */
export interface Span {
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly name: string;
  readonly kind: "internal" | "client";
  readonly start: number;
  readonly end: number;
  /** Why it failed, if it did. */
  readonly error: string | undefined;
  readonly attributes: Attributes;
  /** Each is at the span's end. */
  readonly events: readonly { readonly name: string; readonly attributes: Attributes }[];
}

export interface Interval {
  readonly start: number;
  readonly end: number;
  /** The record does not hold these times. */
  readonly estimated: boolean;
}

/** Attributes in which null stands for one that is left out. */
export type Sparse = Readonly<Record<string, Value | null | undefined>>;

interface Draft {
  /** The span's place in its episode. The root's is empty. */
  readonly path: readonly (string | number)[];
  readonly parentSpanId?: string;
  readonly operation: "invoke_workflow" | "invoke_agent" | "chat" | "execute_tool";
  readonly subject: string | null | undefined;
  readonly time: Interval;
  readonly error?: { readonly type: string; readonly message: string } | null;
  readonly attributes: Sparse;
  readonly events?: readonly { readonly name: string; readonly attributes: Sparse }[];
}

/** A name or an error's text is a label, and some back ends keep it in a column of limited width. */
const MAX_NAME_CHARS = 200;
const MAX_ERROR_CHARS = 4000;

/** The first hexadecimal digits of the SHA-256 of some values. */
export const shortHash = (digits: number, ...values: (string | number)[]): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(values)))).slice(0, digits);

export const spanIdOf = (traceId: string, path: Draft["path"]): string => shortHash(16, traceId, ...path);

export function makeSpan(traceId: string, draft: Draft): Span {
  const { path, parentSpanId, operation, subject, time, error, attributes, events = [] } = draft;
  return {
    traceId,
    spanId: spanIdOf(traceId, path),
    parentSpanId,
    name: shorten(subject ? `${operation} ${subject}` : operation, MAX_NAME_CHARS),
    kind: operation === "chat" ? "client" : "internal",
    start: time.start,
    end: time.end,
    error: error ? shorten(error.message, MAX_ERROR_CHARS) : undefined,
    attributes: present({
      [ATTR.operation]: operation,
      [ATTR.errorType]: error?.type,
      "episodekit.time.estimated": time.estimated || null,
      ...attributes,
    }),
    events: events.map(({ name, attributes }) => ({ name, attributes: present(attributes) })),
  };
}

/** Protobuf has no form for half a surrogate pair, nor JSON for a number that is not finite. */
function present(attributes: Sparse): Attributes {
  const kept: Record<string, Value> = {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || (typeof value === "number" && !Number.isFinite(value))) continue;
    if (typeof value === "object") kept[key] = value.map((text) => text.toWellFormed());
    else if (INTEGERS.has(key) && Number.isSafeInteger(value)) kept[key] = BigInt(value);
    else kept[key.toWellFormed()] = typeof value === "string" ? value.toWellFormed() : value;
  }
  return kept;
}
