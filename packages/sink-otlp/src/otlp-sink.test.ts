import { readFileSync } from "node:fs";
import { toEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import { decodeSpans, fixture, quizRecord, readLines, startServer } from "@episodekit/testkit";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import sink from "./index.ts";

afterEach(() => void vi.unstubAllEnvs());

async function startReceiver() {
  const spans = [];
  return Object.assign(await startServer((request) => void spans.push(...decodeSpans(request))), { spans });
}

describe.each(["http/protobuf", "http/json"])("the OTLP sink in %s", (protocol) => {
  async function destination() {
    const { url, spans, stall } = await startReceiver();
    // A resend repeats its ids, by which a back end can store it once.
    const roots = (run) =>
      new Map(
        spans.filter((it) => it.attributes["episodekit.run.id"] === run.id).map((it) => [it.traceId + it.spanId, it]),
      );
    const read = (run) => [...roots(run).values()].map(({ attributes }) => attributes["episodekit.episode.id"]);
    return { options: { endpoint: url, protocol, messages: true }, read, readMetrics: null, stall };
  }
  for (const { name, run } of contractTests({ sink, destination })) test(name, run);
});

const { signal } = new AbortController();
const episodes = readLines(fixture("sample-run/multi/traces.jsonl")).slice(0, 4).map(toEpisode);
const ids = episodes.map(({ id }) => id);
const SPANS = 34;

function validate(options, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return sink.options["~standard"].validate(options);
}

async function open(given = {}, { env, state } = {}) {
  const receiver = await startReceiver();
  const options = validate({ endpoint: receiver.url, ...given }, env).value;
  const warnings = [];
  const run = { id: "r", kind: "eval", name: "r", environments: [] };
  const writer = sink.open({ run, options, state, warn: (text) => warnings.push(text) });
  onTestFinished(() => writer.close());
  const write = (some = episodes) => writer.write({ type: "episodes", kind: "eval", episodes: some }, signal);
  return { receiver, writer, write, warnings };
}

const partial = (rejectedSpans, errorMessage = "too old") => ({
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ partialSuccess: { rejectedSpans, errorMessage } }),
});

test("protobuf and gzipped JSON carry the same spans, to the microsecond", async () => {
  const [binary, text] = [await open(), await open({ protocol: "http/json", compression: "gzip" })];
  await Promise.all([binary.write(), text.write()]);
  expect(binary.receiver.requests[0].headers["content-type"]).toBe("application/x-protobuf");
  expect(text.receiver.requests[0].headers["content-encoding"]).toBe("gzip");
  expect(binary.receiver.spans).toEqual(text.receiver.spans);
  expect(binary.receiver.spans).toHaveLength(SPANS);
  const start = BigInt(Math.round(episodes[0].traces[0].calls[0].time.start * 1e6)) * 1000n;
  expect(binary.receiver.spans[0]).toMatchObject({ name: "chat tiny-a", kind: 3, start });
});

test.each([
  [{}, { OTEL_EXPORTER_OTLP_ENDPOINT: "" }, "http://localhost:4318/v1/traces"],
  [{}, { OTEL_EXPORTER_OTLP_ENDPOINT: "https://a.test/otel/" }, "https://a.test/otel/v1/traces"],
  [{}, { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "https://a.test/own" }, "https://a.test/own"],
  [{ endpoint: "http://u:p@b.test/v1/traces" }, { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "x" }, "http://b.test/v1/traces"],
])("%o with %o is the address %s", (options, env, url) => {
  expect(sink.destination(validate(options, env).value).url).toBe(url);
});

test("the standard variables set headers, the encoding and the resource", async () => {
  const env = {
    OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20YQ==, x-project = a%2Cb,",
    OTEL_EXPORTER_OTLP_PROTOCOL: "grpc",
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/json",
    OTEL_RESOURCE_ATTRIBUTES: "team=rl,service.name=loses",
    OTEL_SERVICE_NAME: "wins",
  };
  const { receiver, write } = await open({ headers: { "X-More": "1" } }, { env });
  await write();
  const headers = {
    authorization: "Basic YQ==",
    "x-project": "a,b",
    "x-more": "1",
    "content-type": "application/json",
  };
  expect(receiver.requests[0].headers).toMatchObject(headers);
  expect(receiver.spans[0].resource).toEqual({ team: "rl", "service.name": "wins" });
});

test.each([
  ["ENDPOINT", "collector:4318", "is not an http or https address"],
  ["PROTOCOL", "grpc", "expected http/protobuf or http/json"],
  ["HEADERS", "a=1,hunter2", "entry 2 of"],
  ["TIMEOUT", "10s", "expected milliseconds"],
  ["CERTIFICATE", "missing.pem", "cannot be read"],
])("a bad %s is named before any work", (suffix, value, problem) => {
  const name = `OTEL_EXPORTER_OTLP_${suffix}`;
  const [{ message }] = validate({}, { [name]: value }).issues;
  for (const part of [name, problem]) expect(message).toContain(part);
  expect(message).not.toContain("hunter2");
});

test("another project is another destination, another key may be one, and another machine is not", () => {
  const of = (headers, OTEL_RESOURCE_ATTRIBUTES = "") =>
    sink.destination(validate({ headers }, { OTEL_RESOURCE_ATTRIBUTES }).value);
  expect(of({ "api-key": "a" }, "host.name=a")).toEqual(of({ "api-key": "b" }, "host.name=b"));
  const keyOf = (key) => sink.projectKey(validate({ headers: { "api-key": key } }).value);
  expect(keyOf("a")).not.toBe(keyOf("b"));
  expect(of({ project_id: "a" })).not.toEqual(of({ project_id: "b" }));
  expect(of({}, "openinference.project.name=a")).not.toEqual(of({}));
});

test("credentials are secrets, and stay out of errors", async () => {
  const headers = { authorization: `Basic ${btoa("pk:sk-secret")}`, project_id: "gsm8k" };
  expect(sink.secrets(validate({ headers }).value)).toEqual([btoa("pk:sk-secret"), "sk-secret"]);
  const { receiver, write } = await open({ headers });
  receiver.intercept = () => ({ status: 401, body: "sk-secret is wrong" });
  await expect(write()).rejects.toThrow("HTTP 401 [REDACTED] is wrong. Check the credentials");
});

test.each([
  [
    { status: 429, headers: { "retry-after": "7" } },
    { kind: "retry", retryAfterMs: 7000 },
  ],
  [{ status: 503 }, { kind: "ambiguous" }],
  [{ status: 400 }, { kind: "rejected" }],
  [{ status: 422, body: "the header x-tenant is required" }, { kind: "fatal" }],
  [{ status: 404 }, { kind: "fatal" }],
  [{ status: 307, headers: { location: "/elsewhere" } }, { kind: "fatal" }],
  [{ status: 200, headers: { "content-type": "text/html" }, body: "<p>Sign in" }, { kind: "fatal" }],
  [{ status: 200, body: "Please log in" }, { kind: "fatal" }],
  [{ status: 200, body: '{"message":"Please log in"}' }, { kind: "fatal" }],
  [{ status: 200, body: '{"status":"unauthorized"}' }, { kind: "fatal" }],
  [{ status: 200, body: '{"success":false}' }, { kind: "fatal" }],
])("%o is %o", async (reply, failure) => {
  const { receiver, write } = await open();
  receiver.intercept = () => reply;
  await expect(write()).rejects.toMatchObject(failure);
});

test.each([
  ["10", 10_000],
  ["2.5", 2500],
  ["10000", 10_000],
])("a time-out of %s, in Python's seconds or the standard's milliseconds, is %i ms", (given, timeoutMs) => {
  expect(validate({}, { OTEL_EXPORTER_OTLP_TIMEOUT: given }).value).toMatchObject({ timeoutMs });
});

test("a whole reward is a double, a count is an integer, and a cost has Langfuse's name", async () => {
  const { receiver, write } = await open({ protocol: "http/json" });
  const calls = [{ usage: { prompt_tokens: 3, completion_tokens: 1, cost: 2 } }];
  await write([toEpisode(quizRecord("e", { reward: 1, trace: { calls } }))]);
  const { spans } = JSON.parse(receiver.requests[0].body).resourceSpans[0].scopeSpans[0];
  const pairs = spans.flatMap((span) => [span, ...span.events]).flatMap(({ attributes }) => attributes);
  const values = Object.fromEntries(pairs.map(({ key, value }) => [key, value]));
  expect(values).toMatchObject({
    "episodekit.reward": { doubleValue: 1 },
    "gen_ai.evaluation.score.value": { doubleValue: 1 },
    "gen_ai.usage.cost": { doubleValue: 2 },
    "gen_ai.usage.input_tokens": { intValue: "3" },
  });
  // Phoenix would make a session of each rollout.
  expect(Object.keys(values)).not.toContain("gen_ai.conversation.id");
});

test("requests go through HTTP_PROXY", async () => {
  const proxy = await startReceiver();
  const { receiver, write } = await open({}, { env: { http_proxy: proxy.url, no_proxy: "" } });
  await write();
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${receiver.url}/v1/traces`]);
});

test("a 500 is tried again, and every span arrives", async () => {
  const { receiver, write } = await open();
  receiver.intercept = () => (receiver.requests.length === 1 ? { status: 500 } : undefined);
  await expect(write()).rejects.toMatchObject({ kind: "ambiguous" });
  expect([(await write()).rejected, receiver.spans.length]).toEqual([[], SPANS]);
});

test("requests stay within maxRequestBytes, and a second try sends only what is left", async () => {
  const { receiver, write } = await open({ maxRequestBytes: 3000 });
  receiver.intercept = () => (receiver.requests.length === 4 ? { status: 503 } : undefined);
  await expect(write()).rejects.toThrow("HTTP 503");
  await write();
  expect(receiver.spans).toHaveLength(SPANS);
  expect(Math.max(...receiver.requests.map(({ body }) => body.length))).toBeLessThanOrEqual(3000);
});

test("after a 413 requests are smaller, and the halves of a refused batch repeat no span", async () => {
  const { receiver, write } = await open({ messages: true, maxTextChars: 20_000 });
  receiver.intercept = ({ body }) => (body.length > 9000 ? { status: 413 } : undefined);
  const huge = toEpisode({ id: "huge", task: { type: "T", data: { prompt: "x".repeat(10_000) } } });
  await expect(write([...episodes, huge])).rejects.toMatchObject({ kind: "rejected" });
  expect(await write(episodes)).toEqual({ rejected: [] });
  await expect(write([huge])).rejects.toMatchObject({ kind: "rejected", message: expect.stringContaining("413") });
  expect(receiver.spans).toHaveLength(SPANS);
});

test("the caller's event loop turns between episodes", async () => {
  const { write } = await open();
  let turned = false;
  const seen = new Set();
  const watched = episodes.map((episode) => ({
    ...episode,
    get group() {
      seen.add(turned);
      return null;
    },
  }));
  setImmediate(() => {
    turned = true;
  });
  await write(watched);
  expect(seen).toEqual(new Set([false, true]));
});

test("cut text is told once", async () => {
  const { write, warnings } = await open({ messages: true, maxTextChars: 5 });
  await write();
  await write();
  expect(warnings).toEqual([expect.stringContaining(`first in episode ${ids[0]}`)]);
});

test("replies that reject no span deliver, also with the state that an earlier release saved", async () => {
  const state = JSON.parse(readFileSync(new URL("../fixtures/state-1.json", import.meta.url), "utf8"));
  const { receiver, write, warnings } = await open({}, { state });
  for (const reply of [partial(0, "old header"), partial(0, "again"), { body: "OK" }, { body: '{"id":"job"}' }]) {
    receiver.intercept = () => reply;
    expect(await write()).toEqual({ rejected: [] });
  }
  expect(warnings).toEqual(["the receiver warns: old header"]);
});

test.each([partial("3"), { body: Buffer.from([0x0a, 0x02, 0x08, 0x03]) }])(
  "no episode of a request that lost spans is delivered, and later ones travel alone",
  async (reply) => {
    const { receiver, write } = await open();
    receiver.intercept = () => ([1, 3].includes(receiver.requests.length) ? reply : undefined);
    const reason = expect.stringContaining(`rejected 3 of the ${SPANS} spans`);
    expect((await write()).rejected).toEqual(ids.map((episodeId) => ({ episodeId, reason })));
    expect((await write()).rejected).toMatchObject([{ episodeId: ids[1] }]);
    expect(receiver.requests).toHaveLength(5);
  },
);
