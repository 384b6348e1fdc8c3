// For fakes of OTLP receivers. The protobuf reader follows opentelemetry-proto, and shares no code with the writer.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";

/**
 * A loopback server that records its requests. `answer` gives `{ status, headers, body }`. While `stalled`, or if
 * `intercept` gives an answer of its own, `answer` is not asked.
 */
export async function startServer(answer) {
  const fake = { url: "", requests: [], stalled: false, intercept: (_request) => undefined };
  const server = createServer(async (incoming, response) => {
    const raw = await buffer(incoming).catch(() => undefined);
    if (!raw || fake.stalled) return;
    const body = incoming.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw;
    const request = { url: incoming.url, headers: incoming.headers, body };
    fake.requests.push(request);
    const reply = fake.intercept(request) ?? answer(request) ?? {};
    response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  function stall() {
    fake.stalled = true;
    return () => Object.assign(fake, { stalled: false });
  }
  return Object.assign(fake, { url: `http://127.0.0.1:${server.address().port}`, stall });
}

/** The spans of an export request in either encoding, each with its resource's attributes. */
export function decodeSpans({ headers, body }) {
  return headers["content-type"] === "application/json" ? fromJson(JSON.parse(body)) : fromProtobuf(body);
}

function fromJson({ resourceSpans }) {
  const plain = ({ arrayValue, intValue, ...rest }) =>
    arrayValue?.values.map(plain) ?? (intValue === undefined ? Object.values(rest)[0] : Number(intValue));
  const record = (list) => Object.fromEntries(list.map(({ key, value }) => [key, plain(value)]));
  return resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map(({ traceId, spanId, parentSpanId, name, kind, status, ...span }) => ({
        ...{ traceId, spanId, parentSpanId, name, kind, status: status.code },
        ...{ start: BigInt(span.startTimeUnixNano), end: BigInt(span.endTimeUnixNano) },
        attributes: record(span.attributes),
        resource: record(resource.attributes),
      })),
  );
}

function fromProtobuf(body) {
  const text = (bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  function plain(bytes) {
    const { 1: string, 2: bool, 3: int, 4: double, 5: array } = fields(bytes);
    if (array) return (fields(array[0])[1] ?? []).map(plain);
    return string ? text(string[0]) : bool ? bool[0] === 1 : int ? int[0] : double[0].readDoubleLE();
  }
  const record = (list = []) => Object.fromEntries(list.map(fields).map((it) => [text(it[1][0]), plain(it[2][0])]));
  return fields(body)[1]
    .map(fields)
    .flatMap(({ 1: [resource], 2: scopes }) =>
      scopes
        .flatMap((scope) => fields(scope)[2].map(fields))
        .map((span) => ({
          traceId: span[1][0].toString("hex"),
          spanId: span[2][0].toString("hex"),
          parentSpanId: span[4]?.[0].toString("hex"),
          name: text(span[5][0]),
          kind: span[6][0],
          status: fields(span[15][0])[3][0],
          start: span[7][0].readBigUInt64LE(),
          end: span[8][0].readBigUInt64LE(),
          attributes: record(span[9]),
          resource: record(fields(resource)[1]),
        })),
    );
}

/** A message's values by field number: a number for a varint, else bytes. */
function fields(bytes) {
  const found = {};
  let at = 0;
  function varint() {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      value |= BigInt(bytes[at] & 0x7f) << shift;
      if (bytes[at++] < 0x80) return Number(BigInt.asIntN(64, value));
    }
  }
  function take(length) {
    at += length;
    return bytes.subarray(at - length, at);
  }
  while (at < bytes.length) {
    const tag = varint();
    const value = (tag & 7) === 0 ? varint() : take({ 1: 8, 5: 4 }[tag & 7] ?? varint());
    found[tag >> 3] ??= [];
    found[tag >> 3].push(value);
  }
  return found;
}
