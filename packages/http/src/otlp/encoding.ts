// The two encodings of opentelemetry-proto's ExportTraceServiceRequest. OpenTelemetry's own serializer is not used,
// because it writes a reward of 1 as an integer and one of 0.5 as a double, and back ends keep those apart.
import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

/** A `bigint` is sent as an integer, and a `number` as a double. */
type Value = string | boolean | number | bigint | readonly string[];

type Attributes = Readonly<Record<string, Value>>;

/** Ids are hexadecimal, and times are epoch seconds. */
export interface Span {
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  readonly name: string;
  readonly kind: "internal" | "client";
  readonly start: number;
  readonly end: number;
  readonly error: string | undefined;
  readonly attributes: Attributes;
  readonly events: readonly { readonly name: string; readonly attributes: Attributes }[];
}

export type Protocol = "http/protobuf" | "http/json";

/** Spans are encoded one by one, so that the size of a request is known as it is filled. */
interface Encoding {
  readonly contentType: string;
  span(span: Span): Uint8Array;
  request(spans: readonly Uint8Array[], resource: Attributes): Uint8Array;
}

const SCOPE = "episodekit";
const KINDS = { internal: 1, client: 3 };
const ERROR_STATUS = 2;

/** Rounded to the microsecond, since a double of epoch seconds holds no more. */
const nanoseconds = (seconds: number) => BigInt(Math.round(seconds * 1e6)) * 1000n;

const json: Encoding = {
  contentType: "application/json",
  span({ traceId, spanId, parentSpanId, name, kind, start, end, error, attributes, events }) {
    const [startTimeUnixNano, endTimeUnixNano] = [start, end].map((time) => `${nanoseconds(time)}`);
    const span = {
      ...{ traceId, spanId, parentSpanId, name, kind: KINDS[kind], startTimeUnixNano, endTimeUnixNano },
      attributes: jsonPairs(attributes),
      events: events.map((it) => ({
        timeUnixNano: endTimeUnixNano,
        name: it.name,
        attributes: jsonPairs(it.attributes),
      })),
      status: error === undefined ? { code: 0 } : { code: ERROR_STATUS, message: error },
    };
    return Buffer.from(`,${JSON.stringify(span)}`);
  },
  request(spans, resource) {
    const about = JSON.stringify({ attributes: jsonPairs(resource) });
    const opening = `{"resourceSpans":[{"resource":${about},"scopeSpans":[{"scope":{"name":"${SCOPE}"},"spans":[`;
    // Each span starts with a comma, which the first must lose.
    return Buffer.concat([Buffer.from(opening), Buffer.concat(spans).subarray(1), Buffer.from("]}]}]}")]);
  },
};

const jsonPairs = (attributes: Attributes) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: jsonValue(value) }));

function jsonValue(value: Value): object {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value === "bigint") return { intValue: `${value}` };
  return typeof value === "number" ? { doubleValue: value } : { arrayValue: { values: value.map(jsonValue) } };
}

/** Starts a field that is a string, bytes or a message. */
const field = (out: BinaryWriter, number: number) => out.tag(number, WireType.LengthDelimited);

const protobuf: Encoding = {
  contentType: "application/x-protobuf",
  span({ traceId, spanId, parentSpanId, name, kind, start, end, error, attributes, events }) {
    const out = field(new BinaryWriter(), 2).fork();
    field(out, 1).bytes(Buffer.from(traceId, "hex"));
    field(out, 2).bytes(Buffer.from(spanId, "hex"));
    if (parentSpanId) field(out, 4).bytes(Buffer.from(parentSpanId, "hex"));
    field(out, 5).string(name);
    out.tag(6, WireType.Varint).uint32(KINDS[kind]);
    out.tag(7, WireType.Bit64).fixed64(nanoseconds(start));
    out.tag(8, WireType.Bit64).fixed64(nanoseconds(end));
    writePairs(out, 9, attributes);
    for (const event of events) {
      field(out, 11).fork().tag(1, WireType.Bit64).fixed64(nanoseconds(end));
      writePairs(field(out, 2).string(event.name), 3, event.attributes).join();
    }
    field(out, 15).fork();
    if (error !== undefined) field(out, 2).string(error);
    out.tag(3, WireType.Varint).uint32(error === undefined ? 0 : ERROR_STATUS);
    return out.join().join().finish();
  },
  request(spans, resource) {
    const out = field(new BinaryWriter(), 1).fork();
    writePairs(field(out, 1).fork(), 1, resource).join();
    field(out, 2).fork();
    field(field(out, 1).fork(), 1).string(SCOPE).join();
    return out.raw(Buffer.concat(spans)).join().join().finish();
  },
};

function writePairs(out: BinaryWriter, number: number, attributes: Attributes): BinaryWriter {
  for (const [key, value] of Object.entries(attributes)) {
    field(field(out, number).fork(), 1).string(key);
    writeValue(out, 2, value);
    out.join();
  }
  return out;
}

function writeValue(out: BinaryWriter, number: number, value: Value): void {
  field(out, number).fork();
  if (typeof value === "string") field(out, 1).string(value);
  else if (typeof value === "boolean") out.tag(2, WireType.Varint).bool(value);
  else if (typeof value === "bigint") out.tag(3, WireType.Varint).int64(value);
  else if (typeof value === "number") out.tag(4, WireType.Bit64).double(value);
  else {
    field(out, 5).fork();
    for (const item of value) writeValue(out, 1, item);
    out.join();
  }
  out.join();
}

export const ENCODINGS: Readonly<Record<Protocol, Encoding>> = { "http/protobuf": protobuf, "http/json": json };
