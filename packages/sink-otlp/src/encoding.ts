import type { Attributes, Span } from "@episodekit/samples/internal";
import { type HrTime, SpanKind, SpanStatusCode, TraceFlags } from "@opentelemetry/api";
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { resourceFromAttributes } from "@opentelemetry/resources";
import type { Reply } from "./http.ts";

export type Protocol = "http/protobuf" | "http/json";

export const PROTOCOLS: Record<Protocol, { contentType: string; serializer: typeof JsonTraceSerializer }> = {
  "http/protobuf": { contentType: "application/x-protobuf", serializer: ProtobufTraceSerializer },
  "http/json": { contentType: "application/json", serializer: JsonTraceSerializer },
};

const SCOPE = { name: "episodekit" };

/** The body of an export request. */
export function encodeSpans(spans: readonly Span[], protocol: Protocol, resourceAttributes: Attributes): Uint8Array {
  const resource = resourceFromAttributes(resourceAttributes);
  const readable = spans.map((span) => {
    const context = (spanId: string) => ({ traceId: span.traceId, spanId, traceFlags: TraceFlags.SAMPLED });
    const endTime = hrTime(span.end);
    return {
      name: span.name,
      kind: span.kind === "client" ? SpanKind.CLIENT : SpanKind.INTERNAL,
      spanContext: () => context(span.spanId),
      parentSpanContext: span.parentSpanId ? context(span.parentSpanId) : undefined,
      startTime: hrTime(span.start),
      endTime,
      duration: hrTime(span.end - span.start),
      ended: true,
      status: { code: span.error === undefined ? SpanStatusCode.UNSET : SpanStatusCode.ERROR, message: span.error },
      attributes: span.attributes,
      events: span.events.map((event) => ({ ...event, time: endTime })),
      links: [],
      resource,
      instrumentationScope: SCOPE,
      droppedAttributesCount: 0,
      droppedEventsCount: 0,
      droppedLinksCount: 0,
    };
  });
  // The type allows no body, for the serializers of other signals.
  return PROTOCOLS[protocol].serializer.serializeRequest(readable) as Uint8Array;
}

/** To the microsecond: a double of epoch seconds holds no more. */
function hrTime(seconds: number): HrTime {
  const micros = Math.round(seconds * 1e6);
  return [Math.floor(micros / 1e6), (micros % 1e6) * 1000];
}

/** What a successful reply says that it refused. Some receivers answer protobuf with JSON, or with `OK`. */
export function partialSuccess({ contentType, body }: Reply): { rejected: number; message: string } {
  const serializer = contentType.includes("json") ? JsonTraceSerializer : ProtobufTraceSerializer;
  try {
    const { rejectedSpans, errorMessage } = serializer.deserializeResponse(body).partialSuccess ?? {};
    return { rejected: Number(rejectedSpans) || 0, message: errorMessage ?? "" };
  } catch {
    return { rejected: 0, message: "" };
  }
}
