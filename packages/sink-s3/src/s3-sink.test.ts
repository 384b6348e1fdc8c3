import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { toEpisode } from "@episodekit/schema";
import { contractTests } from "@episodekit/sink/testing";
import { scratch, startServer } from "@episodekit/testkit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import sink from "./index.ts";

/** Enough of S3 to misbehave on demand. `npm run test:cluster` uses a real server. */
async function startStore() {
  const store = { objects: new Map(), stalled: false, refuse: (_request) => undefined };
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body || store.stalled) return;
    const key = decodeURIComponent(request.url.split("?")[0]);
    const exists = request.headers["if-none-match"] && store.objects.has(key);
    const [status, code] = store.refuse(request, body, response) ?? (exists ? [412, "PreconditionFailed"] : [200]);
    if (status === 200) store.objects.set(key, body);
    response.writeHead(status).end(code && `<Error><Code>${code}</Code><Message>No.</Message></Error>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const options = { bucket: "b", prefix: "p", endpoint, region: "local", accessKeyId: "a", secretAccessKey: "s" };
  return Object.assign(store, { options });
}

describe("the S3 sink", () => {
  async function destination() {
    const store = await startStore();
    const lines = (table, run, decode) =>
      [...store.objects]
        .filter(([key]) => key.includes(`/${table}/run_id=${run.id}/`))
        .flatMap(([, body]) => decode(body).toString().trimEnd().split("\n"));
    return {
      options: store.options,
      read: (run) => lines("episodes", run, gunzipSync),
      readMetrics: (run) => lines("metrics", run, String).map((line) => JSON.parse(line)),
      stall() {
        store.stalled = true;
        return () => Object.assign(store, { stalled: false });
      },
    };
  }
  for (const { name, run } of contractTests({ sink, destination })) test(name, run);
});

const { signal } = new AbortController();
const episode = toEpisode({ id: "e", task: { type: "T", data: {} } });
const batch = { type: "episodes", id: "b1", kind: "train", step: 7, episodes: [episode], jsonl: () => Buffer.from("") };

async function open({ options }) {
  const run = { id: "../a b", kind: "train", name: "n", environments: [] };
  const writer = await sink.open({ run, options, signal });
  onTestFinished(() => writer.close());
  return writer;
}

test("keys are Hive partitions, which a run's id cannot leave", async () => {
  const store = await startStore();
  const writer = await open(store);
  await writer.write(batch, signal);
  await writer.write({ type: "metrics", id: "m1", step: 7, time: 1, values: { loss: 2 } }, signal);
  expect(await writer.finish({ status: "failed", error: "oom" }, signal)).toEqual({ url: "s3://b/p/" });
  expect([...store.objects.keys()]).toEqual([
    "/b/p/runs/run_id=..%2Fa%20b/run.json",
    "/b/p/episodes/run_id=..%2Fa%20b/kind=train/step=7/b1.jsonl.gz",
    "/b/p/traces/run_id=..%2Fa%20b/kind=train/step=7/b1.parquet",
    "/b/p/metrics/run_id=..%2Fa%20b/m1.jsonl",
  ]);
  expect(JSON.parse([...store.objects.values()][0])).toMatchObject({ name: "n", status: "failed", error: "oom" });
});

test.each([
  [403, "AccessDenied", "fatal", "s3:PutObject"],
  [404, "NoSuchBucket", "fatal", "Create the bucket"],
  [301, "PermanentRedirect", "fatal", "region"],
  [400, "RequestTimeout", "ambiguous", "HTTP 400"],
  [503, "SlowDown", "ambiguous", "HTTP 503"],
])("HTTP %i %s is %s", async (status, code, kind, words) => {
  const store = await startStore();
  const writer = await open(store);
  store.refuse = () => [status, code];
  await expect(writer.write(batch, signal)).rejects.toMatchObject({ kind, message: expect.stringContaining(words) });
});

test("a resend completes a half-stored batch, also on a store without conditional writes", async () => {
  const store = await startStore();
  const writer = await open(store);
  store.refuse = ({ url }) => (url.includes(".parquet") ? [500, "InternalError"] : undefined);
  await expect(writer.write(batch, signal)).rejects.toMatchObject({ kind: "ambiguous" });
  store.refuse = ({ headers }) => (headers["if-none-match"] ? [501, "NotImplemented"] : undefined);
  await writer.write({ ...batch, maybeDelivered: true }, signal);
  expect(store.objects.size).toBe(3);
});

test("a batch whose table cannot be built is rejected before anything is stored", async () => {
  const store = await startStore();
  const writer = await open(store);
  const broken = { ...batch, episodes: [{ ...episode, traces: [{}] }] };
  await expect(writer.write(broken, signal)).rejects.toMatchObject({ kind: "rejected" });
  expect(store.objects.size).toBe(1);
});

test("a bucket with Object Lock gets a checksum", async () => {
  const store = await startStore();
  const md5 = (body) => createHash("md5").update(body).digest("base64");
  store.refuse = ({ headers }, body) => (headers["content-md5"] === md5(body) ? undefined : [400, "InvalidRequest"]);
  await (await open(store)).write(batch, signal);
  expect(store.objects.size).toBe(3);
});

test("a wrong clock is corrected for, or else named", async () => {
  const store = await startStore();
  const now = new Date("2001-02-03T04:05:06Z");
  store.refuse = ({ headers }, _, response) => {
    response.setHeader("date", now.toUTCString());
    return headers["x-amz-date"].startsWith("20010203") ? undefined : [403, "RequestTimeTooSkewed"];
  };
  const writer = await open(store);
  expect(store.objects.size).toBe(1);
  store.refuse = () => [403, "RequestTimeTooSkewed"];
  const message = expect.stringContaining("clock");
  await expect(writer.write(batch, signal)).rejects.toMatchObject({ kind: "ambiguous", message });
});

function useProfile(text) {
  const file = `${scratch()}/config`;
  writeFileSync(file, `[profile lab]\n${text}\n`);
  vi.stubEnv("AWS_CONFIG_FILE", file);
  vi.stubEnv("AWS_PROFILE", "lab");
  for (const name of ["AWS_REGION", "AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3"]) vi.stubEnv(name, undefined);
  onTestFinished(() => vi.unstubAllEnvs());
}

test("a profile's region signs requests to another store", async () => {
  const store = await startStore();
  useProfile("region = garage");
  store.refuse = ({ headers }) => (headers.authorization.includes("/garage/s3/") ? undefined : [400, "WrongRegion"]);
  await open({ options: { ...store.options, region: undefined } });
  expect(store.objects.size).toBe(1);
});

test.each(["endpoint_url = URL", "services = own\n[services own]\ns3 =\n  endpoint_url = URL"])(
  "a profile with %j names the store, and the destination",
  async (text) => {
    const store = await startStore();
    const { endpoint, ...options } = store.options;
    useProfile(text.replace("URL", endpoint));
    // Checked first, so that a fault here cannot send the request below to AWS.
    expect(await sink.lookUpDestination(options)).toEqual(sink.destination(store.options));
    await open({ options });
    expect([...store.objects.keys()]).toEqual([expect.stringMatching(/^\/b\/p\/runs/)]);
    expect(await sink.lookUpDestination(store.options)).toBeUndefined();
  },
);

test("new credentials leave the destination the same, and half of a pair is refused", () => {
  const validate = (options) => sink.options["~standard"].validate({ bucket: "b", ...options });
  const destinationOf = (options) => sink.destination(validate(options).value);
  expect(destinationOf({ prefix: "/p/", accessKeyId: "a", secretAccessKey: "s" })).toEqual(
    destinationOf({ prefix: "p" }),
  );
  expect(validate({ accessKeyId: "a" }).issues[0].message).toContain("together");
});

test("requests take the proxy of the other sinks, and its login page stores nothing", async () => {
  const [store, proxy] = [await startStore(), await startServer(() => ({ body: "Please log in" }))];
  vi.stubEnv("http_proxy", proxy.url);
  vi.stubEnv("no_proxy", "other.invalid");
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(open(store)).rejects.toMatchObject({ kind: "fatal", message: expect.stringContaining("not S3's") });
  expect([proxy.requests.length, store.objects.size]).toEqual([1, 0]);
});
